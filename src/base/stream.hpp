// Bytes to and from another program. Nothing here blocks, but finish(). The tests make one up.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "term.hpp"

namespace blocks {

class Stream {
 public:
  Stream() = default;
  virtual ~Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  virtual std::size_t write(std::string_view bytes) = 0;  // how many it took
  virtual std::string read() = 0;                         // some of what has come
  virtual void watch(std::vector<Watch>& /*watches*/, Watch::For /*readiness*/) const {}
  virtual void finish(Micros /*within*/) {}  // gives what was written so long to get there
  virtual void freeze(bool /*frozen*/) {}    // the program, if it is one that was started here

  const std::string& failure() const { return failure_; }  // empty until it has closed

 protected:
  void fail(std::string why) { failure_ = std::move(why); }

 private:
  std::string failure_;
};

using StreamPtr = std::unique_ptr<Stream>;

// Where a host's callers come in.
class Door {
 public:
  Door() = default;
  virtual ~Door() = default;
  Door(const Door&) = delete;
  Door& operator=(const Door&) = delete;

  virtual StreamPtr accept() = 0;  // null if nobody is there
  virtual void watch(std::vector<Watch>& /*watches*/) const {}
};

}  // namespace blocks
