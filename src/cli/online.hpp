// Online play without a screen: while a guest connects, and for a whole match with --json.
#pragma once

#include "cli/options.hpp"
#include "store/store.hpp"

namespace blocks {

// Runs an online session as a client of the event loop in blocks.cpp.
class HeadlessSession {
 public:
  enum class Until { Connected, MatchEnds };

  HeadlessSession(OnlineSession& session, Until goal) : session_(session), goal_(goal) {}

  bool done() const;
  Micros deadline() const { return bot_is_thinking_ ? 0 : session_.deadline(); }
  std::vector<Watch> watches() const;
  void handle(const Console::Events& events, const Console& console);

  // Returns true if a signal, such as Ctrl-C, ended the loop.
  bool cancelled() const { return cancelled_; }

 private:
  OnlineSession& session_;
  Until goal_;
  bool bot_is_thinking_ = false;
  bool cancelled_ = false;
};

// Hosts or joins a single match, either with a bot as the player or as a spectator.
OnlineSessionPtr start_headless_match(const CommandLine& line, const Store& store);

// Leaves the session, saves the match and prints it as JSON. Returns the exit status.
int finish_headless_match(OnlineSession& session, bool cancelled, Store& store);

}  // namespace blocks
