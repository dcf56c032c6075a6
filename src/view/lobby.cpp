#include "view/lobby.hpp"

#include "base/encoding.hpp"
#include "view/font.hpp"
#include "view/well.hpp"

namespace blocks {

int seats_height(Size window) {
  const Scale scale = scale_for_pages(window);
  return scale == Scale::Half ? 3 : 8 + rows_of(3, scale);
}

void draw_seats(Canvas& canvas, const Theme& theme, Rect area,
                const std::array<SeatCard, 2>& seats) {
  constexpr std::array<std::string_view, 2> kEmblems = {"..L..../LLL..OO/IIII.OO",
                                                        "......J/.SST..J/SSTTTJJ"};
  const Scale scale = scale_for_pages(canvas.size());
  const FontSize font = scale == Scale::Large ? FontSize::Medium : FontSize::Small;
  const int width = (area.width - 9 * static_cast<int>(font) - 2) / 2;
  for (int side = 0; side < 2; ++side) {
    const SeatCard& seat = seats[side];
    const Tone tone = seat.ready ? Tone::Good : Tone::Dim;
    const std::string state = seat.ready ? "READY" : "not ready";
    const std::string rows = seat.handicap > 0 ? counted(seat.handicap, "row") + " of garbage" : "";
    if (scale == Scale::Half) {
      const std::string name =
          seat.name + (seat.handicap > 0 ? " +" + std::to_string(seat.handicap) : "");
      draw_rows(canvas, theme, area.rows(side, 1),
                {{name, Tone::Strong, state, tone, TextRow::Align::Apart}});
      continue;
    }
    const Rect frame{side == 0 ? area.x : area.right() - width, area.y, width, area.height - 1};
    const Rect inside =
        draw_frame(canvas, theme, frame, seat.role, seat.ready ? Tone::Good : Tone::Frame);
    draw_rows(canvas, theme, inside, {centred(seat.name, Tone::Strong)});
    draw_blocks(canvas, theme, scale,
                {inside.x + (inside.width - columns_of(7, scale)) / 2, inside.y + 2},
                kEmblems[side], seat.ready ? Layer::Falling : Layer::Dead);
    draw_rows(canvas, theme, inside.rows(inside.height - 2, 2),
              {centred(rows, Tone::Warn), centred(state, tone)});
  }
  if (scale == Scale::Half) return;
  draw_large(canvas, theme, area.rows((area.height - 1 - height_of(font)) / 2, height_of(font)),
             "VS", theme.style(Tone::Warn), font, Align::Centre);
}

}  // namespace blocks
