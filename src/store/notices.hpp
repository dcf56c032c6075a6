// Messages for the player, which are shown one at a time on a line of the screen.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "term.hpp"

namespace blocks {

struct Notice {
  std::string text;
  // The detail follows the text, if the window has room for them.
  std::string detail{};
  bool is_error = true;
};

// Every error is also printed when the program ends, since the player may have missed it.
class Notices {
 public:
  // Reports a problem in background work. It is queued behind the others, and is shown only once.
  void log_error(const std::string& message);
  // A full disk fails many files at once, so only the first FileError of each cause is logged.
  void log_error(const Error& error);

  // These two reply to a key, so they are shown at once and every time.
  void show_error(const std::string& message);
  void show_info(const std::string& message, const std::string& detail = "");

  // These two run `work`, and turn an Error from it into a notice. They return true on success.
  template <typename Work>
  bool try_or_log(Work work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      log_error(error);
      return false;
    }
  }
  template <typename Work>
  bool try_or_show(Work work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      show_error(error.what());
      return false;
    }
  }

  // Returns the notice to draw, or null. Its time on the screen starts at mark_shown().
  const Notice* current() const { return waiting_.empty() ? nullptr : &waiting_.front(); }
  void mark_shown(Micros now);
  // Removes the current notice and returns true, if it has been on the screen for long enough.
  bool expire(Micros now);

  // Removes every notice that is not an error.
  void dismiss_info();

  const std::vector<std::string>& errors() const { return errors_; }

 private:
  bool remember_error(const std::string& message);
  void show_now(const Notice& notice);

  std::vector<std::string> errors_;
  std::vector<int> logged_errnos_;
  std::vector<Notice> waiting_;
  Micros shown_since_ = kNever;
};

}  // namespace blocks
