// The Habits page names the player's habits over the latest games of one category, and starts the
// drill for each.
#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "screens/menu.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

// Returns the replay names of a category's latest games, the latest first. There are fewer of them
// if the games are so long that a HabitTally could not hold them all.
std::vector<std::string> latest_replay_names(const std::vector<GameRecord>& history,
                                             const Category& category) {
  constexpr std::size_t kMaxGames = 10;
  std::vector<std::string> names;
  std::size_t pieces = 0;
  for (auto game = history.rbegin(); game != history.rend() && names.size() < kMaxGames; ++game) {
    if (game->score.category != category) continue;
    pieces += game->score.pieces;
    if (pieces > HabitTally::kMaxPieces && !names.empty()) break;
    names.push_back(game->score.replay_name);
  }
  return names;
}

class HabitsScreen : public Screen {
 public:
  HabitsScreen(AppContext& app, Category category, std::vector<std::string> replay_names)
      : app_(app), category_(std::move(category)), replay_names_(std::move(replay_names)) {}

  void on_key(const Keystroke& key) override { handle_menu_screen_key(key, menu_, app_.router); }

  void draw(Canvas& canvas, const Theme& theme) override {
    constexpr int kPreferredWidth = 52;
    Page page{.title = "HABITS",
              .header = {centred_row(category_name(category_), Tone::Strong)},
              .key_hints = {escape_key_row("back")},
              .width = Page::fit_width(canvas.size(), kPreferredWidth)};
    const bool roomy = Page::has_room_for_frame(canvas.size());
    if (roomy) page.header.emplace_back();
    if (habits_.empty()) {
      page.body = wrapped_rows(status_text(), page.width);
      for (TextRow& row : page.body) row.align = TextRow::Align::Centred;
    } else {
      page.header.push_back(stat_row("  Over " + games_text(), "COST", Tone::Dim));
      page.body = menu_.rows();
      page.footer = explanation(page.width, roomy);
      page.key_hints.insert(page.key_hints.begin(),
                            {key_row("enter", "drill"), key_row("↑ ↓", "choose")});
    }
    page.draw(canvas, theme, scroll_, menu_.selected());
  }

  Progress think() override {
    if (done_) return Progress::Idle;
    if (playback_ && !playback_->at_end()) {
      read_pieces();
      return Progress::Busy;
    }
    if (games_opened_ < replay_names_.size()) {
      open_next_game();
    } else {
      list_habits();
    }
    return Progress::Changed;
  }

 private:
  // The history outlives the replays, so a missing file is no error.
  void open_next_game() {
    playback_.reset();
    const std::string& name = replay_names_[games_opened_];
    ++games_opened_;
    app_.store.notices.try_or_show([&] {
      const std::string path = app_.store.archive.replay_path(name);
      if (!is_regular_file(path)) return;
      replay_ = app_.store.games.load_from_own_side(path);
      playback_.emplace(replay_);
      if (!tally_) tally_.emplace(replay_.setup);
    });
  }

  void read_pieces() {
    constexpr int kPiecesPerSlice = 20;
    for (int i = 0; i < kPiecesPerSlice && playback_ && tally_; ++i) {
      if (const auto played = next_played_piece(*playback_, replay_))
        tally_->add(summary_of(*played));
    }
  }

  void list_habits() {
    done_ = true;
    if (tally_) habits_ = tally_->habits();
    std::vector<Menu::Item> items;
    items.reserve(habits_.size());
    for (const Habit& habit : habits_)
      items.push_back({habit.name, [this, &habit] { open_habit_drill(app_, habit); }, habit.cost});
    menu_.set_items(items);
  }

  int game_count() const { return tally_ ? tally_->games() : 0; }
  std::string games_text() const { return count_with_noun(game_count(), "recent game"); }

  std::string status_text() const {
    if (!done_) {
      return "Reading game " + std::to_string(std::max<std::size_t>(games_opened_, 1)) + " of " +
             std::to_string(replay_names_.size());
    }
    if (game_count() == 0) return "These games have no replays to read.";
    return "No habit stands out in " + games_text() + ".";
  }

  // The rows are as many as the longest reason needs, so the page keeps its size.
  TextRows explanation(int width, bool roomy) const {
    const auto reason_rows = [&](const Habit& habit) {
      return wrapped_rows(habit.reason + ".", width, Tone::Text);
    };
    const Habit& selected = habits_[menu_.selected()];
    TextRows rows = reason_rows(selected);
    if (roomy) {
      for (const Habit& habit : habits_)
        rows.resize(std::max(rows.size(), reason_rows(habit).size()));
      rows.emplace_back();
      rows.push_back(
          {"DRILL  ", Tone::Dim, std::string(find_drill(selected.drill)->title), Tone::Accent});
    }
    rows.insert(rows.begin(), TextRow{});
    return rows;
  }

  AppContext& app_;
  Category category_;
  std::vector<std::string> replay_names_;
  std::size_t games_opened_ = 0;
  // The playback points into the replay, which is the game that is being read.
  Replay replay_{};
  std::optional<Playback> playback_;
  std::optional<HabitTally> tally_;
  bool done_ = false;
  std::vector<Habit> habits_;
  Menu menu_;
  int scroll_ = 0;
};

}  // namespace

void open_habits(AppContext& app, const Category& category) {
  app.store.notices.try_or_show([&] {
    const std::vector<GameRecord> history = app.store.history.load(app.scores());
    app.router.open(
        std::make_unique<HabitsScreen>(app, category, latest_replay_names(history, category)));
  });
}

}  // namespace blocks
