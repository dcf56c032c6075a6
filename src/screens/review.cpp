// The placements that cost a game the most, each beside the one that the bot prefers.
#include "coach/review.hpp"

#include <algorithm>

#include "record/notation.hpp"
#include "screens/screens.hpp"
#include "view/well.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kListWidth = 22;

class ReviewScreen : public Screen {
 public:
  ReviewScreen(Router& router, const Bindings& bindings, Replay replay)
      : router_(router), bindings_(bindings), replay_(std::move(replay)), review_(replay_) {}

  void key(const Keystroke& key) override {
    if (key.code == keys::kEscape) return router_.back();
    if (key.code == 't' && review_.done() && !review_.mistakes().empty()) return play_on();
    menu_.key(key);
  }

  Progress work() override {
    if (review_.done()) return Progress::Idle;
    const int before = percent();
    review_.think();
    if (review_.done()) menu_.set_items(items());
    return review_.done() || percent() != before ? Progress::Changed : Progress::Busy;
  }

  Traits traits() const override { return {.rules = replay_.setup.rules}; }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Rules& rules = *replay_.setup.rules;
    const Size size = canvas.size();
    if (!review_.done() || review_.mistakes().empty()) {
      const std::string text =
          review_.done() ? "No costly placement." : "Reviewing " + std::to_string(percent()) + "%";
      draw_box(canvas, theme, {0, 0, size.columns, size.rows},
               {centred(text), {}, key_row("esc", "back")});
      return;
    }
    const Layout layout = lay_out(size, rules, 2);
    const int wells = 2 * layout.sides[0].well.width + 1;
    const bool listed = wells + kListWidth + 3 <= size.columns;
    Rect well = layout.sides[0].well;
    well.x = (size.columns - wells + (listed ? kListWidth + 3 : 0)) / 2;
    if (listed)
      draw_rows(canvas, theme, {well.x - kListWidth - 3, well.y, kListWidth, well.height}, list());

    const Mistake& mistake = review_.mistakes()[menu_.selected()];
    for (const Move* move : {&mistake.played, &mistake.better}) {
      Picture picture = Picture::empty_well(rules);
      picture.add(mistake.engine.board(), Layer::Dead);
      picture.add(move->placement.piece, Layer::Falling);
      picture.draw(canvas, theme, layout.scale, {well.x + 1, well.y});
      const bool better = move == &mistake.better;
      draw_walls(canvas, theme, layout.scale, well, rules, theme.style(Tone::Frame),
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
        std::to_string(menu_.selected() + 1) + "/" + std::to_string(review_.mistakes().size());
    return {key_row("↑ ↓", place), key_row("t", "take over"), key_row("esc", "back")};
  }

  std::vector<Menu::Item> items() {
    std::vector<Menu::Item> items;
    for (const Mistake& mistake : review_.mistakes()) {
      items.push_back({.label = std::to_string(mistake.piece + 1),
                       .choose = [this] { play_on(); },
                       .value = mistake.cost > kWon / 2 ? "the game" : with_commas(mistake.cost),
                       .change = [this](int by) { menu_.move(by); }});
    }
    return items;
  }

  TextRows list() const {
    TextRows rows = {figure("  PIECE", "COST", Tone::Dim)};
    append(rows, menu_.rows());
    const Mistake& mistake = review_.mistakes()[menu_.selected()];
    const std::optional<Keys> path =
        keys_for(mistake.engine, mistake.better, bindings_.lacking(KeySet::Solo, true));
    append(rows, {{},
                  {mistake.better.hold ? "BETTER: hold first" : "BETTER", Tone::Dim},
                  {keys_text(path.value_or(Keys{}), bindings_)},
                  {}});
    if (!mistake.engine.previews().empty())
      rows.push_back(figure("NEXT", format_queue(mistake.engine.previews()), Tone::Text));
    rows.push_back({});
    append(rows, keys());
    return rows;
  }

  void play_on() {
    Playback playback(replay_);
    playback.seek_piece(review_.mistakes()[menu_.selected()].piece);
    router_.take_over(playback.so_far());
  }

  Router& router_;
  const Bindings& bindings_;
  Replay replay_;
  Review review_;
  Menu menu_;
};

}  // namespace

ScreenPtr review_screen(Router& router, const Bindings& bindings, Replay replay) {
  return std::make_unique<ReviewScreen>(router, bindings, std::move(replay));
}

}  // namespace blocks
