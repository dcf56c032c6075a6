// The Recent games tab: the saved replays, with the latest first. The player can watch, review or
// race a game, or protect its replay from being pruned.
#include "base/encoding.hpp"
#include "screens/menu.hpp"
#include "screens/records.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

std::string recent_game_result(const GameRecord& game) {
  const Score& score = game.score;
  if (game.result == GameRecord::Result::Won) return "won";
  if (game.result == GameRecord::Result::Lost) return "lost";
  if (game.match) return game.match->won ? "won" : "lost";
  // Earlier releases recorded the winner only of a ranked match against a bot.
  if (score.category.mode->versus()) return "played";
  const bool missed_goal =
      score.category.mode->ranking == Ranking::Time && score.lines < score.category.goal;
  if (!missed_goal) return ranked_result_text(score);
  // In dig, the goal counts only the rows of garbage among the lines.
  if (score.category.mode->garbage == Garbage::Dig) return count_with_noun(score.lines, "line");
  return std::to_string(score.lines) + " of " + count_with_noun(score.category.goal, "line");
}

// A game that has no record was abandoned, so only its file name says what it was.
std::string recent_game_name(const RecentGame& game, bool wide) {
  if (game.record) {
    const Category& category = game.record->score.category;
    return wide ? category_name(category) : std::string(category.mode->name);
  }
  const Mode* mode = mode_from_file_name(game.replay_name);
  return mode != nullptr ? std::string(mode->name) + ", unfinished" : printable(game.replay_name);
}

// Returns a column such as " 2026-12-25 05:03  ", or nothing if the file name has no date.
std::string recent_game_date(const RecentGame& game) {
  constexpr std::size_t kHourAndMinuteLength = 5;
  const std::string timestamp = date_from_file_name(game.replay_name);
  if (timestamp.empty()) return "";
  return " " + timestamp.substr(0, kIsoDateLength) + " " +
         timestamp.substr(kIsoDateLength + 1, kHourAndMinuteLength) + "  ";
}

class RecentGamesTab : public RecordsTab {
 public:
  RecentGamesTab(AppContext& app, std::vector<RecentGame> games)
      : app_(app), games_(std::make_shared<std::vector<RecentGame>>(std::move(games))) {
    rebuild_menu(/*wide=*/false);
  }

  bool shows_one_category() const override { return false; }

  void on_key(const Keystroke& key, const Category* /*category*/) override {
    if (games_->empty()) return;
    RecentGame& game = (*games_)[menu_.selected()];
    switch (key.code) {
      case 'v': open_saved_game(app_, game.replay_name, OpenAs::Review); break;
      case 'r': open_saved_game(app_, game.replay_name, OpenAs::Race); break;
      case 'k': app_.store.games.keep_permanently({games_, &game}); break;
      default: menu_.handle_key(key);
    }
  }

  Rect draw(Canvas& canvas, const Theme& theme, Page page, const Category* /*category*/) override {
    constexpr int kMinWideWidth = 66;
    if (games_->empty()) {
      page.body = wrapped_rows("Play a game, and its replay appears here.", page.width);
    } else {
      rebuild_menu(page.width >= kMinWideWidth);
      page.body = menu_.rows();
      for (std::size_t i = 0; i < games_->size(); ++i) {
        if (is_personal_best((*games_)[i])) page.body[i].second_tone = kBestTone;
      }
      add_key_hints(page, {key_row("enter", "replay"), key_row("v", "review"), key_row("r", "race"),
                           key_row("k", "keep")});
    }
    return page.draw(canvas, theme, scroll_, menu_.selected());
  }

 private:
  bool is_personal_best(const RecentGame& game) const {
    const Score* best = game.record ? app_.scores().best(game.record->score.category) : nullptr;
    return best != nullptr && best->replay_name == game.record->score.replay_name;
  }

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

RecordsTabPtr make_recent_games_tab(AppContext& app) {
  return std::make_unique<RecentGamesTab>(app, app.store.games.recent());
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
