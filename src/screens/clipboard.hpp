// Puts text on the player's clipboard, and finds out whether that is known to have worked.
#pragma once

#include "base/process.hpp"
#include "term.hpp"

namespace blocks {

// There are two ways to the clipboard, and a copy tries both. The terminal is sent OSC 52, which
// works over SSH, but many terminals ignore it and none replies. On a local machine the text also
// goes to a program such as pbcopy, whose exit status does say whether it worked.
class Clipboard {
 public:
  struct Result {
    // This is the noun that was passed to copy().
    std::string what;
    // A clipboard program has accepted the text.
    bool confirmed;
  };

  // `what` is a noun for messages, such as "position".
  void copy(const std::string& what, const std::string& text);
  // Returns true if the key before this one copied the same text, and no program accepted it.
  bool repeats_unconfirmed_copy(const std::string& text) const;
  void on_key_press() { ++key_presses_since_copy_; }

  // Returns the OSC 52 sequence for a text that has just been copied, or an empty string.
  std::string take_request();
  // Starts and checks the clipboard programs, without waiting. Returns each copy's result once.
  std::optional<Result> update(Micros now);
  Micros deadline() const { return next_check_; }

  // Every text is also printed on exit, so that none is lost.
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  void start_next_program(Micros now);

  std::vector<std::string> texts_;
  std::string what_;
  bool request_pending_ = false;
  bool confirmed_ = false;
  int key_presses_since_copy_ = 0;
  std::vector<Words> untried_programs_;
  std::optional<Process> program_;
  Micros program_started_ = 0;
  Micros next_check_ = kNever;
};

}  // namespace blocks
