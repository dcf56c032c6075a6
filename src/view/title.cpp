#include "view/title.hpp"

#include <algorithm>

#include "view/font.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

constexpr std::array<std::string_view, 6> kLogo = {
    "ZZZ./Z..Z/ZZZ./Z..Z/ZZZ.", "L../L../L../L../LLL",      ".OO./O..O/O..O/O..O/.OO.",
    ".SSS/S.../S.../S.../.SSS", "I..I/I.I./II../I.I./I..I", ".TTT/T.../.TT./...T/TTT."};
constexpr int kLogoWidth = 28;

// A few blocks that say what a mode is like, going by what it is made of.
std::string_view emblem_of(const Mode& mode) {
  if (mode.versus()) return "......../.T....Z./TTT..ZZ./JJL..ZOO/J#L..#OO/##...###";
  if (mode.garbage == Garbage::Dig) return "...I..../...I..../...I..../###I####/#####.##/#.######";
  if (mode.garbage == Garbage::Rise) return "..SS..../.SSOO.J./LLLOO.J./L####JJ#/##.#####/######.#";
  if (mode.undo) return "......../......../...OO.../...OO.../..IIII../LLL..JJJ";
  if (mode.ranking == Ranking::Time) return ".......I/.......I/JJJOOLLI/ZZJOOSLI/TZZ.SSL./TTTIIII.";
  if (mode.time_limit > 0) return "....T.../...TTT../......../OOJJ..SS/OOJ...LS/ZZJZ.LLL";
  return "...TTT../....T.../......../L......J/L.SS.OOJ/LLSSZOOJ";
}

}  // namespace

void draw_logo(Canvas& canvas, const Theme& theme, Scale scale, int y, Ms age) {
  constexpr Ms kApart = 90;
  constexpr Ms kEach = kLogoFall - 5 * kApart;
  int x = (canvas.size().columns - columns_of(kLogoWidth, scale)) / 2;
  for (const std::string_view letter : kLogo) {
    const int fallen = std::clamp(age, 0, kEach);
    const int height = y + rows_of(kLogoRows + 1, scale);
    draw_blocks(canvas, theme, scale, {x, y - height + height * fallen * fallen / (kEach * kEach)},
                letter, Layer::Falling);
    x += columns_of(static_cast<int>(letter.find('/')) + 1, scale);
    age -= kApart;
  }
}

int card_height(Scale scale) { return scale == Scale::Large ? 15 : 4; }

void draw_cards(Canvas& canvas, const Theme& theme, Scale scale, Rect area,
                const std::vector<ModeCard>& cards) {
  Rect frame{area.x, area.y, 0, area.height};
  for (int left = static_cast<int>(cards.size()); const ModeCard& card : cards) {
    frame.x = frame.right();
    frame.width = (area.right() - frame.x + left - 1) / left;  // spare columns go to the first
    --left;
    const bool chosen = card.tone != Tone::Frame;
    draw_frame(canvas, theme, frame, "", card.tone);
    if (chosen && card.best != "-")
      draw_rows(canvas, theme, frame.rows(frame.height - 1, 1), {centred(" best ", Tone::Dim)});
    const Rect inside{frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2};
    const std::string name(card.mode->name);
    if (scale == Scale::Large) {
      draw_blocks(canvas, theme, Scale::Normal, {inside.x + (inside.width - 16) / 2, inside.y + 2},
                  emblem_of(*card.mode), chosen ? Layer::Falling : Layer::Settled);
      std::string best = card.best;
      std::erase(best, ',');
      draw_large(canvas, theme, inside.rows(9, 3), best,
                 theme.style(chosen ? Tone::Strong : Tone::Dim),
                 card.best == "-" ? FontSize::Text : FontSize::Small, Align::Centre);
    } else {
      draw_rows(canvas, theme, inside.rows(1, 1),
                {centred(card.best, chosen ? Tone::Strong : Tone::Dim)});
    }
    draw_rows(canvas, theme, inside.rows(0, 1),
              {centred(name, chosen ? Tone::Accent : Tone::Text)});
  }
}

}  // namespace blocks
