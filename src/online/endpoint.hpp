// One end's way to the other: a host's door, or a guest's dialling.
#pragma once

#include "online/reliable_channel.hpp"

namespace blocks {

constexpr std::size_t kMaxCodeLength = 32;
std::string fresh_code(std::size_t length = 6);
std::string checked_code(std::string_view typed);  // in capitals; throws an Error

class Endpoint {
 public:
  Endpoint() = default;
  virtual ~Endpoint() = default;
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;

  // Makes and mends connections. Throws an Error if there can be none.
  virtual void work(Micros now) = 0;
  virtual ReliableChannel* partner() = 0;  // null while there is none
  virtual void hang_up() = 0;              // on the partner, without waiting

  virtual Micros deadline() const = 0;
  virtual void add_watches(std::vector<Watch>& watches) const = 0;
};

}  // namespace blocks
