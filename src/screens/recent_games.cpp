// The Recent games tab: the saved replays, with the latest first. The player can watch, review or
// race a game, or protect its replay from being pruned. For an imported game, they can say which
// player they are, or remove it.
#include "base/encoding.hpp"
#include "screens/dialog.hpp"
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

// Returns text such as "versus bob", or "ann v bob" for a match between other people.
std::string imported_game_title(const RecentGame& game, const Category& category) {
  const std::vector<std::string>& players = game.imported_players;
  const std::string mode(category.mode->name);
  if (players.size() > 1) return (game.own ? mode + " " : players.front() + " v ") + players.back();
  const std::string goal = category.goal > 0 ? " " + std::to_string(category.goal) : "";
  return mode + goal + (game.own ? "" : " by " + players.front());
}

// A game that has no record was abandoned, so only its file name says what it was.
std::string recent_game_name(const RecentGame& game, bool wide) {
  if (game.record) {
    const Category& category = game.record->score.category;
    if (game.imported())
      return imported_game_title(game, category) +
             (wide ? " · " + source_name({category.source}) : "");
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

bool has_named_players(const RecentGame& game) {
  return game.imported() && !game.imported_players.front().empty();
}

// An answer that has an action changes the statistics too, so Records is then opened afresh.
void ask_about_import(AppContext& app, const std::string& title, std::vector<Menu::Item> answers) {
  for (Menu::Item& answer : answers) {
    answer.on_choose = [&app, act = answer.on_choose] {
      if (!act) {
        app.router.back();
        return;
      }
      act();
      open_recent_games(app, Place::ReplaceCurrent);
    };
  }
  open_dialog(
      app,
      {.title = centred_row(title, Tone::Accent), .text = {{}}, .menu = Menu(std::move(answers))});
}

void ask_which_player(AppContext& app, const std::vector<std::string>& players) {
  const auto change = [&app](const ImportLibrary::Edit& edit) {
    return [&app, edit] { app.store.imports.change(edit); };
  };
  std::vector<Menu::Item> answers;
  answers.reserve(players.size() + 1);
  for (const std::string& name : players)
    answers.push_back({name, change([name](Imports& imports) { imports.claim_name(name); })});
  answers.push_back({players.size() > 1 ? "Neither" : "Someone else",
                     change([players](Imports& imports) { imports.disown_names(players); })});
  ask_about_import(app, "WHO ARE YOU?", std::move(answers));
}

void ask_to_remove(AppContext& app, const std::string& replay_name) {
  ask_about_import(app, "REMOVE IT?",
                   {{"Keep the game"}, {"Remove it from Records", [&app, replay_name] {
                                          app.store.imports.remove(replay_name);
                                        }}});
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
      case 'k':
        if (!game.imported()) app_.store.games.keep_permanently({games_, &game});
        break;
      case 'd':
        if (game.imported()) ask_to_remove(app_, game.replay_name);
        break;
      case 'n':
        if (has_named_players(game)) ask_which_player(app_, game.imported_players);
        break;
      default: menu_.handle_key(key);
    }
  }

  Rect draw(Canvas& canvas, const Theme& theme, Page page, const Category* /*category*/) override {
    constexpr int kMinWideWidth = 66;
    if (games_->empty()) {
      page.body = wrapped_rows(
          "Play a game, or drop a TETR.IO or Jstris replay on the title screen, and it appears "
          "here.",
          page.width);
    } else {
      rebuild_menu(page.width >= kMinWideWidth);
      page.body = menu_.rows();
      for (std::size_t i = 0; i < games_->size(); ++i) {
        if (is_personal_best((*games_)[i])) page.body[i].second_tone = kBestTone;
      }
      const RecentGame& game = (*games_)[menu_.selected()];
      add_key_hints(page, {key_row("enter", "replay"), key_row("v", "review")});
      if (!game.imported()) add_key_hints(page, {key_row("r", "race"), key_row("k", "keep")});
      if (has_named_players(game)) add_key_hints(page, {key_row("n", "your name")});
      if (game.imported()) add_key_hints(page, {key_row("d", "remove")});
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
      std::string value = game.record && game.own ? recent_game_result(*game.record) : "";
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
