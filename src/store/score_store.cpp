#include "store/score_store.hpp"

namespace blocks {

ScoreStore::ScoreStore(const std::string& path, IoQueue& io_queue, Notices& notices)
    : io_queue_(io_queue),
      notices_(notices),
      main_file_(path, io_queue, [this] { combine_files(); }),
      seeded_file_(path.empty() ? "" : path + "-seeded", io_queue, [this] { combine_files(); }) {}

void ScoreStore::load() {
  main_file_.load();
  seeded_file_.load();
}

void ScoreStore::load_after_frame() {
  io_queue_.add([this] { load(); });
}

// Only the file that a score is in says that it is seeded, so the score itself is stored unmarked.
void ScoreStore::add(const Score& score, const OnSaved& on_saved) {
  StoredFile<Scores>& file = score.category.seeded ? seeded_file_ : main_file_;
  Score stored = score;
  stored.category.seeded = false;
  file.change([stored](Scores& scores) { scores.add(stored); }, on_saved);
}

void ScoreStore::add_match(int bot_level, bool won, const std::string& replay_name,
                           const OnSaved& on_saved) {
  main_file_.change([=](Scores& scores) { scores.add_match(bot_level, won, replay_name); },
                    on_saved);
}

void ScoreStore::rename_player(const std::string& replay_name, const std::string& player) {
  for (StoredFile<Scores>* file : {&main_file_, &seeded_file_})
    file->change([=](Scores& scores) { scores.rename_player(replay_name, player); });
}

void ScoreStore::combine_files() {
  all_scores_ = main_file_.get();
  all_scores_.add_as_seeded(seeded_file_.get());
  for (const StoredFile<Scores>* file : {&main_file_, &seeded_file_}) {
    const int line = file->get().damaged_line();
    if (line == 0) continue;
    notices_.log_error(file->path() + ":" + std::to_string(line) +
                       ": this line is damaged, so it is ignored");
  }
}

}  // namespace blocks
