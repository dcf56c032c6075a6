#include "view/lobby.hpp"

#include "base/encoding.hpp"
#include "view/font.hpp"
#include "view/well.hpp"

namespace blocks {
namespace {

// Each side has an icon, which is written in the notation of draw_blocks(). Its size is in blocks.
constexpr std::array<std::string_view, 2> kPlayerIcons = {"..L..../LLL..OO/IIII.OO",
                                                          "......J/.SST..J/SSTTTJJ"};
constexpr int kPlayerIconWidth = 7;
constexpr int kPlayerIconHeight = 3;

struct LobbyMetrics {
  FontSize vs_font;
  // The cards are at least this many columns apart, to leave room for "VS".
  int vs_width;
};

constexpr LobbyMetrics kNormalLobby = {.vs_font = FontSize::Small, .vs_width = 11};
constexpr LobbyMetrics kLargeLobby = {.vs_font = FontSize::Medium, .vs_width = 20};

std::string ready_text(const PlayerCard& card) { return card.ready ? "READY" : "not ready"; }
Tone ready_tone(const PlayerCard& card) { return card.ready ? Tone::Good : Tone::Dim; }

std::string name_and_handicap(const PlayerCard& card) {
  return card.handicap > 0 ? card.name + " +" + std::to_string(card.handicap) : card.name;
}

TextRow one_line_card(const PlayerCard& card) {
  return {name_and_handicap(card), Tone::Strong, ready_text(card), ready_tone(card),
          TextRow::Align::Justified};
}

void draw_player_card(Canvas& canvas, const Theme& theme, Scale scale, Rect frame,
                      const PlayerCard& card, std::string_view icon) {
  Rect area = draw_frame(canvas, theme, frame, card.role, card.ready ? Tone::Good : Tone::Frame);
  draw_rows(canvas, theme, area.take_top(2), {centred_row(card.name, Tone::Strong)});

  const Rect icon_area = area.middle_columns(columns_of(kPlayerIconWidth, scale));
  draw_blocks(canvas, theme, scale, {icon_area.x, icon_area.y}, icon,
              card.ready ? Layer::Falling : Layer::Dead);

  const std::string handicap =
      card.handicap > 0 ? count_with_noun(card.handicap, "row") + " of garbage" : "";
  draw_rows(canvas, theme, area.take_bottom(2),
            {centred_row(handicap, Tone::Warn), centred_row(ready_text(card), ready_tone(card))});
}

// ---- The seats of a room ----

constexpr int kSeatHeight = 5;
constexpr std::array<std::string_view, kMaxSides> kSeatIcons = {
    ".T./TTT", ".SS/SS.", "..L/LLL", "J../JJJ", "ZZ./.ZZ", "OO./OO.", ".../III", "TTT/.T."};

// Up to four seats share one row, and more are split over two.
int seats_per_row(int seats) {
  constexpr int kMaxInRow = 4;
  return seats <= kMaxInRow ? seats : (seats + 1) / 2;
}

int seat_rows(int seats) { return seats_per_row(seats) == seats ? 1 : 2; }

bool has_room_for_seats(Size window) {
  constexpr Size kMinWindow = {78, 24};
  return fits_in(kMinWindow, window);
}

// A small window has no room to spell out who is ready, so a mark before the name shows it.
TextRow half_line_card(const PlayerCard& card) {
  return {(card.ready ? "* " : "  ") + name_and_handicap(card),
          card.ready ? Tone::Good : Tone::Text, card.wins > 0 ? std::to_string(card.wins) : "",
          Tone::Strong, TextRow::Align::Justified};
}

void draw_seat(Canvas& canvas, const Theme& theme, Rect frame, const PlayerCard& card,
               std::string_view icon) {
  constexpr int kIconWidth = 3;
  constexpr int kColumnsAroundTitle = 6;
  const Tone frame_tone = card.ready ? Tone::Good : Tone::Frame;
  Rect area =
      draw_frame(canvas, theme, frame,
                 clipped_to_width(card.name, frame.width - kColumnsAroundTitle), frame_tone);
  const std::string handicap = card.handicap > 0 ? "+" + std::to_string(card.handicap) : "";
  draw_rows(
      canvas, theme, area.take_bottom(1),
      {{ready_text(card), ready_tone(card), handicap, Tone::Warn, TextRow::Align::Justified}});
  const Rect icon_area = area.take_left(columns_of(kIconWidth, Scale::Normal));
  draw_blocks(canvas, theme, Scale::Normal, {icon_area.x, icon_area.y}, icon,
              card.ready ? Layer::Falling : Layer::Dead);
  const std::string wins = card.wins > 0 ? count_with_noun(card.wins, "win") : "";
  draw_rows(canvas, theme, area,
            {stat_row("", card.role, card.is_you ? Tone::Accent : Tone::Dim), stat_row("", wins)});
}

}  // namespace

int seats_height(Size window, int seats, std::ptrdiff_t players) {
  return 1 + (has_room_for_seats(window) ? seat_rows(seats) * kSeatHeight
                                         : static_cast<int>(players + 1) / 2);
}

void draw_seats(Canvas& canvas, const Theme& theme, Rect area, int seats,
                const std::vector<PlayerCard>& cards) {
  if (!has_room_for_seats(canvas.size())) {
    constexpr int kGap = 2;
    const int width = (area.width - kGap) / 2;
    for (int i = 0; i < std::ssize(cards); ++i) {
      const Rect column = i % 2 == 0 ? area.columns(0, width) : area.last_columns(width);
      draw_rows(canvas, theme, column.row(i / 2), {half_line_card(cards[i])});
    }
    return;
  }
  const int per_row = seats_per_row(seats);
  const int width = area.width / per_row;
  for (int seat = 0; seat < seats; ++seat) {
    const Rect frame =
        area.rows(seat / per_row * kSeatHeight, kSeatHeight).columns(seat % per_row * width, width);
    if (seat < std::ssize(cards)) {
      draw_seat(canvas, theme, frame, cards[seat], kSeatIcons[seat]);
    } else {
      draw_rows(canvas, theme, draw_frame(canvas, theme, frame).middle_rows(1),
                {centred_row("empty", Tone::Dim)});
    }
  }
}

int player_cards_height(Size window) {
  constexpr int kOneLineCardsHeight = 3;
  // Besides its icon, a card takes two rows of border, three of text and three that are blank.
  constexpr int kRowsAroundIcon = 8;
  const Scale scale = scale_for_pages(window);
  if (scale == Scale::Half) return kOneLineCardsHeight;
  return kRowsAroundIcon + rows_of(kPlayerIconHeight, scale);
}

void draw_player_cards(Canvas& canvas, const Theme& theme, Rect area,
                       const std::array<PlayerCard, 2>& cards) {
  const Scale scale = scale_for_pages(canvas.size());
  if (scale == Scale::Half) {
    draw_rows(canvas, theme, area, {one_line_card(cards[0]), one_line_card(cards[1])});
    return;
  }
  const LobbyMetrics& metrics = scale == Scale::Large ? kLargeLobby : kNormalLobby;
  area.take_bottom(1);
  const int card_width = (area.width - metrics.vs_width) / 2;
  draw_player_card(canvas, theme, scale, area.take_left(card_width), cards[0], kPlayerIcons[0]);
  draw_player_card(canvas, theme, scale, area.take_right(card_width), cards[1], kPlayerIcons[1]);
  draw_large_text(canvas, theme, area.middle_rows(height_of(metrics.vs_font)), "VS",
                  theme.style(Tone::Warn), metrics.vs_font, Align::Centre);
}

}  // namespace blocks
