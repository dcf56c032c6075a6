// LiveMatch and its players, tested without a screen.
#include <doctest/doctest.h>

#include <fcntl.h>
#include <unistd.h>

#include "tests/support/boards.hpp"
#include "tests/support/pty.hpp"

namespace blocks {
namespace {

// This player hard drops a piece for each byte that arrives in a pipe.
class PipePlayer : public Player {
 public:
  explicit PipePlayer(int pipe) : pipe_(pipe) { fcntl(pipe, F_SETFL, O_NONBLOCK); }
  std::optional<Watch> watch() const override { return Watch{pipe_}; }
  void play(const SideControls& controls) override {
    for (char byte = 0; read(pipe_, &byte, 1) == 1;) controls.press(HardDrop, Stroke::Press);
  }

 private:
  int pipe_;
};

struct CountingObserver : MatchObserver {
  void on_action(int side, Action /*action*/) override { ++presses[side]; }
  void on_event(int side, const Event& event) override {
    if (event.as<Locked>() != nullptr) ++locks[side];
  }
  std::array<int, 2> presses{};
  std::array<int, 2> locks{};
};

// The body runs in a child process on a pty. A nonzero exit status says which step failed.
TEST_CASE("a player's descriptor wakes the loop, and its keys are recorded") {
  Pty pty([] {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return 1;
    LiveMatch live(make_setup({}));
    live.set_player(0, std::make_unique<PipePlayer>(ends[0]));
    live.start(0);
    std::vector<Watch> watches;
    live.add_watches(watches);
    Terminal terminal(false);
    const Micros soon = clock_now() + 5 * kMillisecond;
    terminal.wait(soon, watches);
    if (clock_now() < soon) return 2;
    terminal.wait(kNever, std::array{Watch{ends[1], Watch::For::Writing}});
    if (write(ends[1], "xx", 2) != 2) return 3;
    terminal.wait(kNever, watches);
    live.update(0);
    return live.replay().inputs.size() == 2 ? 0 : 4;
  });
  CHECK(pty.wait_for_exit() == 0);
}

TEST_CASE("real-time and headless play give the same match, and an observer misses nothing") {
  const Setup setup = make_setup({{"mode", "versus"}, {"player", "7"}, {"opponent", "3"}});
  LiveMatch headless(setup);
  headless.run_headless(100'000);
  LiveMatch watched(setup);
  CountingObserver observer;
  watched.set_observer(&observer);
  watched.start(0);
  for (int wakes = 0; watched.running() && wakes < 100'000; ++wakes)
    watched.update(watched.deadline());
  CHECK(watched.replay_with_result().result == headless.replay_with_result().result);
  CHECK(watched.match().round() > 0);
  CHECK(observer.presses[0] + observer.presses[1] == std::ssize(watched.replay().inputs));
  CHECK(observer.locks ==
        std::array{watched.match().total(0).pieces, watched.match().total(1).pieces});
  CHECK(watched.match().setup().name_of(0) == "BOT 7");
  CHECK(watched.match().setup().name_of(1) == "BOT 3");
}

}  // namespace
}  // namespace blocks
