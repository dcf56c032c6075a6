// The built-in bot, in a seat.
#pragma once

#include "live/player.hpp"
#include "search/bot.hpp"

namespace blocks {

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
