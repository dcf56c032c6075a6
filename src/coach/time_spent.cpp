#include "coach/time_spent.hpp"

#include <array>
#include <utility>
#include <vector>

#include "coach/times.hpp"

namespace blocks {
namespace {

constexpr int kMinPiecesToSplitTime = 20;
constexpr Ms kTenth = 100;

Ms rounded_to_tenths(Ms time) { return (time + kTenth / 2) / kTenth * kTenth; }

// Players tend to blame their singles for a slow sprint.
std::string singles_text(const Match& match) {
  constexpr int kMinSinglesPercent = 25;
  const Setup& setup = match.setup();
  const int singles = match.total().clears[1];
  const bool is_sprint =
      setup.mode->ranking == Ranking::Time && setup.mode->garbage == Garbage::None;
  if (!is_sprint || setup.rules->game->buttons || singles * 100 < setup.lines * kMinSinglesPercent)
    return "";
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
  const bool is_timed_solo = setup.mode->timed && !setup.mode->versus();
  if (!is_timed_solo || stats.pieces < kMinPiecesToSplitTime || stats.time < kTenth) return "";

  // The remainder is the delays between pieces or, without those, a last piece that never locked.
  const Ms remainder = stats.time - thinking_ - moving_ - extra_keys_ - dropping_;
  const Ms delays = setup.rules->game->buttons ? remainder : 0;
  const std::array<std::pair<Ms, const char*>, 5> parts = {
      {{thinking_ + remainder - delays, "thinking"},
       {moving_, "moving"},
       {dropping_, "dropping"},
       {extra_keys_, "extra keys"},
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
  return text + "." + singles_text(match);
}

}  // namespace blocks
