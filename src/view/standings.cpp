#include "view/standings.hpp"

#include <algorithm>
#include <numeric>

#include "base/encoding.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Returns when and how a side went out, such as "1:05 by Ann".
std::string knockout_text(const Match& match, int side) {
  const std::optional<Ms> time = match.out_time(side);
  if (!time) return match.round_over() ? "last standing" : "";
  const std::optional<int> attacker = match.knocked_out_by(side);
  const char* without_attacker =
      match.game(side).ending() == Ending::Left ? "dropped out" : "topped out";
  return clock_text(*time, 0) + " " +
         (attacker ? "by " + match.setup().name_of(*attacker) : without_attacker);
}

}  // namespace

int final_place(const Match& match, int side) {
  const auto standing = [&](int each) { return std::pair(match.wins(each), -match.place(each)); };
  int place = 1;
  for (int other = 0; other < match.sides(); ++other)
    place += standing(other) > standing(side) ? 1 : 0;
  return place;
}

TextRows standings_rows(const Match& match, int width) {
  constexpr int kPlaceWidth = 4;
  constexpr int kNameWidth = 13;
  constexpr int kKnockoutWidth = 18;
  constexpr int kFigureWidth = 6;
  constexpr int kMinWidthForKnockout = 36;
  constexpr int kMinWidthForRates = 66;
  struct Cells {
    std::string place, name, knocked_out, wins, knockouts, apm, pps;
  };
  const auto row_of = [&](const Cells& cells, Tone tone) {
    const auto column = [](const std::string& text, int size) {
      return padded_to(clipped_to_width(text, size - 1), size);
    };
    const int name_width = std::min(kNameWidth, width / 3);
    TextRow row =
        stat_row(column(cells.place, kPlaceWidth) + column(cells.name, name_width), "", tone);
    row.first_tone = tone;
    if (width >= kMinWidthForKnockout)
      row.first += clipped_to_width(cells.knocked_out, kKnockoutWidth);
    if (match.setup().rounds > 1) row.second = cells.wins;
    if (width >= kMinWidthForRates || match.setup().rounds == 1)
      row.second += right_aligned(cells.knockouts, row.second.empty() ? 0 : kFigureWidth);
    if (width >= kMinWidthForRates)
      row.second +=
          right_aligned(cells.apm, kFigureWidth + 1) + right_aligned(cells.pps, kFigureWidth);
    return row;
  };

  std::vector<int> order(match.sides());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return final_place(match, a) < final_place(match, b); });
  TextRows rows = {row_of({"", "", "knocked out", "wins", "KOs", "APM", "PPS"}, Tone::Dim)};
  for (const int side : order) {
    const int place = final_place(match, side);
    const Stats stats = match.total(side);
    const Tone own_tone = side == 0 ? Tone::Accent : Tone::Text;
    rows.push_back(
        row_of({place_text(place), match.setup().name_of(side), knockout_text(match, side),
                std::to_string(match.wins(side)), std::to_string(match.knockouts(side)),
                attack_rate_text(stats), pace_text(stats)},
               place == 1 ? kBestTone : own_tone));
  }
  return rows;
}

}  // namespace blocks
