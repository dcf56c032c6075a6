// The scores, and the two files that they are saved in.
#pragma once

#include "profile/scores.hpp"
#include "store/notices.hpp"
#include "store/stored_file.hpp"

namespace blocks {

// Games on a seed that the player chose are saved in a second file, because release 1 would rank
// them with the ordinary games. This class presents both files as one set of scores.
class ScoreStore {
 public:
  using OnSaved = std::function<void()>;

  ScoreStore(const std::string& path, IoQueue& io_queue, Notices& notices);

  // The scores are empty until they have been loaded.
  const Scores& get() const { return all_scores_; }

  // Reads the files now, which also picks up what other copies of the game have added.
  void load();
  void load_after_frame();

  void add(const Score& score, const OnSaved& on_saved);
  void add_match(int bot_level, bool won, const std::string& replay_name, const OnSaved& on_saved);
  void rename_player(const std::string& replay_name, const std::string& player);

 private:
  void combine_files();

  IoQueue& io_queue_;
  Notices& notices_;
  StoredFile<Scores> main_file_;
  StoredFile<Scores> seeded_file_;
  Scores all_scores_;
};

}  // namespace blocks
