#include "view/opponents.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "view/charts.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// The player's target has an arrow before its name, and an attacker has one after it.
void draw_opponent_name(Canvas& canvas, const Theme& theme, Rect row, const OpponentCard& card) {
  if (card.place > 0) {
    const std::string text = place_text(card.place) + " " + card.name;
    canvas.text(row.x, row.y, clipped_to_width(text, row.width),
                theme.style(card.place == 1 ? kBestTone : Tone::Dim));
    return;
  }
  const Rect attacker_mark = row.take_right(1);
  const std::string text = clipped_to_width((card.is_target ? "▸" : " ") + card.name, row.width);
  canvas.text(row.x, row.y, padded_to(text, row.width),
              card.is_target ? theme.style(Tone::Accent).with(kReverse) : theme.style(Tone::Text));
  if (card.attacks_player)
    canvas.put(attacker_mark.x, row.y, U'←', theme.style(Tone::Bad).with(kReverse));
}

void draw_opponent_row(Canvas& canvas, const Theme& theme, Rect row, const OpponentCard& card) {
  constexpr int kBarWidth = 5;
  constexpr int kHighStack = 15;
  const Rect bar = row.take_right(kBarWidth);
  draw_opponent_name(canvas, theme, row, card);
  if (card.place > 0) return;
  const int height = card.stack_height + card.incoming_rows;
  draw_bar(canvas, bar, height, kSmallWellRows,
           theme.style(height >= kHighStack ? Tone::Bad : Tone::Dim));
}

// Neighbours share a wall, so the meter of incoming garbage is on the well's own half of it.
void draw_opponent_walls(Canvas& canvas, const Theme& theme, Rect walls, Scale scale,
                         const OpponentCard& card) {
  const int meter_rows = card.place > 0 ? 0 : (columns_of(card.incoming_rows, scale) + 1) / 2;
  for (int y = walls.y; y < walls.bottom(); ++y) {
    const bool on_meter = walls.bottom() - y <= meter_rows;
    canvas.put(walls.x, y, on_meter ? U'▐' : U'│', theme.style(on_meter ? Tone::Bad : Tone::Frame));
    canvas.put(walls.right() - 1, y, U'│', theme.style(Tone::Frame));
  }
}

}  // namespace

std::vector<OpponentCard> opponent_cards(const Match& match, const OpponentsLayout& layout) {
  const bool player_in_round = !match.game().over() && !match.round_over();
  std::vector<OpponentCard> cards;
  for (int side = 1; side < match.sides(); ++side) {
    const Game& game = match.game(side);
    cards.push_back({.name = match.setup().name_of(side),
                     .place = game.over() || match.round_over() ? match.place(side) : 0,
                     .is_target = player_in_round && match.target(0) == side,
                     .attacks_player = player_in_round && match.target(side) == 0,
                     .incoming_rows = game.incoming().rows(),
                     .stack_height = layout.scale ? 0 : game.stack_height()});
  }
  return cards;
}

void draw_opponents(Canvas& canvas, const Theme& theme, const OpponentsLayout& layout,
                    const std::vector<OpponentCard>& cards) {
  for (int i = 0; i < std::ssize(cards); ++i) {
    Rect tile = layout.tile_of(i);
    if (!layout.scale) {
      draw_opponent_row(canvas, theme, tile, cards[i]);
      continue;
    }
    draw_opponent_name(canvas, theme, tile.take_bottom(1).inset(1, 0), cards[i]);
    draw_opponent_walls(canvas, theme, tile, *layout.scale, cards[i]);
  }
}

}  // namespace blocks
