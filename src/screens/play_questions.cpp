#include "screens/play_questions.hpp"

namespace blocks {
namespace {

bool can_be_ranked(const LiveMatch& live) {
  const Setup& setup = live.match().setup();
  if (live.replay().assisted || setup.start.is_custom()) return false;
  if (setup.mode->versus()) return setup.has_ranked_opponent();
  return setup.mode->ranking != Ranking::None;
}

// Players restart all the time, so only a long game is worth a question. A sprint, ultra or dig is
// restarted whenever it falls behind, however late that is.
bool restart_loses_game(const LiveMatch& live) {
  constexpr Ms kLongGame = 5 * 60'000;
  const Match& match = live.match();
  const Mode& mode = *match.setup().mode;
  const bool against_the_clock = mode.timed && !mode.versus();
  return live.has_journal() && !against_the_clock && match.time() >= kLongGame;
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
