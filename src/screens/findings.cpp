// This screen lists a round's findings. For the selected finding, it gives an explanation and draws
// two wells: the moves that were played, and better moves.
#include "screens/findings.hpp"

#include <algorithm>

#include "screens/match_common.hpp"
#include "screens/menu.hpp"
#include "view/findings.hpp"
#include "view/page.hpp"
#include "view/review_text.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

struct FindingsLayout {
  Scale scale = Scale::Half;
  // If the text does not fit beside the wells, the space bar switches between the two.
  bool text_beside_wells = false;
  Rect text{};
  Rect played_well{};
  Rect better_well{};
  // The key hints go on this line, unless `hint_grid` has a height.
  int hint_row = 0;
  // In a window with no spare row, the key hints form two columns below the text.
  Rect hint_grid{};
};

FindingsLayout lay_out_findings(Size window, const Rules& rules) {
  constexpr int kMaxTextWidth = 36;
  constexpr int kMaxTextWidthAtLargeScale = 60;
  constexpr int kMinTextWidth = 22;
  constexpr int kMinTextWidthWithHintGrid = 25;
  constexpr int kHintGridHeight = 3;
  constexpr int kGapAfterText = 2;
  constexpr int kGapBetweenWells = 1;

  // The wells have the size and the rows that they would have in a versus match.
  const Layout versus = lay_out(window, rules, 2);
  const Rect well = versus.sides[0].well;
  const int wells_width = 2 * well.width + kGapBetweenWells;
  const Rect strip = Rect::of(window).rows(well.y, well.height);
  const int panel_width =
      std::min(strip.inset(1, 0).width - wells_width - kGapAfterText,
               versus.scale == Scale::Large ? kMaxTextWidthAtLargeScale : kMaxTextWidth);
  const bool no_spare_row = versus.status_covers_floor();

  FindingsLayout layout{
      .scale = versus.scale,
      .text_beside_wells =
          panel_width >= (no_spare_row ? kMinTextWidthWithHintGrid : kMinTextWidth),
      .hint_row = std::min(versus.status_row + 1, window.rows - 1)};
  Rect wells = strip.middle_columns(wells_width);
  if (layout.text_beside_wells) {
    Rect area = strip.middle_columns(panel_width + kGapAfterText + wells_width);
    wells = area.take_right(wells_width);
    layout.text = area.take_left(panel_width);
    if (no_spare_row) {
      layout.hint_grid = layout.text.take_bottom(kHintGridHeight);
      layout.text.take_bottom(1);
    }
  }
  layout.played_well = wells.take_left(well.width);
  layout.better_well = wells.take_right(well.width);
  return layout;
}

struct FindingsTextMetrics {
  // The frame around the text has a row for each finding, and this many more.
  int frame_extra_rows;
  int hold_and_queue_height;
};

FindingsTextMetrics findings_text_metrics_for(int width) {
  constexpr int kMaxNarrowWidth = 40;
  if (width <= kMaxNarrowWidth) return {.frame_extra_rows = 18, .hold_and_queue_height = 2};
  return {.frame_extra_rows = 16, .hold_and_queue_height = 3};
}

Playback playback_before(const Replay& replay, const Finding& finding) {
  Playback playback(replay);
  playback.seek_piece(finding.piece_number - 1);
  playback.skip_to_next_piece();
  return playback;
}

void take_over_before(AppContext& app, const Replay& replay, const Finding& finding) {
  take_over_replay(app, playback_before(replay, finding).replay_so_far());
}

class FindingsScreen : public Screen {
 public:
  FindingsScreen(AppContext& app, const Replay& replay, std::span<const Finding> findings,
                 int& selected)
      : app_(app), replay_(replay), findings_(findings), selected_(selected) {}

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (key.code == keys::kEnter) {
      take_over_before(app_, replay_, selected());
    } else if (key.code == keys::kSpace) {
      wells_replace_text_ = !wells_replace_text_;
    } else if (!handle_finding_key(app_, key, replay_, selected())) {
      const int step =
          vertical_direction(key.code) + horizontal_direction(key.code) + tab_direction(key);
      selected_ = wrapped_index(selected_, step, finding_count());
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const FindingsLayout layout = lay_out_findings(canvas.size(), *replay_.setup.rules);
    if (!layout.text_beside_wells && !wells_replace_text_) {
      draw_text_page(canvas, theme, key_hints(layout));
      return;
    }
    if (layout.text_beside_wells) draw_text_panel(canvas, theme, layout.text);
    draw_played_and_better(canvas, theme, layout);
    draw_key_hints(canvas, theme, layout);
  }

  Traits traits() const override { return {.rules = replay_.setup.rules}; }

 private:
  int finding_count() const { return static_cast<int>(findings_.size()); }
  const Finding& selected() const { return findings_[selected_]; }

  // ---- Drawing ----

  TextRows key_hints(const FindingsLayout& layout) const {
    TextRows hints = {
        key_row("↑ ↓", std::to_string(selected_ + 1) + "/" + std::to_string(finding_count()))};
    if (!layout.text_beside_wells)
      hints.push_back(key_row("spc", wells_replace_text_ ? "text" : "board"));
    hints.push_back(take_over_hint(replay_.setup));
    append(hints, position_key_hints(app_.usable_keys));
    hints.push_back(escape_key_row("back"));
    return hints;
  }

