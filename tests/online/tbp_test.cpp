// The Tetris Bot Protocol in both directions, and the JSON that carries it.
#include <doctest/doctest.h>

#include <sys/stat.h>
#include <csignal>

#include "cli/bots.hpp"
#include "formats/playback.hpp"
#include "tbp/server.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

TEST_CASE("JSON is read strictly, and within limits") {
  const json::Value value =
      json::parse(R"( {"a": [-3, 2.0, 1e5], "\u00e9\ud83d\ude00": "\"\n", "b": true} )");
  CHECK((value["a"].array()[0].whole(-9, 9) == -3 && value["a"].array()[1].whole(0, 9) == 2));
  CHECK((value["é😀"].text() == "\"\n" && value["b"].boolean() && value["c"]["d"].null()));
  CHECK_THROWS_WITH(value["b"].text(), "'b' is not a string");
  for (const char* text : {"", "[1,]", "[,1]", "{\"a\" 1}", "01", "1.", R"("\x")", R"("\u12")",
                           "\"a", "\"\t\"", "{} x", "nul"})
    CHECK_THROWS_AS(json::parse(text), Error);
  CHECK_THROWS_WITH(json::parse(std::string(100'000, '[')), "the JSON is over 16 deep");
  CHECK_THROWS_WITH(json::parse(std::string(200'000, ' ')), "the JSON is over 128 KiB long");
}

TEST_CASE("a piece is named by its centre, around which its cells turn") {
  const std::array<std::array<Point, 3>, kShapes> facing_north = {{{{{-1, 0}, {1, 0}, {2, 0}}},
                                                                   {{{1, 0}, {0, 1}, {1, 1}}},
                                                                   {{{-1, 0}, {1, 0}, {0, 1}}},
                                                                   {{{-1, 0}, {0, 1}, {1, 1}}},
                                                                   {{{1, 0}, {0, 1}, {-1, 1}}},
                                                                   {{{-1, 0}, {1, 0}, {-1, 1}}},
                                                                   {{{-1, 0}, {1, 0}, {1, 1}}}}};
  for (int shape = 0; shape < kShapes; ++shape) {
    std::array<Point, 3> others = facing_north[shape];
    for (const char* way : {"north", "east", "south", "west"}) {
      const std::string text =
          joined({R"({"location": {"type": ")", kShapeLetters.substr(shape, 1),
                  R"(", "orientation": ")", way, R"(", "x": 4, "y": 7}, "spin": "mini"})"},
                 "");
      const Placement placement = tbp::read_move(json::parse(text));
      CHECK(tbp::move_json(placement) == text);
      const auto points = cells(rules_named("guideline"), placement.piece);
      for (Point& p : others) {
        CHECK_MESSAGE(
            std::count(points.begin(), points.end(), Point{4 + p.x, kRows - 8 - p.y}) == 1, text);
        p = {p.y, -p.x};
      }
    }
  }
}

// Our own bot, behind a stream that can be made to misbehave. It notes all that it is told.
struct Arena {
  struct Pipe : Stream {
    explicit Pipe(Arena& owner) : arena(owner), unread(owner.bot.info()) {}
    std::size_t write(std::string_view line) override {
      if (line.empty()) return 0;
      arena.told.push_back(json::parse(line));
      const std::string answer = arena.bot.hear(line);
      unread += contains(answer, "suggestion") && arena.instead ? *arena.instead : answer;
      return line.size();
    }
    std::string read() override {
      if (unread == "crash") fail("it closed");
      return unread == "crash"   ? ""
             : unread == "flood" ? std::string(4096, '\n')
                                 : std::exchange(unread, "");
    }
    Arena& arena;
    std::string unread;
  };

  explicit Arena(const char* player = "6", Ms pace = 400)
      : live(make_setup(
            {{"mode", "versus"}, {"player", player}, {"opponent", "outside"}, {"seed", "4"}})) {
    live.seat(1, std::make_unique<TbpPlayer>(std::make_unique<Pipe>(*this),
                                             TbpBotOptions{"", pace, 50}, [this] { return now; }));
    live.start(now);
  }
  void pass(Ms time) {
    for (Ms passed = 0; passed < time; passed += 10) {
      live.update(now += 10 * kMillisecond);
      while (live.think()) continue;
    }
  }
  int times_told(std::string_view type) const {
    return static_cast<int>(std::count_if(told.begin(), told.end(), [&](const json::Value& one) {
      return one["type"].text() == type;
    }));
  }

  tbp::Server bot{6};
  std::vector<json::Value> told;
  std::optional<std::string> instead;  // of each suggestion
  Micros now = 0;
  LiveMatch live;
};

TEST_CASE(
    "an outside bot plays at its pace, hears of garbage by a new start, and leaves a replay") {
  Arena arena("7");
  arena.pass(41'200);
  const Match& match = arena.live.match();
  REQUIRE(match.round() == 0);
  CHECK(match.total(1).pieces == match.time() / 400);
  CHECK(match.total(1).attack > 25);
  CHECK((arena.times_told("start") > 3 && arena.times_told("play") > 60));
  CHECK(arena.times_told("stop") == arena.times_told("start") - 1);
  CHECK(match.setup().name_of(1) == "blocks 6");
  const Replay read = parse_replay(format_replay(arena.live.replay_with_result()));
  CHECK((read.setup.has_tbp_bot() && Playback(read).verify().empty()));

  // Each piece that it hears of is one that the bag was said to hold.
  std::string bag;
  for (const json::Value& one : arena.told) {
    if (one["type"].text() == "start") bag.clear();
    for (const json::Value& letter : one["randomizer"]["bag_state"].items) bag += letter.text();
    if (one["type"].text() != "new_piece") continue;
    if (bag.empty()) bag = kShapeLetters;
    REQUIRE(std::erase(bag, one["piece"].text()[0]) == 1);
  }
}

TEST_CASE("an outside bot is stopped for a pause, at any moment, and plays on after it") {
  Arena arena;
  arena.pass(1500);
  for (int pause = 0; pause < 45; ++pause) {
    arena.pass(10 * pause);
    arena.live.stop();
    CHECK(arena.times_told("stop") == arena.times_told("start"));
    arena.pass(3000);
    arena.live.start(arena.now);
  }
  CHECK((arena.live.forfeit_reason().empty() && arena.live.match().total(1).pieces > 20));
}

TEST_CASE("an outside bot that misbehaves forfeits, with the reason") {
  const std::string moves = R"({"type": "suggestion", "moves": [)";
  const std::vector<std::array<std::string, 2>> cases = {
      {"crash", "crashed"},
      {"", "no answer in 2 s"},
      {"flood", "floods"},
      {"Thinking\x1b[2J\n", "'Thinking?[2J' is not JSON"},
      {moves + "]}\n", "suggests no move"},
      {moves + "{}]}\n", "is not a string"},
      {moves +
           R"({"location": {"type": "T", "orientation": "north", "x": -5, "y": 9}, "spin": "none"}]})"
           "\n",
       "illegal move"},
      {R"({"type": "error", "reason": "unsupported_rules"})"
       "\n",
       "refuses to play: 'unsupported_rules'"}};
  for (const auto& one : cases) {
    for (const char* player : {"6", "human"}) {
      Arena arena(player);
      arena.pass(2000);
      arena.instead = one[0];
      arena.pass(3000);
      INFO(one[0], ": ", arena.live.forfeit_reason());
      CHECK((arena.live.forfeit_reason().starts_with("blocks 6 forfeits: ") &&
             contains(arena.live.forfeit_reason(), one[1])));
      const Replay read = parse_replay(format_replay(arena.live.replay_with_result()));
      Playback playback(read);
      CHECK((playback.verify().empty() && playback.match().wins(0) == 2));
    }
  }
}

TEST_CASE("a slow outside bot holds up a bot's clock, but never a person's") {
  for (const std::string player : {"6", "human"}) {
    Arena arena(player.c_str());
    arena.instead = "";
    arena.pass(2700);
    CHECK(arena.live.match().time() == (player == "human" ? 1500 : 50));
  }
}

TEST_CASE_FIXTURE(Scratch, "`blocks tbp` answers a front end, and passes over what it cannot use") {
  const Ran ran =
      run("(echo rubbish; echo; cat tests/golden/from-front-end.tbp; echo '{\"type\": \"rules\"}') "
          "| ./blocks tbp");
  const Words lines = split(trimmed(ran.out), '\n');
  REQUIRE((ran.status == 0 && lines.size() == 4));
  CHECK(json::parse(lines[0])["name"].text() == "blocks");
  CHECK(lines[1] == R"({"type": "ready"})");
  const Shape next = tbp::read_move(json::parse(lines[3])["moves"].array().at(0)).piece.shape;
  CHECK((next == Shape::T || next == Shape::O));
  CHECK(ran.errors == "blocks: 'rubbish' is not JSON\n");
}

TEST_CASE("a tally's margin of error is Wilson's") {
  const auto of = [](const Tally& tally) {
    return std::array{tally.share().low, tally.share().middle, tally.share().high};
  };
  CHECK(of({70, 30, 0}) == std::array{605, 700, 781});
  CHECK(of({10, 0, 0}) == std::array{723, 1000, 1000});
  CHECK(of({0, 0, 2})[1] == 500);
}

TEST_CASE_FIXTURE(Scratch, "a command's bot is seated without a terminal, and tallied") {
  const std::string games =
      "./blocks bot --rounds 1 --seed 1 --games 2 --player 1 --opponent-think 1 --json "
      "--opponent-command ";
  CHECK(contains(run(games + "'./blocks tbp --player 7'").out,
                 R"("tally": {"won": 0, "lost": 2, "drawn": 0,)"));
  const Ran missing = run(games + "./no-such-bot");
  CHECK((contains(missing.out, R"("won": 2,)") && contains(missing.errors, "no-such-bot")));
  for (const char* rules : {"--rules modern", "--rules retro", "--level 9"}) {
    const Ran refused = run(games + "true " + rules);
    CHECK((refused.status == 2 && contains(refused.errors, "cannot express")));
  }
}

TEST_CASE_FIXTURE(Scratch, "a bot that heeds no stop is frozen for a pause") {
  Pty pty(
      "./blocks versus --opponent-command 'while :; do printf x >>\"$HOME/thoughts\"; sleep 0.01; "
      "done'");
  const auto thinks = [&] {
    const std::size_t before = read("thoughts").size();
    pty.read_for(150 * kMillisecond);
    return read("thoughts").size() > before;
  };
  REQUIRE(pty.until(thinks));
  pty.send("p");
  REQUIRE(pty.shows("PAUSED"));
  pty.read_for(50 * kMillisecond);
  CHECK(!thinks());
  pty.send("p");
  CHECK(pty.until(thinks));
}

TEST_CASE_FIXTURE(Scratch,
                  "a bot that hangs does not outlive the game, and no file starts it again") {
  mkfifo(path("line").c_str(), 0600);
  Pty listener("sh -c 'cat \"$HOME/line\"; echo gone'");
  Pty pty(
      "./blocks versus --opponent-command 'trap \"\" HUP; echo x >>\"$HOME/runs\"; (echo up; sleep "
      "99) "
      ">\"$HOME/line\"'");
  REQUIRE(listener.shows("up"));
  REQUIRE(pty.until([&] {
    pty.send(" ");
    pty.read_for(200 * kMillisecond);
    return !files(kUnfinished).empty() && contains(read(files(kUnfinished)[0]), ":drop");
  }));
  SUBCASE("quit") { pty.send("q"); }
  SUBCASE("killed") { pty.signal(SIGKILL); }
  SUBCASE("killed in a pause") {
    pty.send("p");
    REQUIRE(pty.shows("PAUSED"));
    pty.signal(SIGKILL);
  }
  CHECK(pty.finish() != Pty::kStillRunning);
  CHECK(listener.shows("gone"));
  CHECK(!contains(read(files(kUnfinished).at(0)), "sleep"));
  CHECK(Rig("resume").shows("Bot 10 stands in"));
  CHECK(read("runs") == "x\n");
}

}  // namespace
}  // namespace blocks
