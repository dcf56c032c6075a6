// What a screen sees of the files. Each keeper holds its value in memory, where a change takes
// effect at once, and leaves the file to a chore. A change holds for this run even if that fails.
#pragma once

#include <functional>

#include "formats/fields.hpp"
#include "store/io_queue.hpp"
#include "store/scores.hpp"
#include "store/settings.hpp"

namespace blocks {

class SettingsStore {
 public:
  SettingsStore(std::string path, IoQueue& io_queue, Notices& notices);  // reads the file

  const Settings& get() const { return settings_; }
  const std::string& path() const { return path_; }
  int revision() const { return revision_; }  // grows with each change

  void change(const Settings& changed);  // and saves those that differ
  void change_for_this_run(const Settings& changed);

 private:
  std::string path_;
  IoQueue& io_queue_;
  Settings settings_;
  int revision_ = 0;
};

class ScoreStore {
 public:
  using Edit = std::function<void(Scores&)>;  // which must do no harm if it is done twice

  ScoreStore(std::string path, IoQueue& io_queue, Notices& notices)
      : file_(std::move(path)), io_queue_(io_queue), notices_(notices) {}

  const Scores& get() const { return scores_; }  // empty until they are loaded

  void load();     // now
  void refresh();  // in a chore, for what other copies of the game have added
  void change(const Edit& edit, const std::function<void()>& once_saved = {});

 private:
  ScoreFile file_;
  IoQueue& io_queue_;
  Notices& notices_;
  Scores scores_;
};

// The title screen's last choice of game.
class ChoiceKeeper {
 public:
  ChoiceKeeper(std::string path, IoQueue& io_queue) : path_(std::move(path)), io_queue_(io_queue) {}

  const Fields& get() const { return choice_; }  // valid for make_setup()

  void load();  // now, unless it has been
  void change(const Fields& choice);

 private:
  std::string path_;
  IoQueue& io_queue_;
  Fields choice_;
  bool loaded_ = false;
};

}  // namespace blocks