  void draw_key_hints(Canvas& canvas, const Theme& theme, const FindingsLayout& layout) const {
    constexpr int kFirstColumnWidth = 16;
    const TextRows hints = key_hints(layout);
    Rect grid = layout.hint_grid;
    if (grid.height == 0) {
      draw_hint_line(canvas, theme, layout.hint_row, hints);
      return;
    }
    draw_rows(canvas, theme, grid, hints);
    grid.take_left(kFirstColumnWidth);
    draw_rows(canvas, theme, grid, TextRows(hints.begin() + grid.height, hints.end()));
  }

  void draw_played_and_better(Canvas& canvas, const Theme& theme,
                              const FindingsLayout& layout) const {
    const Finding& finding = selected();
    const Engine& engine = finding.engine;
    draw_moves(canvas, theme, layout.scale, layout.played_well, engine.rules(), engine.board(),
               finding.played_moves, finding.holes, "PLAYED");
    if (finding.better_moves.empty()) return;
    draw_moves(canvas, theme, layout.scale, layout.better_well, engine.rules(), engine.board(),
               finding.better_moves, {}, "BETTER");
  }

  TextRows explanation(int width) const {
    const Finding& finding = selected();
    TextRows rows = wrapped_rows(finding.reason + ".", width, Tone::Strong);
    if (finding.keys.empty()) return rows;
    append(rows, {{}, {finding.better_moves.empty() ? "SHORTER KEYS" : "BETTER KEYS", Tone::Dim}});
    const std::string keys = keys_text(finding.keys, app_.usable_keys, finding.engine.rules());
    append(rows, wrapped_rows(keys, width, Tone::Text));
    const auto reaches_wall = [](Action action) {
      return action == Action::LeftWall || action == Action::RightWall;
    };
    if (std::any_of(finding.keys.begin(), finding.keys.end(), reaches_wall))
      append(rows, wrapped_rows("| means hold to the wall", width));
    return rows;
  }

  // Returns a heading, as many findings as fit in `max_height`, and a blank row.
  TextRows finding_list(int max_height) const {
    constexpr int kHeadingAndBlankRow = 2;
    constexpr int kPieceNumberWidth = 4;
    const int visible_count = std::clamp(max_height - kHeadingAndBlankRow, 0, finding_count());
    const int first = std::max(selected_ + 1 - visible_count, 0);
    TextRows rows = {{"  PIECE", Tone::Dim}};
    for (int i = first; i < first + visible_count; ++i) {
      const Finding& finding = findings_[i];
      const std::string number = padded_to(std::to_string(finding.piece_number), kPieceNumberWidth);
      rows.push_back(menu_row(number + " " + finding_label(finding), finding.cost, i == selected_));
    }
    rows.emplace_back();
    return rows;
  }

  // The list of findings gets the rows that the explanation, the hold and the queue leave free.
  void draw_text_panel(Canvas& canvas, const Theme& theme, Rect area) const {
    constexpr int kMinWidthForFrame = 30;
    if (area.width >= kMinWidthForFrame) {
      const int height = finding_count() + findings_text_metrics_for(area.width).frame_extra_rows;
      area = draw_frame(canvas, theme, area.take_top(height), "REVIEW");
    }
    const int queue_height = findings_text_metrics_for(area.width).hold_and_queue_height;
    TextRows text = explanation(area.width);
    text.emplace_back();
    const int text_height = static_cast<int>(text.size());
    const TextRows list = finding_list(area.height - text_height - queue_height);
    draw_rows(canvas, theme, area.take_top(static_cast<int>(list.size())), list);
    draw_rows(canvas, theme, area.take_top(text_height), text);

    if (area.height < queue_height) return;
    draw_hold_and_queue_row(canvas, theme, area.take_top(queue_height), selected().engine);
    area.take_top(1);
    const TextRows caption =
        wrapped_rows(selected().holes.empty() ? "Moves are numbered."
                                              : "Moves are numbered, and × marks each hole made.",
                     area.width);
    if (std::ssize(caption) <= area.height) draw_rows(canvas, theme, area, caption);
  }

  // In a narrow window, the selected finding has a page to itself.
  void draw_text_page(Canvas& canvas, const Theme& theme, const TextRows& hints) const {
    constexpr int kPreferredWidth = 44;
    constexpr int kTitleHeaderAndHintRows = 3;
    // The height includes a blank row above the hold and the queue, and another below them.
    constexpr int kQueueHeight = 4;
    Page page{.title = "REVIEW",
              .header = {stat_row(finding_label(selected()), selected().cost, Tone::Warn)},
              .key_hints = hints,
              .width = Page::fit_width(canvas.size(), kPreferredWidth)};
    page.body = explanation(page.width);
    const bool queue_fits =
        kTitleHeaderAndHintRows + std::ssize(page.body) + kQueueHeight <= canvas.size().rows;
    if (queue_fits) page.reserved_rows = kQueueHeight;
    int scroll = 0;
    const Rect queue_area = page.draw(canvas, theme, scroll).last_rows(kQueueHeight).inset(0, 1);
    if (queue_fits) draw_hold_and_queue_row(canvas, theme, queue_area, selected().engine);
  }

  AppContext& app_;
  const Replay& replay_;
  std::span<const Finding> findings_;
  int& selected_;
  bool wells_replace_text_ = false;
};

}  // namespace

void open_findings(AppContext& app, const Replay& replay, std::span<const Finding> findings,
                   int& selected) {
  app.router.open(std::make_unique<FindingsScreen>(app, replay, findings, selected));
}

bool handle_finding_key(AppContext& app, const Keystroke& key, const Replay& replay,
                        const Finding& finding) {
  if (key.code == 't') {
    take_over_before(app, replay, finding);
  } else if (is_position_key(key)) {
    handle_position_key(app, key, playback_before(replay, finding).match());
  } else {
    return false;
  }
  return true;
}

}  // namespace blocks
