// The list of saved replays, with the latest first. The player can watch, review or race a game, or
// protect its replay from being pruned.
#include "base/encoding.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

std::string recent_game_result(const GameRecord& game) {
  const Score& score = game.score;
  if (game.result == GameRecord::Result::Won) return "won";
  if (game.result == GameRecord::Result::Lost) return "lost";
  const bool missed_goal =
      score.category.mode->ranking == Ranking::Time && score.lines < score.category.goal;
  return missed_goal ? count_with_noun(score.lines, "line") : ranked_result_text(score);
}

// A game that has no record was abandoned, so only its file name says what it was.
std::string recent_game_name(const RecentGame& game, bool wide) {
  if (game.record) {
    const Category& category = game.record->score.category;
    return wide ? category_name(category) : std::string(category.mode->name);
  }
  const Mode* mode = mode_from_file_name(game.replay_name);
  return mode != nullptr ? std::string(mode->name) + ", given up" : printable(game.replay_name);
}

// Returns a column such as " 2026-12-25 05:03  ", or nothing if the file name has no date.
std::string recent_game_date(const RecentGame& game) {
  constexpr std::size_t kHourAndMinuteLength = 5;
  const std::string timestamp = date_from_file_name(game.replay_name);
  if (timestamp.empty()) return "";
  return " " + timestamp.substr(0, kIsoDateLength) + " " +
         timestamp.substr(kIsoDateLength + 1, kHourAndMinuteLength) + "  ";
}

class RecentGamesScreen : public Screen {
 public:
  RecentGamesScreen(AppContext& app, std::vector<RecentGame> games)
      : app_(app), games_(std::make_shared<std::vector<RecentGame>>(std::move(games))) {
    rebuild_menu(/*wide=*/false);
  }

  void on_key(const Keystroke& key) override {
    if (key.code == keys::kEscape) app_.router.back();
    if (games_->empty()) return;
    RecentGame& game = (*games_)[menu_.selected()];
    switch (key.code) {
      case 'v': open_saved_game(app_, game.replay_name, OpenAs::Review); break;
      case 'r': open_saved_game(app_, game.replay_name, OpenAs::Race); break;
      case 'k': app_.store.games.keep_permanently({games_, &game}); break;
      default: menu_.handle_key(key);
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kNormalWidth = 66;
    constexpr int kLargeWidth = 90;
    constexpr int kMinWideWidth = 60;
    const bool large = scale_for_pages(canvas.size()) == Scale::Large;
    Page page{.title = "GAMES",
              .width = Page::fit_width(canvas.size(), large ? kLargeWidth : kNormalWidth)};
    if (games_->empty()) {
      page.body = wrapped_rows("Your latest games will be listed here.", page.width);
    } else {
      rebuild_menu(page.width >= kMinWideWidth);
      page.body = menu_.rows();
      page.key_hints = {key_row("enter", "replay"), key_row("v", "review"), key_row("r", "race"),
                        key_row("k", "keep for good")};
    }
    page.key_hints.push_back(escape_key_row("back"));
    page.draw(canvas, theme, scroll_, menu_.selected());
  }

 private:
  // A wide list also shows each game's date and its full category.
  void rebuild_menu(bool wide) {
    std::vector<Menu::Item> items;
    for (const RecentGame& game : *games_) {
      std::string label = right_aligned(std::to_string(items.size() + 1), 2) + " ";
      if (wide) label += recent_game_date(game);
      label += recent_game_name(game, wide);
      std::string value = game.record ? recent_game_result(*game.record) : "";
      value += game.kept_permanently ? " kept" : "     ";
      items.push_back({label,
                       [this, &game] { open_saved_game(app_, game.replay_name, OpenAs::Replay); },
                       value});
    }
    menu_.set_items(items);
  }

  AppContext& app_;
  // The list is shared with the queued write of keep_permanently(), which may outlive this screen.
  std::shared_ptr<std::vector<RecentGame>> games_;
  Menu menu_;
  int scroll_ = 0;
};

}  // namespace

void open_recent_games(AppContext& app) {
  app.router.open(std::make_unique<RecentGamesScreen>(app, app.store.games.recent()));
}

void open_saved_game(AppContext& app, const std::string& replay_name, OpenAs purpose) {
  app.store.notices.try_or_show([&] {
    Replay replay = app.store.games.load_from_own_side(app.store.archive.replay_path(replay_name));
    switch (purpose) {
      case OpenAs::Replay: open_replay(app, std::move(replay)); break;
      case OpenAs::Review: open_review(app, std::move(replay)); break;
      case OpenAs::Race: open_race(app, std::make_shared<RaceOpponent>(std::move(replay))); break;
    }
  });
}

}  // namespace blocks
