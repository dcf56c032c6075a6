// Tests of the Tetris Bot Protocol in both directions, and of the JSON parser that it uses.
#include <doctest/doctest.h>

#include <sys/stat.h>
#include <sys/wait.h>
#include <csignal>

#include "base/process.hpp"
#include "cli/commands.hpp"
#include "formats/playback.hpp"
#include "tbp/server.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

TEST_CASE("JSON is read strictly, and within limits") {
  const json::Value value =
      json::parse(R"( {"a": [-3, 2.0, 1e5], "\u00e9\ud83d\ude00": "\"\n", "b": true} )");
  CHECK(value["a"].array()[0].integer(-9, 9) == -3);
  CHECK(value["a"].array()[1].integer(0, 9) == 2);
  CHECK_THROWS_AS(value["a"].array()[0].integer(-9, -4), Error);
  CHECK(value["é😀"].text() == "\"\n");
  CHECK(value["b"].boolean());
  CHECK(value["c"]["d"].is_null());
  CHECK_THROWS_WITH(value["b"].text(), "'b' is not a string");
  for (const char* text : {"", "[1,]", "[,1]", "{\"a\" 1}", "01", "1.", R"("\x")", R"("\u12")",
                           "\"a", "\"\t\"", "{} x", "nul"})
    CHECK_THROWS_AS(json::parse(text), Error);
  CHECK_THROWS_WITH(json::parse(std::string(100'000, '[')), "the JSON is nested over 16 deep");
  CHECK_THROWS_WITH(json::parse(std::string(200'000, ' ')), "the JSON is over 128 KiB long");
}

TEST_CASE("a piece is located by its centre, around which its cells rotate") {
  const std::array<std::array<Point, 3>, kShapes> facing_north = {{{{{-1, 0}, {1, 0}, {2, 0}}},
                                                                   {{{1, 0}, {0, 1}, {1, 1}}},
                                                                   {{{-1, 0}, {1, 0}, {0, 1}}},
                                                                   {{{-1, 0}, {0, 1}, {1, 1}}},
                                                                   {{{1, 0}, {0, 1}, {-1, 1}}},
                                                                   {{{-1, 0}, {1, 0}, {-1, 1}}},
                                                                   {{{-1, 0}, {1, 0}, {1, 1}}}}};
  for (int shape = 0; shape < kShapes; ++shape) {
    std::array<Point, 3> offsets = facing_north[shape];
    for (const char* orientation : {"north", "east", "south", "west"}) {
      const std::string text =
          joined({R"({"location": {"type": ")", kShapeLetters.substr(shape, 1),
                  R"(", "orientation": ")", orientation, R"(", "x": 4, "y": 7}, "spin": "mini"})"},
                 "");
      const Placement placement = tbp::parse_move(json::parse(text));
      CHECK(tbp::move_json(placement) == text);
      const auto points = cells(rules_named("guideline"), placement.piece);
      for (Point& p : offsets) {
        CHECK_MESSAGE(
            std::count(points.begin(), points.end(), Point{4 + p.x, kRows - 8 - p.y}) == 1, text);
        p = {p.y, -p.x};
      }
    }
  }
}

// A match against a TbpPlayer. The external bot is really the built-in bot, behind a stream that
// records every message to it and can be made to misbehave.
struct BotMatch {
  struct BotStream : Stream {
    explicit BotStream(BotMatch& owner) : bot_match(owner), unread(owner.bot.info()) {}
    std::size_t write(std::string_view line) override {
      if (line.empty()) return 0;
      bot_match.received.push_back(json::parse(line));
      const std::string answer = bot_match.bot.handle_line(line);
      unread += contains(answer, "suggestion") && bot_match.fake_suggestion
                    ? *bot_match.fake_suggestion
                    : answer;
      return line.size();
    }
    std::string read() override {
      if (unread == "crash") {
        fail("it closed");
        return "";
      }
      if (unread == "flood") return flood;
      return std::exchange(unread, "");
    }
    BotMatch& bot_match;
    std::string unread;
    std::string flood = std::string(4096, '\n');
  };

  explicit BotMatch(const char* player = "6", Fields fields = {})
      : live(make_setup(with_seats(std::move(fields), player))) {
    seat_bot(std::make_unique<BotStream>(*this));
    live.start(now);
  }
  static Fields with_seats(Fields fields, const char* player) {
    fields.insert({{"mode", "versus"}, {"player", player}, {"opponent", "outside"}, {"seed", "4"}});
    return fields;
  }
  void seat_bot(StreamPtr stream) {
    const TbpBotOptions options{.command = "my-bot", .pace = 400, .think_time = 50};
    live.set_player(
        1, std::make_unique<TbpPlayer>(std::move(stream), options, [this] { return now; }));
  }
  void run_for(Ms time) {
    for (Ms passed = 0; passed < time; passed += 10) {
      now += 10 * kMillisecond;
      live.update(now);
      while (live.think()) continue;
    }
  }
  int count_received(std::string_view type) const {
    return static_cast<int>(
        std::count_if(received.begin(), received.end(),
                      [&](const json::Value& message) { return message["type"].text() == type; }));
  }

  tbp::Server bot{6};
  std::vector<json::Value> received;
  // This text replaces each suggestion. The values "crash" and "flood" simulate those faults.
  std::optional<std::string> fake_suggestion;
  Micros now = 0;
  LiveMatch live;
};

TEST_CASE(
    "an external bot plays at its pace, is restarted after garbage, and leaves a valid replay") {
  BotMatch bot_match("7");
  bot_match.run_for(41'200);
  const Match& match = bot_match.live.match();
  REQUIRE(match.round() == 0);
  CHECK(match.total(1).pieces == match.time() / 400);
  CHECK(match.total(1).attack > 25);
  CHECK(bot_match.count_received("start") > 3);
  CHECK(bot_match.count_received("play") > 60);
  CHECK(bot_match.count_received("stop") == bot_match.count_received("start") - 1);
  CHECK(match.setup().name_of(1) == "blocks 6");
  const Replay parsed = parse_replay(format_replay(bot_match.live.replay_with_result()));
  CHECK(parsed.setup.has_tbp_bot());
  CHECK(Playback(parsed).verify().empty());

  // Each new piece must come from the bag that the last `start` message described.
  std::string bag;
  for (const json::Value& message : bot_match.received) {
    if (message["type"].text() == "start") bag.clear();
    for (const json::Value& letter : message["randomizer"]["bag_state"].items) bag += letter.text();
    if (message["type"].text() != "new_piece") continue;
    if (bag.empty()) bag = kShapeLetters;
    REQUIRE(std::erase(bag, message["piece"].text()[0]) == 1);
  }
}

TEST_CASE("under league an external bot does not forfeit for a move that needs the kicks of SRS") {
  // Only SRS can kick an I flat under the roof.
  BotMatch bot_match("1", {{"rules", "league"},
                           {"queue", "IO"},
                           {"board", "###.#.####/....#.####/...##.####/..#...####"}});
  bot_match.fake_suggestion = R"({"type": "suggestion", "moves": [{"spin": "none", "location": )"
                              R"({"type": "I", "orientation": "north", "x": 1, "y": 2}}]})"
                              "\n";
  bot_match.run_for(1620);
  CHECK(bot_match.live.forfeit_reason().empty());
  CHECK(bot_match.live.match().total(1).pieces == 1);
}

TEST_CASE("an external bot is stopped for a pause, at any moment, and plays on after it") {
  BotMatch bot_match;
  bot_match.run_for(1500);
  for (int pause = 0; pause < 45; ++pause) {
    bot_match.run_for(10 * pause);
    bot_match.live.stop();
    CHECK(bot_match.count_received("stop") == bot_match.count_received("start"));
    bot_match.run_for(3000);
    bot_match.live.start(bot_match.now);
  }
  CHECK(bot_match.live.forfeit_reason().empty());
  CHECK(bot_match.live.match().total(1).pieces > 20);
}

TEST_CASE("an external bot that misbehaves forfeits, with the reason") {
  const std::string moves = R"({"type": "suggestion", "moves": [)";
  const std::vector<std::array<std::string, 2>> cases = {
      {"crash", "crashed"},
      {"", "no answer within 2 s"},
      {"flood", "too much output"},
      {"Thinking\x1b[2J\n", "no answer within 2 s; 'Thinking?[2J' is not JSON"},
      {moves + "]}\n", "suggests no move"},
      {moves + "{}]}\n", "is not a string"},
      {moves +
           R"({"location": {"type": "T", "orientation": "north", "x": -5, "y": 9}, "spin": "none"}]})"
           "\n",
       "illegal move"},
      {R"({"type": "error", "reason": "unsupported_rules"})"
       "\n",
       "refuses to play: 'unsupported_rules'"}};
  for (const auto& test_case : cases) {
    for (const char* player : {"6", "human"}) {
      BotMatch bot_match(player);
      bot_match.run_for(2000);
      bot_match.fake_suggestion = test_case[0];
      bot_match.run_for(3000);
      INFO(test_case[0], ": ", bot_match.live.forfeit_reason());
      CHECK(bot_match.live.forfeit_reason().starts_with("blocks 6 forfeits: "));
      CHECK(contains(bot_match.live.forfeit_reason(), test_case[1]));
      const Replay parsed = parse_replay(format_replay(bot_match.live.replay_with_result()));
      Playback playback(parsed);
      CHECK(playback.verify().empty());
      CHECK(playback.match().wins(0) == 2);
    }
  }
}

TEST_CASE("a slow external bot stops the clock against a bot, but never against a human") {
  for (const std::string player : {"6", "human"}) {
    BotMatch bot_match(player.c_str());
    bot_match.fake_suggestion = "";
    bot_match.run_for(2700);
    CHECK(bot_match.live.match().time() == (player == "human" ? 1500 : 50));
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "`blocks tbp` answers a front end, and skips lines that it cannot use") {
  const CommandResult ran =
      run("(echo rubbish; echo; cat tests/golden/from-front-end.tbp; echo '{\"type\": \"rules\"}') "
          "| ./blocks tbp");
  const Words lines = split(trimmed(ran.out), '\n');
  REQUIRE(ran.status == 0);
  REQUIRE(lines.size() == 4);
  CHECK(json::parse(lines[0])["name"].text() == "blocks");
  CHECK(lines[1] == R"({"type": "ready"})");
  const Shape next = tbp::parse_move(json::parse(lines[3])["moves"].array().at(0)).piece.shape;
  CHECK((next == Shape::T || next == Shape::O));
  CHECK(ran.errors == "blocks: 'rubbish' is not JSON\n");
}

TEST_CASE("the built-in bot plays its held piece when the queue is empty") {
  for (const int level : {1, 6, kMaxBotLevel}) {
    tbp::Server server(level);
    const auto suggested_moves = [&] {
      return json::parse(server.handle_line(R"({"type": "suggest"})"))["moves"].array();
    };
    server.handle_line(R"({"type": "start", "board": [], "queue": [], "hold": "L", "combo": 0, )"
                       R"("back_to_back": false})");
    const std::vector<json::Value> moves = suggested_moves();
    REQUIRE(!moves.empty());
    for (const json::Value& move : moves) CHECK(tbp::parse_move(move).piece.shape == Shape::L);
    server.handle_line(tbp::message("play", {{"move", tbp::move_json(tbp::parse_move(moves[0]))}}));
    CHECK(suggested_moves().empty());
  }
}

TEST_CASE("a tally's margin of error is the Wilson interval") {
  const auto interval = [](const Tally& tally) {
    return std::array{tally.win_rate().low, tally.win_rate().observed, tally.win_rate().high};
  };
  CHECK(interval({70, 30, 0}) == std::array{605, 700, 781});
  CHECK(interval({10, 0, 0}) == std::array{723, 1000, 1000});
  CHECK(interval({0, 0, 2})[1] == 500);
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "`blocks bot` plays against --opponent-command without a terminal, and prints a tally") {
  const std::string games =
      "./blocks bot --rounds 1 --seed 1 --games 2 --player 1 --opponent-think 1 --json "
      "--opponent-command ";
  CHECK(contains(run(games + "'./blocks tbp --player 7'").out,
                 R"("tally": {"won": 0, "lost": 2, "drawn": 0,)"));
  for (const char* rules : {"--rules modern", "--rules retro", "--rules nes", "--level 9"}) {
    const CommandResult refused = run(games + "true " + rules);
    CHECK(refused.status == 2);
    CHECK(contains(refused.errors, "does not support"));
  }
}

// Runs `blocks bot` against an external bot that is a shell script.
struct ScriptedBot : ScratchHome {
  CommandResult play(const std::string& script, const std::string& flags = "") const {
    write("bot", script);
    return run("./blocks bot --seed 1 --player 1 --pieces 3 --opponent-think 1 --json " + flags +
               " --opponent-command 'sh $HOME/bot'");
  }
  static void check_plays(const CommandResult& ran) {
    INFO(ran.errors);
    CHECK(ran.status == 0);
    CHECK(contains(ran.out, R"("drawn": 1, "forfeits": 0)"));
  }
};

TEST_CASE_FIXTURE(ScriptedBot, "an external bot can open its standard streams by name") {
  const CommandResult ran =
      play("echo loading >/dev/stderr && ./blocks tbp --player 1 </dev/stdin >/dev/stdout");
  check_plays(ran);
  CHECK(ran.errors == "loading\n");
}

TEST_CASE_FIXTURE(ScriptedBot, "`blocks bot` passes on all of an external bot's error output") {
  const CommandResult ran = play("yes | head -n 100000 >&2; ./blocks tbp --player 1");
  check_plays(ran);
  CHECK(ran.errors.size() == 200'000);
}

TEST_CASE_FIXTURE(ScriptedBot, "an external bot's banner lines are skipped") {
  check_plays(play("echo 'My bot 1.0'; echo 2026; ./blocks tbp --player 1"));
}

TEST_CASE_FIXTURE(ScriptedBot, "a suggested move that cannot be read is skipped") {
  check_plays(play(R"(./blocks tbp --player 1 | while read -r line; do
                        echo "$line" | sed 's/"moves": ./&{"location": 7}, null, /'
                      done)"));
}

TEST_CASE_FIXTURE(ScriptedBot, "with --queue, an external bot is told of no seven-bag") {
  check_plays(play("tee $HOME/received | ./blocks tbp --player 1", "--queue TTTTTTTTTT"));
  CHECK(contains(read("received"), R"({"type": "rules", "randomizer": "unknown"})"));
  CHECK(contains(read("received"), R"("randomizer": {"type": "unknown"})"));
  CHECK(!contains(read("received"), "seven_bag"));
}

TEST_CASE_FIXTURE(ScriptedBot, "an external bot that closes its input and exits later forfeits") {
  const CommandResult ran =
      play(R"(echo '{"type": "info"}'; read -r rules; exec <&-; echo '{"type": "ready"}')");
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, R"("forfeits": 1)"));
}

TEST_CASE_FIXTURE(ScriptedBot, "an external bot that never starts is an error in `blocks bot`") {
  const std::vector<std::array<std::string, 2>> cases = {
      {"./my-bto", "my-bto"},
      {"echo 'usage: bot FILE'", "'usage: bot FILE' is not JSON"},
      {R"(echo '{"type": "info"}')", "crashed or quit"},
      {R"(echo '{"type": "error", "reason": "unsupported_rules"}'; cat)", "unsupported_rules"}};
  for (const auto& [script, reason] : cases) {
    write("runs", "");
    const CommandResult ran = play("echo x >>$HOME/runs; " + script, "--games 3");
    CHECK(ran.status == 1);
    CHECK(ran.out.empty());
    CHECK(contains(ran.errors, "did not start"));
    CHECK(contains(ran.errors, reason));
    CHECK(read("runs") == "x\n");
    CHECK(files(".local/share/blocks/bot").empty());
  }
}

TEST_CASE("an external bot that is not ready in 10 s is an error, and the game waits for it") {
  struct SilentStream : Stream {
    std::size_t write(std::string_view bytes) override { return bytes.size(); }
    std::string read() override { return ""; }
  };
  BotMatch bot_match;
  bot_match.seat_bot(std::make_unique<SilentStream>());
  bot_match.run_for(9900);
  CHECK(bot_match.live.match().time() == 0);
  CHECK_THROWS_WITH(bot_match.run_for(200),
                    "the bot 'my-bot' did not start: it was not ready within 10 s");
  CHECK(!bot_match.live.match().over());
}

TEST_CASE_FIXTURE(ScratchHome, "an external bot that never starts ends `versus` and `watch`") {
  for (const std::string verb : {"versus", "watch"}) {
    Pty pty("./blocks " + verb + " --opponent-command ./my-bto");
    REQUIRE(pty.wait_for_exit() == 1);
    CHECK(contains(pty.output(), "the bot './my-bto' did not start"));
    CHECK(pty.terminal_restored());
    for (const char* folder : {kUnfinished, kReplays, ".local/share/blocks/bot"})
      CHECK(files(folder).empty());
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a game that is resumed with a mistyped bot can be resumed again") {
  Replay replay{make_setup({{"mode", "versus"}, {"opponent", "outside"}})};
  replay.inputs.push_back({.time = 100, .action = Action::HardDrop});
  replay.duration = 200;
  Store store(Folders::from_environment());
  const RecordingPtr recording = store.games.begin(replay);
  recording->journal.save(recording->replay);
  recording->journal.unlock();
  Pty pty("./blocks resume --opponent-command ./my-bto");
  REQUIRE(pty.wait_for_text("PAUSED"));
  pty.send("p");
  REQUIRE(pty.wait_for_exit() == 1);
  CHECK(Rig("resume").shows("Bot 10 replaces"));
}

TEST_CASE("a child process whose status was lost has not succeeded") {
  Process process(Words{"false"});
  waitpid(process.id(), nullptr, 0);
  CHECK(process.state() == Process::State::Failed);
}

// Returns the system's letter for the state of a process: 'T' if it is stopped, and 'S' if it is
// sleeping. Linux may lack `ps`, and other systems may lack /proc.
char process_state(const std::string& pid) {
  const std::string output =
      run("cut -d ' ' -f 3 /proc/" + pid + "/stat || ps -o state= -p " + pid).out;
  const std::string_view state = trimmed(output);
  return state.empty() ? '?' : state.front();
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a pause suspends the whole process group of a bot that ignores stop") {
  Pty pty("./blocks versus --opponent-command 'sleep 99 & echo $! >\"$HOME/pid\"; wait'");
  REQUIRE(pty.wait_until([&] { return read("pid").ends_with('\n'); }));
  const std::string pid(trimmed(read("pid")));
  REQUIRE(pty.wait_until([&] { return process_state(pid) == 'S'; }));
  REQUIRE(pty.wait_for_text("NEXT"));
  pty.send("p");
  REQUIRE(pty.wait_for_text("PAUSED"));
  CHECK(pty.wait_until([&] { return process_state(pid) == 'T'; }));
  pty.send("p");
  CHECK(pty.wait_until([&] { return process_state(pid) == 'S'; }));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a bot that hangs does not outlive the game, and no file starts it again") {
  mkfifo(path("line").c_str(), 0600);
  Pty listener("sh -c 'cat \"$HOME/line\"; echo gone'");
  Pty pty(
      "./blocks versus --opponent-command 'trap \"\" HUP; echo x >>\"$HOME/runs\"; (echo up; sleep "
      "99) "
      ">\"$HOME/line\"'");
  REQUIRE(listener.wait_for_text("up"));
  REQUIRE(pty.wait_until([&] {
    pty.send(" ");
    pty.read_for(200 * kMillisecond);
    return !files(kUnfinished).empty() && contains(read(files(kUnfinished)[0]), ":drop");
  }));
  SUBCASE("quit") { pty.send("q"); }
  SUBCASE("killed") { pty.signal(SIGKILL); }
  SUBCASE("killed in a pause") {
    pty.send("p");
    REQUIRE(pty.wait_for_text("PAUSED"));
    pty.signal(SIGKILL);
  }
  CHECK(pty.wait_for_exit() != Pty::kStillRunning);
  CHECK(listener.wait_for_text("gone"));
  CHECK(!contains(read(files(kUnfinished).at(0)), "sleep"));
  CHECK(Rig("resume").shows("Bot 10 replaces"));
  CHECK(read("runs") == "x\n");
}

}  // namespace
}  // namespace blocks
