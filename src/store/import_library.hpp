// Adds other games' replays to the history. A game becomes one of our replays, in a folder of its
// own, and then a record in the imports file. If the program is killed between the two, importing
// the game again completes it.
#pragma once

#include "store/archive.hpp"
#include "store/imports.hpp"
#include "store/notices.hpp"
#include "store/stored_file.hpp"

namespace blocks {

class ImportLibrary {
 public:
  using Edit = StoredFile<Imports>::Edit;

  ImportLibrary(std::string path, const Archive& archive, IoQueue& io_queue, Notices& notices)
      : file_(std::move(path), io_queue), archive_(archive), notices_(notices) {}

  // Reads the file, and logs any failure.
  const Imports& load();
  // Reads the file, and throws an Error if that fails.
  void load_or_throw() { file_.load(); }
  const Imports& get() const { return file_.get(); }
  void change(const Edit& edit) { file_.change(edit); }

  struct Added {
    std::string replay_name;
    // This is false if the game was in the history already.
    bool is_new = false;
  };
  // Saves the replay at once, and leaves its record to the IoQueue. The file must have been loaded.
  // Throws an Error if the game is not from another game's replay, or cannot be saved.
  Added add(const LoadedGame& game);
  // Removes a game's record, and then our copy of its replay.
  void remove(const std::string& replay_name);

 private:
  StoredFile<Imports> file_;
  const Archive& archive_;
  Notices& notices_;
};

}  // namespace blocks
