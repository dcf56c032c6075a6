// What cost a game the most: each finding in words, and its moves beside better ones.
#include "coach/review.hpp"

#include <algorithm>

#include "screens/position_keys.hpp"
#include "screens/screens.hpp"
#include "view/findings.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

class ReviewScreen : public Screen {
 public:
  ReviewScreen(AppContext& app, Replay replay)
      : app_(app), replay_(std::move(replay)), review_(replay_) {}

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) return app_.router.back();
    if (!review_.done() || review_.findings().empty()) return;
    if (key.code == 't') return play_on();
    if (is_position_key(key)) return take_position_key(app_, key, at_finding().match());
    if (key.code == keys::kSpace) wells_alone_ = !wells_alone_;
    if (key.code != keys::kSpace) menu_.key(key);
  }

  Progress think() override {
    if (review_.done()) return Progress::Idle;
    const int before = review_.percent_done();
    review_.think();
    if (review_.done()) menu_.set_items(items());
    return review_.done() || review_.percent_done() != before ? Progress::Changed : Progress::Busy;
  }

  Traits traits() const override { return {.rules = replay_.setup.rules}; }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Size size = canvas.size();
    if (!review_.done() || review_.findings().empty()) {
      const TextRow text =
          review_.done() ? centred_row(std::string(kNothingToFix), Tone::Good)
                         : centred_row("Reviewing " + std::to_string(review_.percent_done()) + "%");
      draw_dialog_box(canvas, theme, {0, 0, size.columns, size.rows},
                      {text, {}, escape_key_row("back")});
      return;
    }
    const Layout layout = lay_out(size, *replay_.setup.rules, 2);
    Rect well = layout.sides[0].well;
    const int wells = 2 * well.width + 1;
    const int words = std::min(size.columns - wells - 4, layout.scale == Scale::Large ? 60 : 36);
    const bool together = words >= (layout.status_covers_floor() ? 25 : 22);
    TextRows keys = {key_row("↑ ↓", std::to_string(menu_.selected() + 1) + "/" +
                                        std::to_string(review_.findings().size())),
                     key_row("t", "take over")};
    append(keys, position_key_rows(app_.usable_keys));
    keys.push_back(escape_key_row("back"));
    if (!together) keys.insert(keys.begin() + 1, key_row("spc", wells_alone_ ? "words" : "board"));
    if (!together && !wells_alone_) return draw_words_alone(canvas, theme, keys);

    well.x = (size.columns - wells + (together ? words + 2 : 0)) / 2;
    if (together) {
      const Rect area{well.x - words - 2, well.y, words, well.height};
      const Rect upper = area.rows(0, area.height - (layout.status_covers_floor() ? 4 : 0));
      const int needed = std::min(
          static_cast<int>(review_.findings().size()) + (words > 40 ? 16 : 18), upper.height);
      draw_words(canvas, theme,
                 words >= 30 ? draw_frame(canvas, theme, upper.rows(0, needed), "REVIEW") : upper);
      constexpr int kColumn = 16;
      for (int i = 0; layout.status_covers_floor() && i < std::ssize(keys); ++i)
        draw_rows(canvas, theme,
                  {area.x + i / 3 * kColumn, area.bottom() - 3 + i % 3, words - i / 3 * kColumn, 1},
                  {keys[i]});
    }
    const Finding& one = finding();
    const Rules& rules = one.engine.rules();
    draw_moves(canvas, theme, layout.scale, well, rules, one.engine.board(), one.played_moves,
               one.holes, "PLAYED");
    well.x += well.width + 1;
    if (!one.better_moves.empty())
      draw_moves(canvas, theme, layout.scale, well, rules, one.engine.board(), one.better_moves, {},
                 "BETTER");
    if (!together || !layout.status_covers_floor())
      draw_hint_line(canvas, theme, std::min(layout.status_row + 1, size.rows - 1), keys);
  }

 private:
  const Finding& finding() const { return review_.findings()[menu_.selected()]; }

  std::vector<Menu::Item> items() {
    std::vector<Menu::Item> items;
    for (const Finding& one : review_.findings()) {
      items.push_back({.label = padded_to(std::to_string(one.piece_number), 4) + " " +
                                std::string(name_of(one.kind)),
                       .choose = [this] { play_on(); },
                       .value = one.cost,
                       .change = [this](int by) { menu_.move(by); }});
    }
    return items;
  }

  TextRows explanation(int width) const {
    const Finding& one = finding();
    TextRows rows = wrapped_rows(one.reason + ".", width, Tone::Strong);
    if (one.keys.empty()) return rows;
    append(rows, {{}, {one.better_moves.empty() ? "SHORTER KEYS" : "BETTER KEYS", Tone::Dim}});
    append(rows, wrapped_rows(keys_text(one.keys, app_.usable_keys), width, Tone::Text));
    return rows;
  }

  // The list takes the rows that the explanation leaves.
  void draw_words(Canvas& canvas, const Theme& theme, Rect area) const {
    const int piece_rows = area.width > 40 ? 4 : 3;
    const TextRows words = explanation(area.width);
    const TextRows all = menu_.rows();
    const int room = std::clamp(area.height - static_cast<int>(words.size()) - piece_rows - 2, 0,
                                static_cast<int>(all.size()));
    const auto from = all.begin() + std::max(menu_.selected() + 1 - room, 0);
    TextRows rows = {stat_row("  PIECE", "COST", Tone::Dim)};
    rows.insert(rows.end(), from, from + room);
    rows.emplace_back();
    append(rows, words);
    draw_rows(canvas, theme, area, rows);
    if (std::ssize(rows) + piece_rows <= area.height)
      draw_hold_and_queue_row(canvas, theme,
                              area.rows(static_cast<int>(rows.size()) + 1, piece_rows - 1),
                              finding().engine);
    const int under = static_cast<int>(rows.size()) + piece_rows + 1;
    const TextRows key =
        wrapped_rows(finding().holes.empty() ? "Moves are numbered."
                                             : "Moves are numbered, and × marks each hole made.",
                     area.width);
    if (under + std::ssize(key) <= area.height) draw_rows(canvas, theme, area.rows(under, 3), key);
  }

  void draw_words_alone(Canvas& canvas, const Theme& theme, const TextRows& keys) const {
    Page page{.title = "REVIEW", .key_hints = keys, .width = Page::fit_width(canvas.size(), 44)};
    page.header = {stat_row(std::string(name_of(finding().kind)), finding().cost, Tone::Warn)};
    page.body = explanation(page.width);
    page.reserved_rows = std::ssize(page.body) + 7 <= canvas.size().rows ? 4 : 0;
    int top = 0;
    const Rect area = page.draw(canvas, theme, top);
    if (page.reserved_rows > 0)
      draw_hold_and_queue_row(canvas, theme, area.rows(area.height - 3, 2), finding().engine);
  }

  Playback at_finding() const {
    Playback playback(replay_);
    playback.seek_piece(finding().piece_number - 1);
    playback.skip_to_next_piece();
    return playback;
  }

  void play_on() { take_over_replay(app_, at_finding().replay_so_far()); }

  AppContext& app_;
  Replay replay_;
  Review review_;
  Menu menu_;
  bool wells_alone_ = false;  // in a window with no room for both them and the words
};

}  // namespace

void open_review(AppContext& app, Replay replay) {
  app.router.open(std::make_unique<ReviewScreen>(app, std::move(replay)));
}

}  // namespace blocks
