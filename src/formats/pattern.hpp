// Many queues at once, in solution-finder's notation. The parts may be joined by commas:
//
//   T        that piece            [SZO]    one of those         *      any one
//   [SZO]p2  two, in any order     [^TI]p3  three of the rest    *p4    four from one bag
//   [SZO]!   all, in any order     *!       a whole bag
#pragma once

#include <string_view>
#include <vector>

#include "engine.hpp"

namespace blocks {

class Pattern {
 public:
  static bool is_one(std::string_view text);  // and not just a queue
  explicit Pattern(std::string_view text);    // an Error names what is wrong

  int length() const;

  // How many different beginnings of that length it has, up to kCountless; and each, by number.
  static constexpr std::int64_t kCountless = 1'000'000'000'000'000;
  std::int64_t count(int length) const;
  std::vector<Shape> queue(std::int64_t number, int length) const;

  std::vector<Shape> deal(Random& random) const;

 private:
  struct Part {
    std::vector<Shape> shapes;
    int taken = 1;
  };
  template <typename Pick>
  std::vector<Shape> picked(int length, Pick pick) const;

  std::vector<Part> parts_;
};

}  // namespace blocks
