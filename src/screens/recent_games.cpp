// The replays that are still on disk, the latest first: to watch, review, race or keep.
#include "base/encoding.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

std::string outcome_of(const GameRecord& game) {
  const Score& score = game.score;
  if (game.result == GameRecord::Result::Won) return "won";
  if (game.result == GameRecord::Result::Lost) return "lost";
  const bool race = score.category.mode->ranking == Ranking::Time;
  return race && score.lines < score.category.goal ? count_with_noun(score.lines, "line")
                                                   : ranked_result_text(score);
}

class GamesScreen : public Screen {
 public:
  GamesScreen(AppContext& app, std::vector<RecentGame> games)
      : app_(app), games_(std::make_shared<std::vector<RecentGame>>(std::move(games))) {}

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) return app_.router.back();
    if (games_->empty()) return;
    list(0);
    RecentGame& game = (*games_)[menu_.selected()];
    switch (key.code) {
      case 'v': return open_saved_game(app_, game.replay_name, OpenAs::Review);
      case 'r': return open_saved_game(app_, game.replay_name, OpenAs::Race);
      case 'k': return app_.store.games.keep_permanently({games_, &game});
      default: menu_.key(key);
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const bool large = scale_for_pages(canvas.size()) == Scale::Large;
    Page page{.title = "GAMES",
              .key_hints = {escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), large ? 90 : 66)};
    if (games_->empty()) {
      page.body = wrapped_rows("Your latest games will be listed here.", page.width);
    } else {
      list(page.width);
      page.body = menu_.rows();
      page.key_hints.insert(page.key_hints.begin(),
                            {key_row("enter", "replay"), key_row("v", "review"),
                             key_row("r", "race"), key_row("k", "keep for good")});
    }
    page.draw(canvas, theme, top_, menu_.selected());
  }

 private:
  // The labels must differ for the selection to stay put, so each begins with its number.
  void list(int width) {
    const bool wide = width >= 60;
    std::vector<Menu::Item> items;
    for (const RecentGame& game : *games_) {
      Menu::Item item{
          .label = right_aligned(std::to_string(items.size() + 1), 2) + " ",
          .choose = [this, &game] { open_saved_game(app_, game.replay_name, OpenAs::Replay); }};
      if (const std::string date = date_from_file_name(game.replay_name); wide && !date.empty())
        item.label += " " + date.substr(0, 10) + " " + date.substr(11, 5) + "  ";
      if (game.record) {
        const Category& category = game.record->score.category;
        item.label += wide ? category_name(category) : std::string(category.mode->name);
        item.value = outcome_of(*game.record);
      } else {
        const Mode* mode = mode_from_file_name(game.replay_name);
        item.label +=
            mode != nullptr ? std::string(mode->name) + ", given up" : printable(game.replay_name);
      }
      item.value += game.kept_permanently ? " kept" : "     ";
      items.push_back(item);
    }
    const int selected = menu_.selected();
    menu_ = {};
    menu_.set_items(items);
    menu_.move(selected);
  }

  AppContext& app_;
  std::shared_ptr<std::vector<RecentGame>> games_;  // shared with the chore that keeps one
  Menu menu_;
  int top_ = 0;
};

}  // namespace

void open_recent_games(AppContext& app) {
  app.router.open(std::make_unique<GamesScreen>(app, app.store.games.recent()));
}

void open_saved_game(AppContext& app, const std::string& replay_name, OpenAs purpose) {
  app.store.notices.try_or_show([&] {
    Replay replay = load_replay(app.store.archive.replay_path(replay_name));
    switch (purpose) {
      case OpenAs::Replay: open_replay(app, std::move(replay)); break;
      case OpenAs::Review: open_review(app, std::move(replay)); break;
      case OpenAs::Race: open_race(app, std::make_shared<RaceOpponent>(std::move(replay))); break;
    }
  });
}

}  // namespace blocks
