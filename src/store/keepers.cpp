#include "store/keepers.hpp"

#include <utility>

#include "store/choice.hpp"
#include "store/config.hpp"

namespace blocks {

SettingsStore::SettingsStore(std::string path, IoQueue& io_queue, Notices& notices)
    : path_(std::move(path)), io_queue_(io_queue) {
  for (const std::string& problem : ConfigFile(path_).load(settings_)) notices.log_error(problem);
}

void SettingsStore::change(const Settings& changed) {
  for (const Setting& row : setting_table()) {
    if (row.get(changed) == row.get(settings_)) continue;
    io_queue_.add([this, &row] { ConfigFile(path_).save(row, settings_); });
  }
  change_for_this_run(changed);
}

void SettingsStore::change_for_this_run(const Settings& changed) {
  settings_ = changed;
  ++revision_;
}

void ScoreStore::load() {
  scores_ = file_.load();
  notices_.log_error(file_.problem_in(scores_));
}

void ScoreStore::refresh() {
  io_queue_.add([this] { load(); });
}

// The edit is made again in the chore, since one before it may have loaded the file anew.
void ScoreStore::change(const Edit& edit, const std::function<void()>& once_saved) {
  edit(scores_);
  io_queue_.add([this, edit, once_saved] {
    edit(scores_);
    scores_ = file_.change(edit);
    notices_.log_error(file_.problem_in(scores_));
    if (once_saved) once_saved();
  });
}

void ChoiceKeeper::load() {
  if (!std::exchange(loaded_, true)) choice_ = load_choice(path_);
}

void ChoiceKeeper::change(const Fields& choice) {
  choice_ = choice;
  io_queue_.add([this] { save_choice(path_, choice_); });
}

}  // namespace blocks
