// The game that was last chosen on the title screen, which is offered again on the next run.
#pragma once

#include "formats/fields.hpp"

namespace blocks {

struct LastSetup {
  static constexpr std::size_t kMaxFileBytes = 1 << 20;

  // The fields are always valid for make_setup().
  Fields fields;
  // A file from a newer version is stored whole here, and is written back unchanged.
  std::string newer_text{};

  // The choice is only a convenience, so a damaged file gives the defaults and no error.
  static LastSetup parse(std::string_view text);
  std::string format() const;
};

}  // namespace blocks
