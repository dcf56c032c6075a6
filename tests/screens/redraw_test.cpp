// MatchView and the Renderer both skip whatever has not changed since the last frame. These tests
// check that the skipping never shows: after every key and every tick, the terminal must look
// exactly as it would after a full repaint.
#include <doctest/doctest.h>

#include <algorithm>

#include "screens/screens.hpp"
#include "tests/support/network.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

// These windows give half scale, normal scale, normal scale with the status line over the floor of
// the well, and large scale. Each is wide enough for two wells at that scale.
constexpr std::array<Size, 4> kWindowSizes = {{{44, 13}, {80, 24}, {80, 23}, {172, 46}}};

constexpr const char* kMoveKeys = "adadxzv,.sfc ";

// One copy of the program with a HOME of its own. It can host an online match on a fake network.
class ProgramCopy {
 public:
  ProgramCopy(const std::string& arguments, Size size)
      : rig_(arguments, size, {ColorDepth::TrueColor}) {}

  Rig& rig() { return rig_; }

  // Sets the clock, lets the online opponent act if there is one, and then delivers the input.
  void step(Micros time, std::string_view input) {
    rig_.console.time = time;
    network_.now = time;
    if (opponent_) opponent_->update(time);
    rig_.send(input);
  }

  // Starts a match against a guest who presses random keys. This bypasses the lobby screen, which
  // would open real sockets.
  void start_online_match() {
    AppContext& app = rig_.context();
    app.online = std::make_shared<HostSession>(network_.host(), quick_match(5), [] { return 1; });
    app.online->on_start = [&app](LiveMatch& live) {
      live.set_player(0, app.keyboard_player(KeySet::Solo, *live.match().setup().rules));
    };
    opponent_.emplace(network_.guest(), PlayerSetup{.name = "Guest"});
    opponent_->on_start = [](LiveMatch& live) {
      live.set_player(0, std::make_unique<Masher>(1, 300));
    };
    for (int i = 0; i < 100 && !app.online->match(); ++i) {
      app.online->set_ready(true);
      opponent_->set_ready(true);
      step(rig_.console.time + 10 * kMillisecond, "");
    }
    REQUIRE(app.online->match() != nullptr);
    open_online_match(app);
  }

 private:
  ScratchHome home_;
  FakeNetwork network_;
  std::optional<GuestSession> opponent_;
  Rig rig_;
};

// Gives two copies of the program the same input at the same times, and compares their terminals
// after each step. One copy is made to repaint everything before each comparison. The other copy
// is never made to, so any error in its incremental frames stays on its screen.
class RedrawComparison {
 public:
  RedrawComparison(const std::string& arguments, Size size)
      : size_(size), incremental_(arguments, size), repainted_(arguments, size) {}

  void send(std::string_view input) { step(now(), input); }

  // Advances the clock, and compares the terminals at every deadline on the way.
  void wait(Ms time) {
    const Micros end = now() + time * kMillisecond;
    while (now() < end) step(std::clamp(rig().console.last_deadline, now() + 1, end), "");
  }

  void tap(const std::vector<std::string>& keys) {
    for (const std::string& key : keys) {
      send(key);
      // This is long enough for a lone ESC to be taken as the Escape key.
      wait(120);
    }
  }

  // Makes the same change to both copies, and then compares them.
  void change_both(const std::function<void(ProgramCopy&)>& change) {
    change(incremental_);
    change(repainted_);
    send("");
  }

  Screen::Traits top_screen() { return rig().context().router.top().traits(); }
  // Returns whether the keys go to a screen that draws through a MatchView.
  bool shows_match() { return top_screen().clears_canvas_itself; }
  Rig& rig() { return incremental_.rig(); }

 private:
  Micros now() { return rig().console.time; }

  void step(Micros time, std::string_view input) {
    incremental_.step(time, input);
    repainted_.step(time, input);
    repainted_.rig().resize(size_);
    INFO("at ", time / kMillisecond, " ms, after the input '", std::string(input), "'");
    REQUIRE(same_cells(rig().canvas(), repainted_.rig().canvas()));
  }

  Size size_;
  ProgramCopy incremental_;
  ProgramCopy repainted_;
};

// ---- Things that draw over a match, or change how all of it looks ----

void open_and_close_help(RedrawComparison& game) {
  game.tap({"?"});
  REQUIRE(game.top_screen().is_help);
  game.tap({kEscapeKey});
  // Opening the help pauses a game.
  if (!game.top_screen().playing) game.tap({"p"});
}

// The pause is a dialog in a game, and only stops the clock in a replay.
void pause_and_resume(RedrawComparison& game) { game.tap({"p", "p"}); }

void show_and_remove_notice(RedrawComparison& game) {
  game.change_both(
      [](ProgramCopy& copy) { copy.rig().store.notices.show_info("A notice 日本語"); });
  REQUIRE(game.rig().shows("A notice"));
  game.wait(70);
  // Expiring the notice early saves comparing several seconds of frames.
  game.change_both([](ProgramCopy& copy) {
    copy.rig().store.notices.expire(copy.rig().console.time + 60 * kSecond);
  });
  REQUIRE_FALSE(game.rig().shows("A notice"));
}

void change_theme(RedrawComparison& game) {
  game.change_both([](ProgramCopy& copy) {
    Settings settings = copy.rig().settings();
    settings.theme = ThemeChoice::Colorblind;
    copy.rig().store.settings.change_for_this_run(settings);
  });
}

// This is the terminal's report that its background is white.
void change_background(RedrawComparison& game) { game.send("\x1b]11;rgb:ffff/ffff/ffff\a"); }

// ---- Random play ----

