// What the screens show, and how they move, on a made-up clock.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/rig.hpp"
#include "view/charts.hpp"
#include "view/scene.hpp"

namespace blocks {
namespace {

const Display kTrueColor{ColorDepth::TrueColor};
const std::string kOneShort = "marathon --rules guideline --legend off --board ";

// The lowest rows of a guideline well as they are shown: '#' settled, '*' flashing, 'o' falling,
// 'x' dead, '~' glowing, and '.' for anything else.
BoardRows shown_rows(const Rig& rig, int count, int sides = 1, int side = 0) {
  const Rules& rules = rules_named("guideline");
  const Theme theme(kTrueColor, Settings(), rules);
  const Rect well = lay_out(rig.canvas().size(), rules, sides).sides[side].well;
  BoardRows rows = tower("..........", count);
  for (int i = 0; i < count * 10; ++i) {
    const Style style =
        rig.canvas().at(well.x + 1 + i % 10 * 2, well.y + kRows - count + i / 10).style;
    for (const auto& [layer, mark] : {std::pair{Layer::Locked, '#'},
                                      {Layer::Flash, '*'},
                                      {Layer::Falling, 'o'},
                                      {Layer::Dead, 'x'},
                                      {Layer::Glow, '~'}}) {
      for (int look = kShades; look < (kGarbage + 1) * kShades; ++look) {
        char& cell = rows[i / 10][i % 10];
        if (cell == '.' && theme.paint(layer, look / kShades, look % kShades).style == style)
          cell = mark;
      }
    }
  }
  return rows;
}

int count_shown(const Rig& rig, char mark) {
  const std::string all = shown_rows(rig, kRows).notation();
  return static_cast<int>(std::count(all.begin(), all.end(), mark));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a cleared row stays where it was, parts, and only then do the rest fall") {
  Rig rig(kOneShort + "##......../###....### --queue IO", {}, kTrueColor);
  rig.send(" ");
  CHECK(shown_rows(rig, 1) == BoardRows{"**********"});
  CHECK(shown_rows(rig, 2)[0].starts_with("##"));
  rig.wait(140);
  CHECK(shown_rows(rig, 1) == BoardRows{"#*~~~~~~*#"});
  rig.wait(140);
  CHECK(shown_rows(rig, 2) == BoardRows{"..........", "##........"});
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a hard drop leaves a trail and a flash, and effects = off has neither") {
  for (const bool effects : {true, false}) {
    Rig rig(kOneShort + "#......... --queue OT --ghost off --effects " + (effects ? "on" : "off"),
            {}, kTrueColor);
    rig.send(" ");
    CHECK(shown_rows(rig, 3) == (effects ? BoardRows{"....~~....", "....**....", "#...**...."}
                                         : BoardRows{"..........", "....##....", "#...##...."}));
    rig.wait(200);
    CHECK(count_shown(rig, '~') + count_shown(rig, '*') == 0);
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "no effect hides the piece, and none flashes over three times a second") {
  for (const Ms gap : {70, 200, 340}) {
    Rig rig(kOneShort + tower("#########.", 16).notation() + " --queue IIIIIOOOOOOOOOOOOOOO", {},
            kTrueColor);
    std::vector<Ms> flashes;
    for (int piece = 0; piece < 12; ++piece) {
      rig.send(piece < 4 ? "x. " : piece % 2 == 0 ? ", " : ". ");
      if (count_shown(rig, '*') >= 4) flashes.push_back(piece * gap);
      for (Ms waited = 0; waited < gap; waited += 10) {
        if (waited == 30) rig.send("f");
        REQUIRE(count_shown(rig, 'o') == 4);
        rig.wait(10);
      }
    }
    CHECK_FALSE(flashes.empty());
    for (std::size_t i = 1; i < flashes.size(); ++i) CHECK(flashes[i] - flashes[i - 1] > 333);
  }
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "a quad, a T-spin, a long combo and a perfect clear each move more of the screen") {
  const auto moved = [](const std::string& game, const char* keys) {
    Rig with(kOneShort + game + " --seed 1", {}, kTrueColor);
    Rig without(kOneShort + game + " --seed 1 --effects off", {}, kTrueColor);
    int cells = 0;
    for (int step = 0; step < 20; ++step) {
      for (Rig* rig : {&with, &without}) step == 0 ? rig->send(keys) : rig->wait(100);
      for (int i = 0; i < 80 * 24; ++i)
        cells += with.canvas().at(i % 80, i / 80) != without.canvas().at(i % 80, i / 80) ? 1 : 0;
    }
    CHECK(same_cells(with.canvas(), without.canvas()));
    return cells;
  };
  const std::string row = "###....###/#########. --queue I";
  const std::array sizes = {moved(row, " "),
                            moved(tower("#########.", 5).notation() + " --queue I", "x. "),
                            moved("####....../###...####/####.##### --queue T", "xfx "),
                            moved(row + " --combo 6", " "), moved("###....### --queue I", " ")};
  for (std::size_t i = 1; i < sizes.size(); ++i) CHECK(sizes[i] > sizes[i - 1]);
}

TEST_CASE_FIXTURE(ScratchHome, "a paused replay shows no effect") {
  {
    Rig game(kOneShort + "###....### --queue I");
    game.tap({"", " ", "a"});
  }
  Rig with("replay last");
  Rig without("replay last --effects off");
  for (Rig* rig : {&with, &without}) rig->wait(300);
  CHECK_FALSE(same_cells(with.canvas(), without.canvas()));
  for (Rig* rig : {&with, &without}) rig->send(" ");
  CHECK(same_cells(with.canvas(), without.canvas()));
}

TEST_CASE_FIXTURE(ScratchHome, "garbage crosses to the other well, and rises into it") {
  Rig rig("versus --opponent human --queue IO --board " + tower("#########.", 5).notation(), {},
          kTrueColor);
  rig.wait(Match::kCountdown);
  rig.send("wx ");
  rig.wait(270);
  const std::size_t early = rig.canvas().line(11).find("▓");
  CHECK(!contains(rig.canvas().line(21), "▓"));  // where the clock is
  rig.wait(70);
  INFO(rig.screen());
  CHECK((early < rig.canvas().line(11).find("▓") && rig.shows("▓")));
  rig.wait(300);
  rig.send(kEnterKey);
  CHECK(shown_rows(rig, 5, 2, 1)[0] == "#########.");
  CHECK(shown_rows(rig, 9, 2, 1)[0].starts_with(".."));
  rig.wait(200);
  CHECK(shown_rows(rig, 9, 2, 1)[0] == "#########.");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the walls warn of a high stack, and a top-out greys it before the results") {
  const Theme theme(kTrueColor, Settings(), rule_sets().front());
  for (const auto& [height, tone] : {std::pair{14, Tone::Frame}, {15, Tone::Warn}, {18, Tone::Bad}})
    CHECK(Rig(kOneShort + tower(".#########", height).notation(), {}, kTrueColor)
              .canvas()
              .at(29, 10)
              .style == theme.style(tone));

  const std::size_t filed = files(kReplays).size();
  Rig rig(kOneShort + tower(".#########", 20).notation(), {}, kTrueColor);
  rig.send(" ");
  CHECK(files(kReplays).size() == filed + 1);
  rig.wait(150);
  CHECK((shown_rows(rig, 1) == BoardRows{".xxxxxxxxx"} && count_shown(rig, '#') > 0));
  SUBCASE("by itself") {
    rig.wait(800);
    CHECK(rig.shows("SPLITS"));
  }
  SUBCASE("a retry does not wait") {
    rig.send("r");
    CHECK(count_shown(rig, 'x') == 0);
  }
}

TEST_CASE_FIXTURE(ScratchHome, "a hint is an outline, and arcade shakes") {
  Rig rig(kOneShort + "###....### --queue IO --ghost off");
  rig.send("h");
  CHECK(contains(rig.canvas().line(21), "▏      ▕"));
  CHECK((rig.canvas().at(36, 20).style.attributes() & kUnderline) != 0);

  Rig arcade("marathon --rules arcade --board ###....### --queue IO");
  arcade.send(" ");
  CHECK(arcade.canvas().at(30, 10).glyph == U'▐');
  arcade.wait(300);
  CHECK(arcade.canvas().at(29, 10).glyph == U'▐');
}

TEST_CASE_FIXTURE(ScratchHome,
                  "each mode's figures are large, and a meter fills towards its goal") {
  Rig sprint("sprint --lines 4 --queue I --board ###....###/#########.");
  sprint.wait(Match::kCountdown + 12'340);
  sprint.send(" ");
  sprint.wait(400);
  CHECK((sprint.figure("TIME") == "12.7" && sprint.figure("LINES LEFT") == "3"));
  const Theme theme({}, Settings(), rule_sets().front());
  CHECK(sprint.canvas().at(50, 17).style == theme.style(Tone::Good));
  CHECK(sprint.canvas().at(50, 16).style == theme.style(Tone::Frame));
  CHECK(Rig("ultra").figure("TIME LEFT") == "2:00");
  CHECK(Rig("marathon --level 17").figure("LEVEL") == "17");
  CHECK(Rig("versus").shows("apm"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the legend is for a new player and the pause, unless a setting keeps it") {
  CHECK(Rig("marathon").shows("hard drop"));
  Rig playing("zen");
  for (int i = 0; i < 4; ++i) playing.send(", . z ");
  CHECK_FALSE(playing.shows("hard drop"));
  write(kScores, "versus 1 3 2 a\n");
  Rig veteran("marathon");
  CHECK_FALSE(veteran.shows("hard drop"));
  veteran.send("p");
  CHECK(veteran.shows("hard drop"));
  CHECK(Rig("marathon --legend on").shows("hard drop"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the title shows every mode's best, offers its goals, and comes to rest") {
  write(kScores,
        "game 2026-01-01T00:00:00Z sprint guideline 40 9 40 41327 2 a Ann\n"
        "game 2026-01-01T00:00:00Z ultra guideline 0 12345 40 9 2 b Ann\n");
  Rig rig("");
  for (const Mode& mode : modes()) CHECK(rig.shows(mode.name));
  CHECK((rig.shows("41.32") && rig.shows("12,345")));
  rig.wait(1000);
  const std::size_t sent = rig.console.bytes_sent;
  rig.wait(30'000);
  CHECK((rig.asleep() && rig.console.bytes_sent == sent));
  rig.send(kRightKey);
  REQUIRE(rig.select("Goal"));
  rig.send(kRightKey);
  CHECK(rig.shows("Clear 100 lines"));
  rig.send(kEnterKey);
  CHECK(rig.saved_match().setup().lines == 100);
}

TEST_CASE_FIXTURE(ScratchHome, "results give the gain on the best, and splits that add up") {
  const auto race = [](Ms gap) {
    auto rig = std::make_unique<Rig>("sprint --lines 4 --seed 1 --effects off");
    rig->wait(Match::kCountdown);
    LiveMatch bot(make_setup({{"mode", "sprint"}, {"seed", "1"}, {"lines", "4"}, {"player", "8"}}));
    bot.run_headless(100);
    for (const Input& input : bot.replay().inputs) {
      if (input.action == HardDrop) rig->wait(gap);
      rig->send(std::string(1, "ad,.xzvsf c"[static_cast<int>(input.action)]));
    }
    return std::pair(std::move(rig), bot.match().total().pieces);
  };
  race(500);
  const auto [rig, pieces] = race(400);
  CHECK(rig->shows(std::to_string(pieces / 10) + "." + std::to_string(pieces % 10) + "0 s faster"));
  double gaps = 0;
  for (const std::string screen = rig->screen();
       const std::string_view line : split(screen, '\n')) {
    if (contains(line, " -")) gaps += std::stod(std::string(line.substr(line.find(" -"))));
  }
  CHECK(gaps == doctest::Approx(-0.1 * pieces));
}

TEST_CASE_FIXTURE(ScratchHome, "a drill shades the next piece's place, and spots the later ones") {
  Rig rig("drill tki --seed 5 --ghost off");
  const auto count = [&](std::string_view part) {
    int found = 0;
    const std::string text = rig.screen();
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += part.size())
      ++found;
    return found;
  };
  CHECK(count("▒▒") == 4);
  CHECK(count("▗▖") == 24);
}

TEST_CASE_FIXTURE(
    ScratchHome, "a versus replay shows its place and the way out, and all keys if there is room") {
  Rig rig("replay tests/golden/modern-versus.replay");
  CHECK((rig.shows("●─") && rig.shows("esc back") && !rig.shows("take over")));
  rig.resize({100, 30});
  CHECK((rig.shows("●─") && rig.shows("take over")));
}

TEST_CASE("a chart's axis runs from its least value to its greatest") {
  Canvas canvas({12, 4});
  draw_chart(canvas, Theme({}, Settings(), rule_sets().front()), {0, 0, 12, 4},
             {.values = {510, 450, 410},
              .format_value = [](std::int64_t value) { return std::to_string(value); },
              .first_label = "a",
              .last_label = "z"});
  CHECK(BoardRows{canvas.line(0), canvas.line(1), canvas.line(2), canvas.line(3)} ==
        BoardRows{"510 ┤▄▁     ", "    │  ▆▂   ", "410 ┤     ▆▄", "     a     z"});
  CHECK(canvas.at(5, 2).style.attributes() == kReverse);  // so it is a whole block
}

}  // namespace
}  // namespace blocks
