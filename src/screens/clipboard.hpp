// What the player has copied. A terminal may ignore the request to put it on the clipboard, and
// never says so, which is why it is all printed on the way out as well.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/encoding.hpp"

namespace blocks {

class Clipboard {
 public:
  void put(const std::string& text) {
    std::erase(all_, text);
    all_.push_back(text);
    unsent_ = true;
  }

  std::string take_request() {  // OSC 52, or nothing
    return std::exchange(unsent_, false) ? "\x1b]52;c;" + base64(all_.back()) + "\a" : "";
  }
  const std::vector<std::string>& all() const { return all_; }

 private:
  std::vector<std::string> all_;
  bool unsent_ = false;
};

}  // namespace blocks
