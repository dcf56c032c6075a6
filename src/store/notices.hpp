// Messages for the player. Each is shown once, and printed again when the terminal is given back.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "term.hpp"

namespace blocks {

class Notices {
 public:
  void log_error(const std::string& message);
  void log_error(const Error& error);  // one for each cause: a full disk fails many files at once
  void show_error(const std::string& message);  // to a key: it shows at once, and each time
  void show_info(const std::string& news);  // likewise, but it is good, and is not printed again
  bool is_info() const { return current() == news_; }

  // Runs `work`, and turns its Error into a notice. True if there was none.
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

  std::string_view current() const;
  void shown(Micros now);   // the current one has been drawn
  bool expire(Micros now);  // true if it has been up long enough; nothing wakes just for this
  const std::vector<std::string>& all() const { return messages_; }

 private:
  std::vector<std::string> messages_;
  std::string news_;
  std::vector<int> causes_;
  std::vector<std::string> to_show_;
  Micros since_ = kNever;
};

}  // namespace blocks
