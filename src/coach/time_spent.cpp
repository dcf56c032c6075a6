#include "coach/time_spent.hpp"

#include <array>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace blocks {
namespace {

constexpr int kMinPiecesToSplitTime = 20;
constexpr Ms kTenth = 100;

Ms rounded_to_tenths(Ms time) { return (time + kTenth / 2) / kTenth * kTenth; }

std::string extra_pieces_text(const Match& match) {
  const Setup& setup = match.setup();
  const Stats stats = match.total();
  const int extra = stats.pieces - fewest_pieces(setup);
  const bool finished_sprint =
      setup.mode->garbage == Garbage::None && match.game().ending() == Ending::Goal;
  if (!finished_sprint || extra <= 0) return "";
  return " The " + count_with_noun(extra, "piece") + " beyond the " +
         std::to_string(fewest_pieces(setup)) + " needed took " +
         lost_time_text(std::int64_t{stats.time} * extra / stats.pieces) + " of that.";
}

// Players tend to blame their singles for a slow sprint.
std::string singles_text(const Match& match) {
  const Setup& setup = match.setup();
  const int singles = match.total().clears[1];
  const bool is_sprint =
      setup.mode->ranking == Ranking::Time && setup.mode->garbage == Garbage::None;
  if (!is_sprint || setup.rules->game->buttons || singles * 2 < setup.lines) return "";
  return " Singles cost no time in themselves, since lines clear at once.";
}

}  // namespace

void TimeSpent::add(const PieceSummary& piece) {
  thinking_ += piece.thinking_time;
  moving_ += piece.moving_time - piece.extra_key_time;
  extra_keys_ += piece.extra_key_time;
  dropping_ += piece.dropping_time;
}

std::string TimeSpent::text(const Match& match) const {
  const Stats stats = match.total();
  const Setup& setup = match.setup();
  const bool is_race = setup.mode->timed && !setup.mode->versus();
  if (!is_race || stats.pieces < kMinPiecesToSplitTime || stats.time < kTenth) return "";

  // The remainder is the delays between pieces or, without those, a last piece that never locked.
  const Ms remainder = stats.time - thinking_ - moving_ - extra_keys_ - dropping_;
  const Ms delays = setup.rules->game->buttons ? remainder : 0;
  const std::array<std::pair<Ms, const char*>, 5> parts = {
      {{thinking_ + remainder - delays, "thinking before the first key"},
       {moving_, "moving pieces"},
       {extra_keys_, "extra keys"},
       {dropping_, "waiting to drop"},
       {delays, "entry and line clear delays"}}};

  // The running total is what gets rounded, so that the parts add up as they are shown.
  std::vector<std::string> phrases;
  Ms total = 0;
  for (const auto& [time, activity] : parts) {
    const Ms shown = rounded_to_tenths(total + time) - rounded_to_tenths(total);
    total += time;
    if (shown > 0)
      phrases.push_back(lost_time_text(shown) + (phrases.empty() ? " went on " : " on ") +
                        activity);
  }
  std::string text = "Of " + lost_time_text(total);
  for (std::size_t i = 0; i < phrases.size(); ++i)
    text += (i > 0 && i + 1 == phrases.size() ? " and " : ", ") + phrases[i];
  return text + "." + extra_pieces_text(match) + singles_text(match);
}

int fewest_pieces(const Setup& setup) { return (setup.lines * setup.rules->width + 3) / 4; }

}  // namespace blocks
