// Whoever plays a side of a live match: a person at the keyboard, or a bot of any kind.
//
// A player acts only through the Controls that it is handed, so all that it does is recorded. It
// never blocks. It says when it next wants a turn, and what descriptor it waits on, if any.
#pragma once

#include "game/match.hpp"
#include "input/bindings.hpp"
#include "search/bot.hpp"

namespace blocks {

class LiveMatch;

// One side's way into the match, at this moment.
class Controls {
 public:
  Controls(LiveMatch& live, int side) : live_(live), side_(side) {}

  const Match& match() const;
  const Game& game() const { return match().game(side_); }
  bool press(Action action, Stroke stroke) const;  // false if it left no trace
  void set_unbound(ActionSet actions) const;       // that the player has no key for
  void set_name(const std::string& name) const;
  void forfeit() const;
  int side() const { return side_; }

 private:
  LiveMatch& live_;
  int side_;
};

class Player {
 public:
  Player() = default;
  virtual ~Player() = default;
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  // Its turn comes at due(), at every frame, and whenever the loop wakes.
  virtual void play(const Controls& controls) = 0;
  virtual Ms due() const { return kNoTime; }
  virtual bool is_late() const { return false; }  // not ready for its turn; only a person plays on
  virtual std::optional<Watch> watch() const { return std::nullopt; }

  virtual void on_event(const Event& /*event*/, Ms /*now*/) {}  // in its own game
  virtual bool think() { return false; }  // a slice, between turns; true if there is more to do
  virtual void pause() {}                 // the clock has stopped, or gone back
  virtual void match_ended() {}           // the match is over
  virtual std::string forfeit_reason() const { return ""; }  // why it has forfeited

  // For those who play at this keyboard. They are handed every key, releases included.
  virtual std::optional<KeySet> key_set() const { return std::nullopt; }
  virtual void key(const Keystroke& /*key*/, const Controls& /*controls*/) {}
};

// The built-in bot, in a seat.

class BotPlayer : public Player {
 public:
  explicit BotPlayer(Bot bot) : bot_(std::move(bot)) {}

  void play(const Controls& controls) override {
    const Match& match = controls.match();
    while (bot_.due() <= match.time() && !match.over()) {
      if (const auto key = bot_.act(match)) controls.press(*key, Stroke::Press);
    }
  }

  Ms due() const override { return bot_.due(); }

  bool think() override {
    if (bot_.thinking()) bot_.think();
    return bot_.thinking();
  }

 private:
  Bot bot_;
};

}  // namespace blocks