// `keys` has one character for each key, and a key that is listed twice is twice as likely.
void press_random_keys(RedrawComparison& game, std::string_view keys, int count, Random& random) {
  // The test would prove little if a dialog or another screen were taking the keys.
  REQUIRE(game.shows_match());
  for (int i = 0; i < count; ++i) {
    game.send(keys.substr(random.below(static_cast<int>(keys.size())), 1));
    game.wait(random.below(70));
  }
}

// Has each interruption happen once, in a random order, with random keys before and after each.
void play_with_interruptions(RedrawComparison& game, std::string_view keys, Random& random) {
  constexpr int kKeysBetweenInterruptions = 5;
  std::vector<void (*)(RedrawComparison&)> interruptions = {open_and_close_help, pause_and_resume,
                                                            show_and_remove_notice, change_theme,
                                                            change_background};
  press_random_keys(game, keys, kKeysBetweenInterruptions, random);
  while (!interruptions.empty()) {
    const auto next = interruptions.begin() + random.below(static_cast<int>(interruptions.size()));
    (*next)(game);
    interruptions.erase(next);
    press_random_keys(game, keys, kKeysBetweenInterruptions, random);
  }
}

struct RedrawScenario {
  std::string arguments;
  // These keys are pressed first, to reach the screen or to set off effects such as a line clear.
  std::vector<std::string> opening;
  std::string random_keys;
  bool has_countdown = false;
};

// Each kind of screen has at least two scenarios in a row, so that it is tried in every window.
std::vector<RedrawScenario> redraw_scenarios() {
  const std::string moves = kMoveKeys;
  // A hard drop clears a line from these boards, which are 10 and 12 wide.
  const std::string single = " --seed 1 --queue II --board ###....###/###....###";
  const std::string wide_single = " --seed 1 --queue II --board ####....####/####....####";
  const std::string quad = " --seed 1 --queue IO --board " + tower("#########.", 5).notation();
  const std::string high_stack = " --seed 1 --board " + tower(".###########", 17).notation();
  return {
      {"marathon" + wide_single, {" ", " ", "r", "n"}, moves + "h"},
      {"marathon --rules classic" + wide_single, {" "}, moves},
      {"marathon --rules retro" + single, {" "}, moves},
      {"marathon --rules arcade" + single, {" ", " "}, moves},
      {"zen --rules arcade" + single, {" ", "u", " "}, moves},
      {"sprint" + quad, {"x. "}, moves, true},
      {"ultra --seed 1", {}, moves, true},
      {"dig --seed 1 --arr 0", {}, moves, true},
      {"rise --seed 1", {}, moves, true},
      {"zen --seed 1 --trainer on", {"ad "}, moves + "hun"},
      {"zen" + high_stack, {" ", " ", " ", " ", "u", "u"}, moves + "uu"},
      {"versus --opponent 4" + quad, {"x. "}, moves + "h", true},
      {"versus --opponent human" + quad, {"wx ", kUpKey, kEnterKey}, "adwsx \r", true},
      {"race tests/golden/guideline2-sprint.replay", {}, moves, true},
      {"race tests/golden/guideline2-ultra.replay", {}, moves, true},
      {"drill tki --seed 1", {}, moves + "hur\t"},
      {"drill finesse --seed 1", {}, moves + "r"},
      // The key 'o' opens the sandbox.
      {"zen --rules guideline" + single, {"o", " "}, moves + "hunr"},
      {"zen --seed 1", {"o"}, moves + "hunr"},
      {"replay tests/golden/arcade2-marathon.replay", {"3"}, " ,.2468"},
      {"replay tests/golden/guideline2-versus.replay", {"5"}, " ,.2468"},
      {"watch sprint --seed 1 --player 4", {"+"}, "+- ", true},
      {"watch versus --seed 1 --player 4 --opponent 3", {"+"}, "+- ", true},
  };
}

TEST_CASE("every frame of every match screen is the same as a full repaint") {
  Random random(1);
  // To save time each scenario gets two of the four windows, and the next gets the other two.
  std::size_t run_count = 0;
  for (const RedrawScenario& scenario : redraw_scenarios()) {
    for (int i = 0; i < 2; ++i) {
      const Size size = kWindowSizes[run_count % kWindowSizes.size()];
      ++run_count;
      INFO(scenario.arguments, " at ", size.columns, "x", size.rows);
      RedrawComparison game(scenario.arguments, size);
      if (scenario.has_countdown) game.wait(Match::kCountdown);
      game.tap(scenario.opening);
      play_with_interruptions(game, scenario.random_keys, random);
    }
  }
}

TEST_CASE("every frame of an online match is the same as a full repaint") {
  Random random(2);
  for (const Size size : kWindowSizes) {
    INFO("at ", size.columns, "x", size.rows);
    RedrawComparison game("", size);
    game.change_both([](ProgramCopy& copy) { copy.start_online_match(); });
    game.wait(2 * Match::kCountdown);
    game.tap({"x. "});
    // Keys do nothing in the count-in after a pause, so most of the play comes first.
    press_random_keys(game, kMoveKeys, 40, random);
    play_with_interruptions(game, kMoveKeys, random);
  }
}

TEST_CASE("the windows of the redraw tests cover every scale") {
  for (const int sides : {1, 2}) {
    const auto layout = [&](int window) {
      return lay_out(kWindowSizes.at(window), rules_named("guideline"), sides);
    };
    CHECK(layout(0).scale == Scale::Half);
    CHECK(layout(1).scale == Scale::Normal);
    CHECK(layout(2).status_covers_floor());
    CHECK(layout(3).scale == Scale::Large);
  }
}

}  // namespace
}  // namespace blocks
