// A fumen comment that gives the hold, the piece in play and the queue: "#Q=[H](C)QUEUE;more".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine.hpp"

namespace blocks {

struct Quiz {
  std::optional<Shape> held{};
  std::vector<Shape> queue{};  // from the piece in play on
  std::string rest{};          // from the ';' on

  static std::optional<Quiz> parse(std::string_view comment);  // nothing if it is no quiz
  std::string format() const;
};

// What a later page shows of a comment, once a piece has locked or none has.
std::string carried_on(const std::string& comment, std::optional<Shape> locked);

}  // namespace blocks
