#include "screens/stakes.hpp"

namespace blocks {
namespace {

bool can_be_ranked(const LiveMatch& live) {
  const Setup& setup = live.match().setup();
  if (live.replay().assisted || setup.start.is_custom()) return false;
  if (setup.mode->versus()) return setup.opponent_bot_level().has_value();
  return setup.mode->ranking != Ranking::None;
}

// Players restart a race against the clock whenever its opening goes wrong, so that takes one key.
bool restart_loses_game(const LiveMatch& live) {
  constexpr Ms kOpening = 10'000;
  constexpr Ms kLongGame = 5 * 60'000;
  const Match& match = live.match();
  const Mode& mode = *match.setup().mode;
  const bool often_restarted = (mode.timed && !mode.versus()) || mode.undo;
  if (!live.has_journal() || match.total().pieces == 0) return false;
  if (!often_restarted) return true;
  return match.time() >= (can_be_ranked(live) ? kOpening : kLongGame);
}

}  // namespace

std::optional<Question> question_before_unranking(const LiveMatch& live, const Keystroke& key) {
  if (!can_be_ranked(live)) return std::nullopt;
  if (key.is(Command::Hint)) return press_again("A hint makes this game unranked.", key, "see it");
  if (key.is(Command::Sandbox))
    return press_again("The sandbox makes this game unranked.", key, "open it");
  if (key.is(Command::Edit))
    return press_again("The editor makes this game unranked.", key, "open it");
  return std::nullopt;
}

std::optional<Question> question_before_restart(const LiveMatch& live, const Key& key) {
  if (!restart_loses_game(live)) return std::nullopt;
  Question question = press_again("Restarting ends this game.", key, "restart");
  question.accepts_yes = true;
  return question;
}

}  // namespace blocks
