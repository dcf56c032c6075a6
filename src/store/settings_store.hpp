// The settings in force, and the config file that they are saved in.
#pragma once

#include <functional>

#include "store/config.hpp"
#include "store/notices.hpp"
#include "store/stored_file.hpp"

namespace blocks {

class SettingsStore {
 public:
  // Reads the config file, and logs each problem in it.
  SettingsStore(std::string path, IoQueue& io_queue, Notices& notices);

  const Settings& get() const { return settings_; }
  const std::string& path() const { return file_.path(); }

  // The revision grows with each change, so that other code can detect changes.
  int revision() const { return revision_; }

  // Puts `changed` in force, and saves each setting that differs from before. It also saves those
  // that `always_save` picks, whose values in force may have come from flags.
  void change(const Settings& changed,
              const std::function<bool(const Setting&)>& always_save = nullptr);
  void change_for_this_run(const Settings& changed);

 private:
  StoredFile<ConfigText> file_;
  Settings settings_;
  int revision_ = 0;
};

// Returns the name in the settings, or the login name if none is set.
std::string player_name(const Settings& settings);

}  // namespace blocks
