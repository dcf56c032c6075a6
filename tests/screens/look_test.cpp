// Tests the visual effects, figures and charts that the screens show. The tests run on a fake
// clock.
#include <doctest/doctest.h>

#include <algorithm>

#include "formats/fields.hpp"
#include "tests/support/rig.hpp"
#include "view/charts.hpp"
#include "view/match_view.hpp"
#include "view/scene.hpp"

namespace blocks {
namespace {

const Display kTrueColor{ColorDepth::TrueColor};
// These are the columns of the walls of a 10-wide well in an 80x24 window.
constexpr int kLeftWallColumn = 29;
constexpr int kRightWallColumn = 50;
// A test appends a board to this command line.
const std::string kGameOnBoard = "marathon --rules guideline --legend off --board ";

// Returns the mark for a cell that is painted in this style: '#' locked, '*' flashing, 'o' falling,
// 'x' dead, '~' glowing, or '.' for anything else.
char mark_for_style(const Theme& theme, Style style) {
  for (const auto& [layer, mark] : {std::pair{Layer::Locked, '#'},
                                    {Layer::Flash, '*'},
                                    {Layer::Falling, 'o'},
                                    {Layer::Dead, 'x'},
                                    {Layer::Glow, '~'}}) {
    for (int cell = 1; cell <= kGarbage; ++cell) {
      for (int shade = 0; shade < kShades; ++shade) {
        if (theme.paint(layer, cell, shade).style == style) return mark;
      }
    }
  }
  return '.';
}

// Returns the lowest `count` rows of a guideline well as the screen shows them, with one mark from
// mark_for_style() for each cell.
BoardRows shown_rows(const Rig& rig, int count, int sides = 1, int side = 0) {
  const Rules& rules = rules_named("guideline");
  const Theme theme(kTrueColor, Settings(), rules);
  const Rect well = lay_out(rig.canvas().size(), rules, sides).sides[side].well;
  BoardRows rows;
  for (int y = kRows - count; y < kRows; ++y) {
    std::string& row = rows.emplace_back();
    for (int x = 0; x < rules.width; ++x)
      row += mark_for_style(theme, rig.canvas().at(well.x + 1 + 2 * x, well.y + y).style);
  }
  return rows;
}

int count_different_cells(const Canvas& a, const Canvas& b) {
  int count = 0;
  for (int y = 0; y < a.size().rows; ++y) {
    for (int x = 0; x < a.size().columns; ++x) {
      if (a.at(x, y) != b.at(x, y)) ++count;
    }
  }
  return count;
}

int count_shown(const Rig& rig, char mark) {
  const std::string marks = shown_rows(rig, kRows).notation();
  return static_cast<int>(std::count(marks.begin(), marks.end(), mark));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a cleared row flashes and is wiped in place before the rows above it fall") {
  Rig rig(kGameOnBoard + "##......../###....### --queue IO", {}, kTrueColor);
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
    Rig rig(
        kGameOnBoard + "#......... --queue OT --ghost off --effects " + (effects ? "on" : "off"),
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
    Rig rig(kGameOnBoard + tower("#########.", 16).notation() + " --queue IIIIIOOOOOOOOOOOOOOO", {},
            kTrueColor);
    std::vector<Ms> flash_times;
    for (int piece = 0; piece < 12; ++piece) {
      // Four I pieces each clear a quad, and the other pieces go to alternate walls.
      const char* drop_at_wall = piece % 2 == 0 ? ", " : ". ";
      rig.send(piece < 4 ? "x. " : drop_at_wall);
      if (count_shown(rig, '*') >= 4) flash_times.push_back(piece * gap);
      for (Ms waited = 0; waited < gap; waited += 10) {
        if (waited == 30) rig.send("f");
        REQUIRE(count_shown(rig, 'o') == 4);
        rig.wait(10);
      }
    }
    CHECK_FALSE(flash_times.empty());
    for (std::size_t i = 1; i < flash_times.size(); ++i)
      CHECK(flash_times[i] - flash_times[i - 1] > 333);
  }
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "a quad, a T-spin, a long combo and a perfect clear each have a larger effect than the last") {
  // Counts the cells that the effects change, in frames taken every 100 ms until they are over.
  const auto effect_size = [](const std::string& game, const char* keys) {
    Rig with_effects(kGameOnBoard + game + " --seed 1", {}, kTrueColor);
    Rig without_effects(kGameOnBoard + game + " --seed 1 --effects off", {}, kTrueColor);
    with_effects.send(keys);
    without_effects.send(keys);
    int cell_count = 0;
    for (int frame = 0; frame < 19; ++frame) {
      cell_count += count_different_cells(with_effects.canvas(), without_effects.canvas());
      with_effects.wait(100);
      without_effects.wait(100);
    }
    CHECK(same_cells(with_effects.canvas(), without_effects.canvas()));
    return cell_count;
  };
  const std::string one_line = "###....###/#########. --queue I";
  const int single = effect_size(one_line, " ");
  const int quad = effect_size(tower("#########.", 5).notation() + " --queue I", "x. ");
  const int t_spin = effect_size("####....../###...####/####.##### --queue T", "xfx ");
  const int combo = effect_size(one_line + " --combo 6", " ");
  const int perfect_clear = effect_size("###....### --queue I", " ");
  CHECK(quad > single);
  CHECK(t_spin > quad);
  CHECK(combo > t_spin);
  CHECK(perfect_clear > combo);
}

TEST_CASE_FIXTURE(ScratchHome, "a paused replay shows no effect") {
  {
    Rig game(kGameOnBoard + "###....### --queue I");
    game.tap({"", " ", "a"});
  }
  Rig with_effects("replay last");
  Rig without_effects("replay last --effects off");
  for (Rig* rig : {&with_effects, &without_effects}) rig->wait(300);
  CHECK_FALSE(same_cells(with_effects.canvas(), without_effects.canvas()));
  for (Rig* rig : {&with_effects, &without_effects}) rig->send(" ");
  CHECK(same_cells(with_effects.canvas(), without_effects.canvas()));
}

TEST_CASE_FIXTURE(ScratchHome, "garbage crosses to the other well, and rises into it") {
  Rig rig("versus --opponent human --queue IO --board " + tower("#########.", 5).notation(), {},
          kTrueColor);
  rig.wait(Match::kCountdown);
  rig.send("wx ");
  rig.wait(270);
  const std::size_t earlier_position = rig.canvas().line(11).find("▓");
  // The attack must not cross the row that shows the clock.
  CHECK_FALSE(contains(rig.canvas().line(21), "▓"));
  rig.wait(70);
  CHECK(earlier_position < rig.canvas().line(11).find("▓"));
  CHECK(rig.shows("▓"));
  rig.wait(300);
  rig.send(kEnterKey);
  CHECK(shown_rows(rig, 5, 2, 1)[0] == "#########.");
  CHECK(shown_rows(rig, 9, 2, 1)[0].starts_with(".."));
  rig.wait(200);
  CHECK(shown_rows(rig, 9, 2, 1)[0] == "#########.");
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the walls warn of a high stack, and a top-out greys it before the results") {
  const Theme theme(kTrueColor, Settings(), all_rule_sets().front());
  for (const auto& [height, tone] :
       {std::pair{14, Tone::Frame}, {15, Tone::Warn}, {18, Tone::Bad}}) {
    const Rig rig(kGameOnBoard + tower(".#########", height).notation(), {}, kTrueColor);
    CHECK(rig.canvas().at(kLeftWallColumn, 10).style == theme.style(tone));
  }

  const std::size_t saved_replay_count = files(kReplays).size();
  Rig rig(kGameOnBoard + tower(".#########", 20).notation(), {}, kTrueColor);
  rig.send(" ");
  CHECK(files(kReplays).size() == saved_replay_count + 1);
  rig.wait(150);
  CHECK(shown_rows(rig, 1) == BoardRows{".xxxxxxxxx"});
  CHECK(count_shown(rig, '#') > 0);
  SUBCASE("the results follow without a key") {
    rig.wait(800);
    CHECK(rig.shows("r retry"));
  }
  SUBCASE("a retry does not wait") {
    rig.send("r");
    CHECK(count_shown(rig, 'x') == 0);
  }
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a hint is an outline, and a line clear shakes the well under the arcade rules") {
  Rig rig(kGameOnBoard + "###....### --queue IO --ghost off");
  rig.send("h");
  CHECK(contains(rig.canvas().line(21), "▏      ▕"));
  CHECK((rig.canvas().at(36, 20).style.attributes() & kUnderline) != 0);

  Rig arcade("marathon --rules arcade --board ###....### --queue IO");
  arcade.send(" ");
  CHECK(arcade.canvas().at(kLeftWallColumn + 1, 10).glyph == U'▐');
  arcade.wait(300);
  CHECK(arcade.canvas().at(kLeftWallColumn, 10).glyph == U'▐');
}

TEST_CASE_FIXTURE(ScratchHome,
                  "each mode's figures are large, and a meter fills towards its goal") {
  Rig sprint("sprint --lines 4 --queue I --board ###....###/#########.");
  sprint.wait(Match::kCountdown + 12'340);
  sprint.send(" ");
  sprint.wait(400);
  CHECK(sprint.large_number("TIME") == "12.7");
  CHECK(sprint.large_number("LINES LEFT") == "3");
  const Theme theme({}, Settings(), all_rule_sets().front());
  CHECK(sprint.canvas().at(kRightWallColumn, 17).style == theme.style(Tone::Good));
  CHECK(sprint.canvas().at(kRightWallColumn, 16).style == theme.style(Tone::Frame));
  CHECK(Rig("ultra").large_number("TIME LEFT") == "2:00");
  CHECK(Rig("marathon --level 17").large_number("LEVEL") == "17");
  CHECK(Rig("versus").shows("APM"));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the legend shows only to a new player and in a pause, unless it is set to on") {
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
                  "the title shows every mode's best, offers its goals, and stops animating") {
  write(kScores,
        "game 2026-01-01T00:00:00Z sprint guideline 40 9 40 41327 2 a Ann\n"
        "game 2026-01-01T00:00:00Z ultra guideline 0 12345 40 9 2 b Ann\n");
  Rig rig("");
  for (const Mode& mode : modes()) CHECK(rig.shows(mode.name));
  CHECK(rig.shows("41.32"));
  CHECK(rig.shows("12,345"));
  rig.wait(1000);
  const std::size_t sent = rig.console.bytes_sent;
  rig.wait(30'000);
  CHECK(rig.asleep());
  CHECK(rig.console.bytes_sent == sent);
  rig.send(kRightKey);
  REQUIRE(rig.select("Goal"));
  rig.send(kRightKey);
  CHECK(rig.shows("Clear 100 lines"));
  rig.send(kEnterKey);
  CHECK(rig.saved_match().setup().lines == 100);
}

TEST_CASE_FIXTURE(ScratchHome,
                  "the results show the lead over the best time, and splits that add up to it") {
  // Plays a bot's keys with a delay before each hard drop. Returns the rig and the piece count.
  const auto play_sprint = [](Ms delay) {
    auto rig = std::make_unique<Rig>("sprint --lines 4 --seed 1 --effects off");
    rig->wait(Match::kCountdown);
    LiveMatch bot(make_setup({{"mode", "sprint"}, {"seed", "1"}, {"lines", "4"}, {"player", "8"}}));
    bot.run_headless(100);
    for (const Input& input : bot.replay().inputs) {
      if (input.action == HardDrop) rig->wait(delay);
      rig->send(default_key_for(input.action));
    }
    return std::pair(std::move(rig), bot.match().total().pieces);
  };
  play_sprint(500);
  const auto [rig, pieces] = play_sprint(400);
  CHECK(rig->shows(std::to_string(pieces / 10) + "." + std::to_string(pieces % 10) + "0 s faster"));
  double split_total = 0;
  const std::string screen = rig->screen();
  for (const std::string_view line : split(screen, '\n')) {
    if (contains(line, " -")) split_total += std::stod(std::string(line.substr(line.find(" -"))));
  }
  CHECK(split_total == doctest::Approx(-0.1 * pieces));
}

TEST_CASE_FIXTURE(ScratchHome,
                  "a drill rings the next piece's place, and marks the later places with dots") {
  Rig rig("drill tki --seed 5 --ghost off");
  const auto count = [&](std::string_view part) {
    int found = 0;
    const std::string text = rig.screen();
    for (std::size_t at = text.find(part); at != std::string::npos;
         at = text.find(part, at + part.size()))
      ++found;
    return found;
  };
  CHECK(count("()") == 4);
  CHECK(count("▗▖") == 24);
}

TEST_CASE_FIXTURE(
    ScratchHome,
    "a versus replay shows its progress bar and the Esc key, and all keys if there is room") {
  Rig rig("replay tests/golden/modern-versus.replay");
  CHECK(rig.shows("●─"));
  CHECK(rig.shows("esc back"));
  CHECK_FALSE(rig.shows("take over"));
  rig.resize({100, 30});
  CHECK(rig.shows("●─"));
  CHECK(rig.shows("take over"));
}

TEST_CASE("a chart's axis runs from its minimum value to its maximum") {
  Canvas canvas({12, 4});
  draw_chart(canvas, Theme({}, Settings(), all_rule_sets().front()), {0, 0, 12, 4},
             {.values = {510, 450, 410},
              .format_value = [](std::int64_t value) { return std::to_string(value); },
              .first_label = "a",
              .last_label = "z"});
  CHECK(BoardRows{canvas.line(0), canvas.line(1), canvas.line(2), canvas.line(3)} ==
        BoardRows{"510 ┤▄▁     ", "    │  ▆▂   ", "410 ┤     ▆▄", "     a     z"});
  // A full block is drawn as a reversed space.
  CHECK(canvas.at(5, 2).style.attributes() == kReverse);
}

// An imported solo game that a test plays step by step, with an I as its first piece.
struct ImportedSolo {
  ImportedSolo(const char* mode, const std::string& board)
      : match(make_setup(
            {{"mode", mode}, {"rules", "guideline"}, {"source", "jstris"}, {"board", board}})) {
    match.advance_to(0);
    follow(ImportedStep::Kind::Deal, {static_cast<int>(Shape::I)});
    follow(ImportedStep::Kind::Start);
  }

  void follow(ImportedStep::Kind kind, std::array<int, 4> values = {}) {
    REQUIRE(match.apply({.time = match.time(), .kind = Input::Kind::Step, .step = {kind, values}}));
  }

  void drop_piece(int rows_sent) {
    const Engine& engine = match.game().engine();
    const Piece piece = landed(engine.rules(), engine.board(), engine.piece());
    follow(ImportedStep::Kind::Move, {piece.turn, piece.x, piece.y});
    follow(ImportedStep::Kind::Lock, {0, rows_sent, rows_sent, 0});
  }

  std::string screen() const {
    Canvas canvas;
    MatchView().draw(canvas, Theme({}, Settings(), *match.setup().rules), match, {});
    std::string text;
    for (int y = 0; y < canvas.size().rows; ++y) text += canvas.line(y) + "\n";
    return text;
  }

  Match match;
};

TEST_CASE("an imported marathon has no levels, so it shows its lines") {
  const ImportedSolo game("marathon", "###....###");
  CHECK(contains(game.screen(), "LINES"));
  CHECK(percent_done(game.match.game()) == 0);
}

TEST_CASE("an imported game that outlasts our time limit has no time left") {
  ImportedSolo game("ultra", "###....###");
  game.match.advance_to(game.match.setup().mode->time_limit + 5000);
  CHECK(goal_figure(game.match.game()).value == "0:00");
  CHECK(percent_done(game.match.game()) == 100);
}

TEST_CASE("an imported clear may raise more rows than the board has") {
  ImportedSolo game("sprint", "###....###");
  for (int row = 0; row < 40; ++row) game.follow(ImportedStep::Kind::Rise);
  game.drop_piece(0);
  REQUIRE(game.match.game().engine().lines() == 1);
  const Effects effects(game.match.game(), game.match.time());
  CHECK(effects.as_shown({})[0].y == kRows);
}

TEST_CASE("the attack of an imported solo game has no well to fly to") {
  ImportedSolo game("sprint", "###....###");
  game.drop_piece(4);
  game.match.advance_to(200);
  CHECK_FALSE(contains(game.screen(), "▓"));
}

TEST_CASE("a caption in a well shows a name in any script") {
  const Rules& rules = rules_named("guideline");
  const auto shown = [&](std::string_view text) {
    Picture picture = Picture::empty_well(rules);
    picture.add_caption(0, text, Tone::Text);
    Canvas canvas({20, kRows});
    picture.draw(canvas, Theme({}, Settings(), rules), Scale::Normal, {});
    return std::string(trimmed(canvas.line(0)));
  };
  CHECK(shown("by 日本語x") == "by 日本語x");
  CHECK(shown("by 日本") == "by  日本");
  CHECK(shown("by Jose\u0301") == "by Jose");
  CHECK(shown("a\x1b") == "a?");
}

}  // namespace
}  // namespace blocks
