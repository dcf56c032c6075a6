#include "online/local_side.hpp"

namespace blocks {

LocalSide::LocalSide(const Setup& setup, int side)
    : side_(side), live_(with_side_first({setup}, side).setup) {
  live_.start_online();
  if (setup.players[side].human()) return;
  Bot bot(live_.match(), 0, skill_for(setup, side));
  bot.set_seed(setup.seed * setup.sides() + side);
  live_.set_player(0, std::make_unique<BotPlayer>(std::move(bot)));
}

void LocalSide::confirm_until(Ms time, Lockstep* lockstep) {
  const std::vector<Input>& made = live_.replay().inputs;
  for (std::size_t i = inputs_.size(); i < made.size(); ++i) {
    Input input = made[i];
    input.side = static_cast<std::uint8_t>(side_);
    if (lockstep != nullptr) lockstep->add_input(input);
    inputs_.push_back(input);
  }
  confirmed_until_ = std::max(time, 0);
  if (lockstep != nullptr) lockstep->confirm_until(side_, confirmed_until_);
}

}  // namespace blocks
