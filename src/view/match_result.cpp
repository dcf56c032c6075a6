// The end of a versus match: who won, and the two sides' figures face to face.
#include <algorithm>

#include "base/encoding.hpp"
#include "view/charts.hpp"
#include "view/font.hpp"
#include "view/results.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

struct Comparison {
  const char* label;
  std::array<std::int64_t, 2> hundredths;
  int decimals;

  std::string text(int side) const {
    return decimals == 0 ? std::to_string(hundredths[side] / 100)
                         : ratio_text(hundredths[side], 100, decimals);
  }
};

std::vector<Comparison> comparisons_of(const Match& match) {
  const auto both = [&](auto value) {
    return std::array<std::int64_t, 2>{value(match.total(0)), value(match.total(1))};
  };
  constexpr std::int64_t kOne = 100;
  return {{"attack/min",
           both([](const Stats& s) { return s.attack * kOne * 60'000 / std::max(s.time, 1); }), 1},
          {"pieces/s",
           both([](const Stats& s) { return s.pieces * kOne * 1000 / std::max(s.time, 1); }), 2},
          {"sent", both([](const Stats& s) { return (s.attack - s.cancelled) * kOne; }), 0},
          {"cancelled", both([](const Stats& s) { return s.cancelled * kOne; }), 0},
          {"quads", both([](const Stats& s) { return s.clears[4] * kOne; }), 0},
          {"T-spins", both([](const Stats& s) { return s.spins * kOne; }), 0},
          {"best combo", both([](const Stats& s) { return s.best_combo * kOne; }), 0}};
}

TextRows record_of(const Result& result) {
  const std::optional<int> level = result.match.setup().opponent_bot_level();
  if (!level) return result.standing;
  const WinLoss& record = result.scores.record(*level);
  return {stat_row("your record",
                   std::to_string(record.won) + " won, " + std::to_string(record.lost) + " lost"),
          stat_row("try next", "bot " + std::to_string(result.scores.suggested_opponent()))};
}

// The large font has only capitals, and no room for every name.
std::string banner_of(const Result& result) {
  const Match& match = result.match;
  const bool rival = match.setup().online || !match.setup().players.back().human();
  if (!rival || match.wins(0) == match.wins(1)) return ending_title(match);
  return result.watched ? "MATCH OVER" : match.won_round(0) ? "YOU WIN" : "YOU LOSE";
}

std::string rounds_of(const Match& match) {
  const auto [fewer, more] = std::minmax({match.wins(0), match.wins(1)});
  return std::to_string(more) + "-" + std::to_string(fewer);
}

// The bars grow outwards from the label.
void draw_face_to_face(Canvas& canvas, const Theme& theme, Rect row, const Comparison& one) {
  constexpr int kLabel = 14;
  const bool large = row.height >= 3;
  const int value = large ? 20 : 7;
  const int bar = (row.width - kLabel) / 2 - value;
  const std::int64_t most = std::max({one.hundredths[0], one.hundredths[1], std::int64_t{1}});
  draw_rows(canvas, theme, row.rows(row.height / 2, 1), {centred(one.label, Tone::Dim)});
  for (int side = 0; side < 2; ++side) {
    const auto length = static_cast<int>((one.hundredths[side] * bar + most - 1) / most);
    const int x = side == 0 ? row.x + value + bar - length : row.right() - value - bar;
    draw_bar(canvas, {x, row.y + row.height / 2, length, 1}, length, length,
             theme.ink(cell_of(side == 0 ? Shape::I : Shape::L)));
    draw_large(canvas, theme, row, one.text(side),
               theme.style(one.hundredths[side] == most ? Tone::Strong : Tone::Dim),
               large ? FontSize::Small : FontSize::Text, side == 0 ? Align::Left : Align::Right);
  }
}

}  // namespace

void draw_match_result(Canvas& canvas, const Theme& theme, const Result& result,
                       const TextRows& keys, int& top) {
  const Match& match = result.match;
  const Setup& setup = match.setup();
  const Size size = canvas.size();
  const std::vector<Comparison> comparisons = comparisons_of(match);
  if (scale_for_pages(size) == Scale::Half) {
    Page page{.title = ending_title(match) + " " + rounds_of(match),
              .keys = keys,
              .width = Page::width_in(size, 36)};
    page.head = {centred(ending_reason(match), Tone::Dim),
                 stat_row("", clipped(setup.name_of(0), 12) +
                                  right_aligned(clipped(setup.name_of(1), 7), 8))};
    append(page.head, result.standing);
    for (const Comparison& one : comparisons)
      page.body.push_back(stat_row(one.label, one.text(0) + right_aligned(one.text(1), 8)));
    if (result.standing.empty()) append(page.body, record_of(result));
    page.body.emplace_back();
    append(page.body, advice_for_page(result, page.width));
    page.body.pop_back();
    append(page.body, file_for_page(result, page.width));
    append(page.body, keys);
    page.draw(canvas, theme, top);
    return;
  }
  const bool large = scale_for_pages(size) == Scale::Large;
  const int step = size.rows >= 56 && large ? 4 : large ? 3 : 1;
  const int banner = large ? 10 : 5;
  const int table = static_cast<int>(comparisons.size()) * step + (large ? 4 : 3);
  const int coach = Result::kFindings + 2;
  const int gap = size.rows >= 26 ? 1 : 0;
  const int width = std::min(size.columns - 4, large ? 160 : 76);
  const Rect whole{(size.columns - width) / 2, (size.rows - banner - gap - table - coach - 2) / 2,
                   width, 1};
  const bool lost = (setup.online || !setup.players.back().human()) && !result.watched &&
                    match.wins(1) > match.wins(0);
  draw_large(canvas, theme, whole.rows(0, banner), banner_of(result),
             theme.style(lost ? Tone::Bad : Tone::Good), FontSize::Large, Align::Centre);

  const Rect inside = draw_frame(canvas, theme, whole.rows(banner + gap, table));
  const std::string outcome =
      (banner_of(result) == ending_title(match) ? "" : ending_title(match) + " ") +
      rounds_of(match) + " · " + ending_reason(match);
  draw_rows(canvas, theme, inside.rows(-1, 1), {centred(" " + outcome + " ", Tone::Dim)});
  for (int side = 0; side < 2; ++side) {
    draw_large(canvas, theme, inside.rows(0, 1), setup.name_of(side),
               theme.ink(cell_of(side == 0 ? Shape::I : Shape::L)), FontSize::Text,
               side == 0 ? Align::Left : Align::Right);
  }
  for (int i = 0; i < std::ssize(comparisons); ++i)
    draw_face_to_face(canvas, theme, inside.rows((large ? 2 : 1) + i * step, std::min(step, 3)),
                      comparisons[i]);
  const Rect advice = whole.rows(banner + gap + table, coach);
  draw_coach(canvas, theme, advice, result);
  draw_line(canvas, theme, advice.bottom(), record_of(result));
  draw_line(canvas, theme, advice.bottom() + 1,
            {{"saved as " + std::string(result.name), Tone::Dim}});
  draw_line(canvas, theme, advice.bottom() + 2, keys);
}

}  // namespace blocks
