// What every screen shares: the settings, the files, the terminal's abilities and the time.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "audio/speaker.hpp"
#include "input/keyboard.hpp"
#include "store/archive.hpp"
#include "store/config.hpp"
#include "view/theme.hpp"

namespace blocks {

class Screen;
using ScreenPtr = std::unique_ptr<Screen>;

// Messages for the player. Each is shown once, and printed again when the terminal is given back.
class Notices {
 public:
  void post(const std::string& message);
  void post(const Error& error);  // one for each cause: a full disk fails many files at once

  std::string_view current() const;
  void shown(Micros now);   // the current one has been drawn
  bool expire(Micros now);  // true if it has been up long enough; nothing wakes just for this
  const std::vector<std::string>& all() const { return messages_; }

 private:
  std::vector<std::string> messages_;
  std::vector<int> causes_;
  std::size_t next_ = 0;
  Micros since_ = kNever;
};

struct Context {
  Context(const Folders& where, Display display);
  ~Context();

  Folders folders;
  ConfigFile config;
  ScoreFile score_file;
  Archive archive;
  Settings settings;
  Scores scores;
  std::optional<std::uint64_t> fixed_seed;  // from the command line

  Display detected;
  Keyboard keyboard;
  Speaker speaker;
  Notices notices;
  Micros now = 0;
  bool redraw = true;  // keys, deadlines and jobs set it; a screen's work() may too

  // Asked for by a screen, and done by the App once the screen's call has returned.
  enum class Route { Stay, Push, Replace, Pop, Reset };
  Route route = Route::Stay;
  ScreenPtr opening;
  void go(Route how, ScreenPtr screen);  // Reset replaces all screens, by default with the title
  void back() { route = Route::Pop; }

  // Slow things wait here until the frame is out. A job's Error becomes a notice.
  std::deque<std::function<void()>> jobs;
  void later(std::function<void()> job) { jobs.push_back(std::move(job)); }
  bool attempt(const std::function<void()>& job);

  void change_settings(const Settings& changed);  // and saves those that differ
  void change_scores(const std::function<void(Scores&)>& edit);
  void load_scores();

  const Theme& theme(const Rules& rules = rule_sets().front());
  void restyle() { theme_.reset(); }  // after a change to the display
  bool releases() const {
    return keyboard.releases() && settings.keyboard != KeyboardChoice::Presses;
  }
  std::string input_kind() const;
  void sound(Sound sound);
  Setup seeded(Setup setup) const;

  KeyCode menu_key(const Key& key) const;  // the player's own movement keys work as arrows

 private:
  std::optional<Theme> theme_;
  const Rules* themed_ = nullptr;
};

std::uint64_t random_seed();

}  // namespace blocks
