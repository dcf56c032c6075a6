// The tips that the player has been shown, so that each is shown only once.
#pragma once

#include <string>
#include <vector>

namespace blocks {

class ShownTips {
 public:
  static constexpr std::size_t kMaxFileBytes = 1 << 20;

  static ShownTips parse(std::string_view text);
  std::string format() const;

  bool has(std::string_view name) const;
  void add(std::string_view name);

 private:
  std::vector<std::string> names_;
};

}  // namespace blocks
