#include "search/taps.hpp"

#include <algorithm>
#include <tuple>

namespace blocks {
namespace {

// Returns how many rotations of a shape differ: 1, 2 or 4.
int distinct_rotations(const Rules& rules, Shape shape) {
  const auto& masks = (*rules.masks)[static_cast<int>(shape)];
  if (masks[0] == masks[1]) return 1;
  return masks[0] == masks[2] ? 2 : 4;
}

// Without kicks, taps never change when a piece reaches a row. So a TapSearch follows the piece
// down, and keeps only the quickest route to each rotation and column of the present row.
class TapSearch {
 public:
  // A Route is a series of taps, of which `tap` is the last and routes_[parent] holds the others.
  struct Route {
    Piece piece;
    int next_tap_frame = 0;
    int presses = 0;
    int parent = kNone;
    Tap tap{};
  };

  TapSearch(const Rules& rules, const Grid& grid, Piece from, const TapTiming& timing)
      : rotations_(distinct_rotations(rules, from.shape)), tap_interval_(timing.tap_interval) {
    find_fitting_rows(rules, grid, from.shape);
    quickest_.fill(kNone);
    from.turn %= rotations_;
    offer({.piece = from, .next_tap_frame = timing.reaction});
    int first_frame = 0;
    int end_frame = timing.frames_to_fall;
    for (int row = from.y; !falling_.empty(); ++row) {
      tap_in_row(row, first_frame, end_frame);
      fall_from(row);
      first_frame = end_frame;
      end_frame += timing.frames_per_row;
    }
  }

  // Returns a route for each place in which the piece can lock without topping out.
  const std::vector<Route>& landings() const { return landings_; }

  std::vector<Tap> taps_of(const Route& landing) const {
    std::vector<Tap> taps;
    for (const Route* route = &landing; route->parent != kNone; route = &routes_[route->parent])
      taps.insert(taps.begin(), route->tap);
    return taps;
  }

 private:
  static constexpr int kNone = -1;
  // A slot is a rotation and a column. The box of a piece can be outside the left wall.
  static constexpr int kSlotsPerRotation = 16;
  static constexpr int kLeftMargin = 3;
  static int slot_of(const Piece& piece) {
    return piece.turn * kSlotsPerRotation + piece.x + kLeftMargin;
  }

  void find_fitting_rows(const Rules& rules, const Grid& grid, Shape shape) {
    for (int rotation = 0; rotation < rotations_; ++rotation) {
      const std::array<Point, 4> points = cells(rules, {shape, rotation, 0, 0});
      for (int x = -kLeftMargin; x < rules.width; ++x) {
        Column blocked = 0;
        for (const Point& p : points) {
          const bool in_well = x + p.x >= 0 && x + p.x < rules.width;
          blocked |= in_well ? grid.columns[x + p.x] >> p.y : ~Column{0};
        }
        fitting_rows_[slot_of({shape, rotation, x})] = ~blocked;
      }
    }
  }

  bool fits_in_row(const Piece& piece, int row) const {
    return (fitting_rows_[slot_of(piece)] >> (row + kRowsAboveBoard) & 1) != 0;
  }

  // Keeps a route if it is the quickest so far to its slot.
  void offer(const Route& route) {
    int& quickest = quickest_[slot_of(route.piece)];
    const auto cost = [](const Route& r) { return std::tie(r.next_tap_frame, r.presses); };
    if (quickest != kNone && cost(routes_[quickest]) <= cost(route)) return;
    quickest = static_cast<int>(routes_.size());
    routes_.push_back(route);
    falling_.push_back(quickest);
  }

  // The piece is in this row from `first_frame` until just before `end_frame`.
  void tap_in_row(int row, int first_frame, int end_frame) {
    // Each new route joins the end of the list, and may be tapped again in the same row.
    std::size_t done = 0;
    while (done < falling_.size()) {
      const int index = falling_[done++];
      const int frame = std::max(routes_[index].next_tap_frame, first_frame);
      if (frame >= end_frame) continue;
      for (const int shift : {0, -1, 1}) {
        for (const int rotate : {0, 1, -1}) try_tap(index, row, frame, shift, rotate);
      }
    }
  }

  // The NES shifts first, and then rotates.
  void try_tap(int parent, int row, int frame, int shift, int rotate) {
    Piece piece = routes_[parent].piece;
    piece.x += shift;
    if (shift != 0 && !fits_in_row(piece, row)) return;
    piece.turn = (piece.turn + rotate + 4) & (rotations_ - 1);
    if (rotate != 0 && !fits_in_row(piece, row)) return;
    const int presses = routes_[parent].presses + (shift != 0 ? 1 : 0) + (rotate != 0 ? 1 : 0);
    Tap tap{row};
    if (shift != 0) tap.buttons.add(shift < 0 ? Action::Left : Action::Right);
    if (rotate != 0) tap.buttons.add(rotate < 0 ? Action::Counterclockwise : Action::Clockwise);
    offer({piece, frame + tap_interval_, presses, parent, tap});
  }

  void fall_from(int row) {
    falling_.clear();
    for (int& index : quickest_) {
      if (index == kNone) continue;
      Route& route = routes_[index];
      if (fits_in_row(route.piece, row + 1)) {
        falling_.push_back(index);
        continue;
      }
      route.piece.y = row;
      if (fits_in_row(route.piece, row)) landings_.push_back(route);
      index = kNone;
    }
  }

  int rotations_;
  int tap_interval_;
  std::array<Column, 4 * kSlotsPerRotation> fitting_rows_{};
  std::vector<Route> routes_;
  // These two hold indexes into routes_.
  std::array<int, 4 * kSlotsPerRotation> quickest_{};
  std::vector<int> falling_;
  std::vector<Route> landings_;
};

}  // namespace

void find_tapped_placements(const Rules& rules, const Grid& grid, const Piece& from,
                            const TapTiming& timing, std::vector<Placement>& out) {
  out.clear();
  const TapSearch search(rules, grid, from, timing);
  for (const TapSearch::Route& landing : search.landings()) out.push_back({landing.piece});
  if (out.empty()) out.push_back({from});
}

std::optional<std::vector<Tap>> find_taps(const Rules& rules, const Grid& grid, const Piece& from,
                                          const TapTiming& timing, const Placement& to) {
  const TapSearch search(rules, grid, from, timing);
  for (const TapSearch::Route& landing : search.landings()) {
    if (cells(rules, landing.piece) == cells(rules, to.piece)) return search.taps_of(landing);
  }
  return std::nullopt;
}

ActionSet TapScheduler::next_buttons(const Piece& piece) {
  ActionSet buttons;
  if (frames_to_wait_ > 0) {
    --frames_to_wait_;
  } else if (!taps_.empty() && piece.y >= taps_.front().row) {
    buttons = taps_.front().buttons;
    taps_.erase(taps_.begin());
    frames_to_wait_ = timing_.tap_interval - 1;
  } else if (timing_.frames_per_row > GamePad::kFramesToSoftDrop) {
    buttons.add(Action::SoftDrop);
  }
  return buttons;
}

}  // namespace blocks
