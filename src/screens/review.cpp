// The review opens on the story of the game, one round at a time. From there the player opens a
// turning point on the board, starts the drill for a habit, or reads the details.
#include <algorithm>

#include "coach/review.hpp"
#include "screens/findings.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/story_page.hpp"

namespace blocks {
namespace {

class ReviewScreen : public Screen {
 public:
  ReviewScreen(AppContext& app, Replay replay, bool saves_mistakes)
      : app_(app), replay_(std::move(replay)), saves_mistakes_(saves_mistakes) {}

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape && !shows_details_) {
      app_.router.back();
    } else if (!review_.done()) {
      return;
    } else if (key.code == keys::kEscape || key.code == keys::kTab) {
      shows_details_ = !shows_details_;
    } else if (key.code >= '1' && key.code < '1' + review_.habits().size()) {
      open_habit_drill(app_, review_.habits()[key.code - '1']);
    } else if (shows_details_) {
      scroll_ += vertical_direction(key.code);
    } else {
      handle_story_key(key);
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    if (!review_.done()) {
      const TextRow progress =
          centred_row("Reviewing " + std::to_string(review_.percent_done()) + "%");
      draw_dialog_box(canvas, theme, Rect::of(canvas.size()),
                      {progress, {}, escape_key_row("back")});
    } else if (shows_details_) {
      draw_details(canvas, theme);
    } else {
      draw_story_page(canvas, theme, {review_, round_index_, points_, selected_, app_.usable_keys});
      draw_hint_line(canvas, theme, canvas.size().rows - 1, story_key_hints());
    }
  }

  Progress think() override {
    if (review_.done()) return Progress::Idle;
    const int percent_before = review_.percent_done();
    review_.think();
    if (!review_.done())
      return review_.percent_done() == percent_before ? Progress::Busy : Progress::Changed;
    show_round(first_lost_round());
    if (saves_mistakes_) app_.store.games.save_mistakes(review_);
    return Progress::Changed;
  }

  Traits traits() const override { return {.rules = replay_.setup.rules}; }

 private:
  const std::vector<RoundStory>& rounds() const { return review_.story().rounds(); }
  int round_count() const { return static_cast<int>(rounds().size()); }
  int point_count() const { return static_cast<int>(points_.size()); }

  int first_lost_round() const {
    for (int i = 0; i < round_count(); ++i) {
      if (rounds()[i].result == RoundStory::Result::Lost) return i;
    }
    return 0;
  }

  // A round opens on its top-out, or else on its most costly finding.
  void show_round(int index) {
    round_index_ = index;
    points_ = review_.turning_points(rounds()[index].number);
    const auto matters_less = [](const Finding& a, const Finding& b) {
      return std::pair(a.kind == Finding::Kind::TopOut, a.time_lost) <
             std::pair(b.kind == Finding::Kind::TopOut, b.time_lost);
    };
    const auto worst = std::max_element(points_.begin(), points_.end(), matters_less);
    selected_ = points_.empty() ? -1 : static_cast<int>(worst - points_.begin());
  }

  // The arrows follow the layout: the timeline runs across, and the list runs down.
  void handle_story_key(const Keystroke& key) {
    const int down = vertical_direction(key.code);
    const int step = horizontal_direction(key.code) + down;
    if (down != 0 && round_count() > 1) {
      show_round(wrapped_index(round_index_, down, round_count()));
    } else if (points_.empty()) {
      return;
    } else if (step != 0) {
      selected_ = wrapped_index(selected_, step, point_count());
    } else if (key.code == keys::kEnter || key.code == keys::kSpace) {
      open_findings(app_, replay_, points_, selected_);
    } else {
      handle_finding_key(app_, key, replay_, points_[selected_]);
    }
  }

  TextRow drill_hint(int habits_shown) const {
    const int count = std::min(habits_shown, static_cast<int>(review_.habits().size()));
    if (count == 0) return {};
    return key_row(count == 1 ? "1" : "1-" + std::to_string(count), "drill");
  }

  TextRows story_key_hints() const {
    TextRows hints;
    if (!points_.empty()) hints.push_back(key_row("enter", "board"));
    if (round_count() > 1) hints.push_back(key_row("↑ ↓", "round"));
    if (point_count() > 1) hints.push_back(key_row("← →", "turning point"));
    append(hints,
           {key_row("tab", "details"), drill_hint(kHabitsOnStoryPage), escape_key_row("back")});
    return hints;
  }

  void draw_details(Canvas& canvas, const Theme& theme) {
    constexpr int kPreferredWidth = 52;
    const int width = Page::fit_width(canvas.size(), kPreferredWidth);
    const Page page{.title = "REVIEW",
                    .body = review_detail_rows(review_, width),
                    .key_hints = {scroll_keys_row(), drill_hint(kMaxInt), escape_key_row("back")},
                    .width = width};
    page.draw(canvas, theme, scroll_);
  }

  AppContext& app_;
  Replay replay_;
  bool saves_mistakes_;
  Review review_{replay_};
  int round_index_ = 0;
  // These are the turning points of the round that is shown.
  std::vector<Finding> points_;
  int selected_ = -1;
  bool shows_details_ = false;
  int scroll_ = 0;
};

}  // namespace

void open_review(AppContext& app, Replay replay, bool saves_mistakes) {
  app.router.open(std::make_unique<ReviewScreen>(app, std::move(replay), saves_mistakes));
}

}  // namespace blocks
