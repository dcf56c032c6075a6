// A fake network with its own clock, for testing online play without sockets. It can delay and
// split data at random, and cut connections. There is also a player that mashes keys.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "online/guest_session.hpp"
#include "online/host_session.hpp"

namespace blocks {

class FakeNetwork {
 public:
  explicit FakeNetwork(std::uint64_t seed = 1) : random(seed) {}

  // Opens a connection, and returns the client's end. The host's end is added to `unaccepted`.
  StreamPtr connect(int client = 0);
  // Returns a host on this network, whose join code is "CODE".
  std::unique_ptr<Host> host();
  std::unique_ptr<Guest> guest(const std::string& code = "CODE", bool watching = false);

  // After a Closing cut both ends see the connection close. After a Silent cut they see nothing.
  enum class Cut { Closing, Silent };
  // Cuts every connection that has been opened so far, and drops the data in transit.
  void cut(Cut how);
  // Cuts only the connections of one client. The first that guest() made has the number 1.
  void cut_client(int number, Cut how);
  // Holds up the data in transit, and all data that is written later, until `length` has passed.
  void stall(Ms length) { stalled_until = now + length * kMillisecond; }

  Micros now = 100 * kSecond;
  Random random;
  // Each write arrives after `delay` and a random extra time of up to `jitter`.
  Ms delay = 0;
  Ms jitter = 0;
  // Reads and writes sometimes transfer only part of the bytes.
  bool splits = false;
  // New connections are refused.
  bool down = false;
  Micros stalled_until = 0;
  // These two are indexed by a client's number. They give it more delay, and refuse its
  // connections.
  std::map<int, Ms> extra_delay;
  std::set<int> unreachable;

  // One direction of a connection.
  struct Pipe {
    struct Packet {
      Micros arrival;
      std::string bytes;
    };
    std::deque<Packet> in_transit;
    int client = 0;
    std::size_t bytes_written = 0;
    bool closed = false;
    bool silent = false;
  };
  // Each connection adds two pipes: first towards the host, and then towards the client.
  std::vector<std::shared_ptr<Pipe>> pipes;
  // These are the host's ends of the connections that no host has accepted yet.
  std::deque<StreamPtr> unaccepted;

 private:
  int guest_count_ = 0;
};

// Opens each round by dropping the setup's queue of I pieces down the right wall, and then presses
// random keys until it tops out. The time between keys is random, up to `max_interval`.
class Masher : public Player {
 public:
  Masher(std::uint64_t seed, Ms max_interval) : random_(seed), max_interval_(max_interval) {}
  void play(const SideControls& controls) override;
  Ms next_action_time() const override { return due_; }

 private:
  Random random_;
  Ms max_interval_;
  Ms due_ = 0;
  std::size_t keys_this_round_ = 0;
  int round_ = 0;
};

// Returns a versus setup that starts with two I pieces and a tall stack, so rounds are short.
Setup quick_match(int rounds);

// Returns a league setup in which five quads charge a surge, and the sixth I releases it.
Setup surge_match(int rounds);

}  // namespace blocks
