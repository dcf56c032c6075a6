#include "store/settings_store.hpp"

#include <pwd.h>
#include <unistd.h>

namespace blocks {

SettingsStore::SettingsStore(std::string path, IoQueue& io_queue, Notices& notices)
    : file_(std::move(path), io_queue) {
  notices.try_or_log([&] { file_.load(); });
  for (const std::string& problem : read_config(file_.get().text, settings_))
    notices.log_error(file_.path() + ":" + problem);
}

void SettingsStore::change(const Settings& changed,
                           const std::function<bool(const Setting&)>& always_save) {
  for (const Setting& setting : setting_table()) {
    const bool picked = always_save != nullptr && always_save(setting);
    if (!picked && setting.get(changed) == setting.get(settings_)) continue;
    file_.change([&setting, changed](ConfigText& config) {
      config.text = with_setting(config.text, setting, changed).value_or(config.text);
    });
  }
  change_for_this_run(changed);
}

void SettingsStore::change_for_this_run(const Settings& changed) {
  settings_ = changed;
  ++revision_;
}

std::string player_name(const Settings& settings) {
  if (!settings.name.empty()) return settings.name;
  std::string login = environment("USER");
  if (login.empty()) login = environment("LOGNAME");
  if (login.empty()) {
    const passwd* user = getpwuid(getuid());
    login = user != nullptr ? user->pw_name : "";
  }
  if (login.empty()) return "player";
  return usable_name(login);
}

}  // namespace blocks
