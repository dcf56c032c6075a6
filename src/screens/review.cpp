// The placements that cost a game the most, each beside the one that the bot prefers.
#include "coach/review.hpp"

#include <algorithm>

#include "screens/screen.hpp"
#include "view/well.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kListWidth = 22;

class ReviewScreen : public Screen {
 public:
  ReviewScreen(Context& context, Replay replay)
      : Screen(context), replay_(std::move(replay)), review_(replay_) {}

  void key(const Key& key) override {
    const int count = review_.done() ? static_cast<int>(review_.mistakes().size()) : 0;
    if (key.code == keys::kEscape) return context().back();
    if (count == 0) return;
    switch (context().menu_key(key)) {
      case keys::kUp:
      case keys::kLeft: selected_ = (selected_ + count - 1) % count; return;
      case keys::kDown:
      case keys::kRight: selected_ = (selected_ + 1) % count; return;
      case keys::kEnter:
      case 't': return play_on();
      default: return;
    }
  }

  bool work() override {
    if (review_.done()) return false;
    const int before = percent();
    review_.think();
    context().redraw = context().redraw || review_.done() || percent() != before;
    return true;
  }

  void draw(Canvas& canvas) override {
    const Rules& rules = *replay_.setup.rules;
    const Theme& theme = context().theme(rules);
    const Size size = canvas.size();
    if (!review_.done() || review_.mistakes().empty()) {
      const std::string text =
          review_.done() ? "No costly placement." : "Reviewing " + std::to_string(percent()) + "%";
      draw_box(canvas, theme, {0, 0, size.columns, size.rows},
               {centred(text), {}, key_row("esc", "back")});
      return;
    }
    const Layout layout = lay_out(size, rules, 2);
    const int wells = 2 * layout.wells[0].width + 1;
    const bool listed = wells + kListWidth + 3 <= size.columns;
    Rect well = layout.wells[0];
    well.x = (size.columns - wells + (listed ? kListWidth + 3 : 0)) / 2;
    if (listed)
      draw_rows(canvas, theme, {well.x - kListWidth - 3, well.y, kListWidth, well.height}, list());

    const Mistake& mistake = review_.mistakes()[selected_];
    for (const Move* move : {&mistake.played, &mistake.better}) {
      Picture picture(rules);
      picture.add(mistake.engine.board(), Layer::Dead);
      picture.add(move->placement.piece, Layer::Falling);
      picture.draw(canvas, theme, layout.scale, {well.x + 1, well.y});
      const bool better = move == &mistake.better;
      draw_walls(canvas, theme, layout.scale, well, rules, Tone::Frame,
                 better ? "BETTER" : "PLAYED");
      well.x += well.width + 1;
    }
    if (!listed) draw_line(canvas, theme, layout.status_row, keys());
  }

 private:
  int percent() const {
    return static_cast<int>(std::int64_t{review_.time()} * 100 / (replay_.duration + 1));
  }

  TextRows keys() const {
    const std::string place =
        std::to_string(selected_ + 1) + "/" + std::to_string(review_.mistakes().size());
    return {key_row("↑ ↓", place), key_row("t", "take over"), key_row("esc", "back")};
  }

  TextRows list() const {
    TextRows rows = {figure("  PIECE", "COST", Tone::Dim)};
    for (int i = 0; i < std::ssize(review_.mistakes()); ++i) {
      const Mistake& mistake = review_.mistakes()[i];
      const std::string cost = mistake.cost > kWon / 2 ? "the game" : with_commas(mistake.cost);
      rows.push_back(menu_row(std::to_string(mistake.piece + 1), cost, i == selected_));
    }
    const Mistake& mistake = review_.mistakes()[selected_];
    const std::optional<Keys> path = keys_for(mistake.engine, mistake.better);
    append(rows, {{},
                  {mistake.better.hold ? "BETTER: hold first" : "BETTER", Tone::Dim},
                  {keys_text(path.value_or(Keys{}), context().settings.bindings)},
                  {}});
    if (!mistake.engine.previews().empty())
      rows.push_back(figure("NEXT", format_queue(mistake.engine.previews()), Tone::Text));
    rows.push_back({});
    append(rows, keys());
    return rows;
  }

  void play_on() {
    Playback playback(replay_);
    playback.seek_piece(review_.mistakes()[selected_].piece);
    context().go(Context::Route::Reset,
                 open_play(context(), take_over(context(), playback.so_far()), true));
  }

  Replay replay_;
  Review review_;
  int selected_ = 0;
};

}  // namespace

ScreenPtr open_review(Context& context, Replay replay) {
  return std::make_unique<ReviewScreen>(context, std::move(replay));
}

}  // namespace blocks
