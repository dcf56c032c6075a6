// The interface between a live match and whoever plays one of its sides. KeyboardPlayer and
// GamePadPlayer implement it for a person, TbpPlayer for an external bot, and BotPlayer, below, for
// the built-in bot.
#pragma once

#include "game/match.hpp"
#include "input/bindings.hpp"
#include "search/bot.hpp"

namespace blocks {

class LiveMatch;

// A player's access to its own side of a match. A player can act only through these functions, so
// everything that it does is recorded. Each action happens at the match's current time.
class SideControls {
 public:
  SideControls(LiveMatch& live, int side) : live_(live), side_(side) {}

  int side() const { return side_; }
  const Match& match() const;
  const Game& game() const { return match().game(side_); }

  // Returns false if the action had no effect, in which case it is not recorded.
  bool press(Action action, Stroke stroke) const;
  // Declares the actions that the player has no key for, so that finesse does not expect them.
  void set_unbound(ActionSet actions) const;
  void set_name(const std::string& name) const;
  void forfeit() const;

 private:
  LiveMatch& live_;
  int side_;
};

// No function of a player may block. A player that has to wait says what it waits for, with
// next_action_time() or watch().
class Player {
 public:
  Player() = default;
  virtual ~Player() = default;
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  // Makes the moves that are due. The match calls this at next_action_time(), at every frame, and
  // whenever the event loop wakes.
  virtual void play(const SideControls& controls) = 0;
  virtual Ms next_action_time() const { return kNoTime; }
  // Returns true while a bot's move is overdue. The clock waits for it unless side 0 is a person.
  virtual bool is_late() const { return false; }
  // Returns a file descriptor that should wake the event loop, if the player has one.
  virtual std::optional<Watch> watch() const { return std::nullopt; }
  // Does a slice of background work. Returns true if there is more to do.
  virtual bool think() { return false; }

  // The player receives only the events of its own game.
  virtual void on_event(const Event& /*event*/, Ms /*now*/) {}
  // The match calls this when its clock stops, which includes an undo.
  virtual void pause() {}
  virtual void match_ended() {}
  virtual std::string forfeit_reason() const { return ""; }
  // Returns why the player could never begin to play, or "" if there is no such problem.
  virtual std::string start_failure() const { return ""; }

  // Only a person at this keyboard has a key set. That player receives every key, and its release.
  virtual std::optional<KeySet> key_set() const { return std::nullopt; }
  virtual void on_key(const Keystroke& /*key*/, const SideControls& /*controls*/) {}
};

class BotPlayer : public Player {
 public:
  explicit BotPlayer(Bot bot) : bot_(std::move(bot)) {}

  void play(const SideControls& controls) override {
    const Match& match = controls.match();
    while (bot_.due() <= match.time() && !match.over()) {
      for (const Input& input : bot_.act(match)) controls.press(input.action, input.stroke);
    }
  }

  Ms next_action_time() const override { return bot_.due(); }

  bool think() override {
    if (bot_.thinking()) bot_.think();
    return bot_.thinking();
  }

 private:
  Bot bot_;
};

}  // namespace blocks
