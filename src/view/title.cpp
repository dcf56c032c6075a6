#include "view/title.hpp"

#include <algorithm>

#include "view/font.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

// The logo's letters and the modes' icons are written in the notation of draw_blocks().
constexpr std::array<std::string_view, 6> kLogoLetters = {
    "ZZZ./Z..Z/ZZZ./Z..Z/ZZZ.", "L../L../L../L../LLL",      ".OO./O..O/O..O/O..O/.OO.",
    ".SSS/S.../S.../S.../.SSS", "I..I/I.I./II../I.I./I..I", ".TTT/T.../.TT./...T/TTT."};

// These sizes are in blocks.
constexpr int kLogoWidth = 28;
constexpr int kModeIconWidth = 8;
constexpr int kModeIconHeight = 6;

// Returns a small board that illustrates the mode.
std::string_view mode_icon(const Mode& mode) {
  if (mode.versus()) return "......../.T....Z./TTT..ZZ./JJL..ZOO/J#L..#OO/##...###";
  if (mode.garbage == Garbage::Dig) return "...I..../...I..../...I..../###I####/#####.##/#.######";
  if (mode.garbage == Garbage::Rise) return "..SS..../.SSOO.J./LLLOO.J./L####JJ#/##.#####/######.#";
  if (mode.undo) return "......../......../...OO.../...OO.../..IIII../LLL..JJJ";
  if (mode.ranking == Ranking::Time) return ".......I/.......I/JJJOOLLI/ZZJOOSLI/TZZ.SSL./TTTIIII.";
  if (mode.time_limit > 0) return "....T.../...TTT../......../OOJJ..SS/OOJ...LS/ZZJZ.LLL";
  return "...TTT../....T.../......../L......J/L.SS.OOJ/LLSSZOOJ";
}

// A card has the mode's name above its best result. A large card has an icon between the two.
void draw_card(Canvas& canvas, const Theme& theme, Scale scale, Rect frame, const ModeCard& card) {
  Tone frame_tone = card.selected ? Tone::Dim : Tone::Frame;
  if (card.focused) frame_tone = Tone::Accent;
  draw_frame(canvas, theme, frame, "", frame_tone);
  if (card.selected && card.best)
    draw_rows(canvas, theme, frame.last_rows(1), {centred_row(" best ", Tone::Dim)});

  Rect area = frame.inset(1, 1);
  draw_rows(canvas, theme, area.take_top(1),
            {centred_row(std::string(card.mode->name), card.selected ? Tone::Accent : Tone::Text)});
  std::string best = card.best.value_or("-");
  const Tone best_tone = card.selected && card.best ? kBestTone : Tone::Dim;
  if (scale != Scale::Large) {
    draw_rows(canvas, theme, area, {centred_row(best, best_tone)});
    return;
  }

  area.take_top(1);
  const Rect icon = area.take_top(rows_of(kModeIconHeight, Scale::Normal))
                        .middle_columns(columns_of(kModeIconWidth, Scale::Normal));
  draw_blocks(canvas, theme, Scale::Normal, {icon.x, icon.y}, mode_icon(*card.mode),
              card.selected ? Layer::Falling : Layer::Locked);
  area.take_top(1);
  // Large digits are wide, so they go without thousands separators.
  std::erase(best, ',');
  draw_large_text(canvas, theme, area, best, theme.style(best_tone),
                  card.best ? FontSize::Small : FontSize::Text, Align::Centre);
}

}  // namespace

void draw_logo(Canvas& canvas, const Theme& theme, Scale scale, int y, Ms age) {
  constexpr Ms kDelayPerLetter = 90;
  constexpr Ms kFallTime =
      kLogoAnimationTime - static_cast<int>(kLogoLetters.size() - 1) * kDelayPerLetter;
  // Each letter starts just above the window, and accelerates as if under gravity.
  const int start_y = -rows_of(kLogoHeight + 1, scale);
  int x = Rect::of(canvas.size()).middle_columns(columns_of(kLogoWidth, scale)).x;
  Ms start_time = 0;
  for (const std::string_view letter : kLogoLetters) {
    const Ms elapsed = std::clamp(age - start_time, 0, kFallTime);
    const int distance = (y - start_y) * elapsed * elapsed / (kFallTime * kFallTime);
    draw_blocks(canvas, theme, scale, {x, start_y + distance}, letter, Layer::Falling);
    const int letter_width = static_cast<int>(letter.find('/'));
    x += columns_of(letter_width + 1, scale);
    start_time += kDelayPerLetter;
  }
}

int mode_card_height(Scale scale) {
  constexpr int kNameRows = 1;
  constexpr int kIconRowsWithGaps = rows_of(kModeIconHeight, Scale::Normal) + 2;
  // A large card ends with a blank row.
  const int rows_below_name =
      scale == Scale::Large ? kIconRowsWithGaps + height_of(FontSize::Small) + 1 : 1;
  return kNameRows + rows_below_name + kFrameBorderRows;
}

void draw_mode_cards(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                     const std::vector<ModeCard>& cards) {
  int cards_remaining = static_cast<int>(cards.size());
  for (const ModeCard& card : cards) {
    // The width is rounded up, so any leftover columns go to the first cards.
    const int width = (area.width + cards_remaining - 1) / cards_remaining;
    draw_card(canvas, theme, scale, area.take_left(width), card);
    --cards_remaining;
  }
}

}  // namespace blocks
