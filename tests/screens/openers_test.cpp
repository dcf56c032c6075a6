// Tests the opener drills: their guides, what they accept, the any-bag drill and kept setups.
#include <doctest/doctest.h>

#include <set>

#include "coach/moves.hpp"
#include "formats/fumen_conversion.hpp"
#include "practice/judge.hpp"
#include "practice/opener_series.hpp"
#include "practice/payoff.hpp"
#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

constexpr const char* kSetupsFile = ".local/share/blocks/setups";
constexpr const char* kPcoRows = "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT";
constexpr const char* kTkiRows = ".......J../L..ZZ.SJJJ/LTTTZZSSOO/LLTIIIISOO";
constexpr const char* kPieceByPiece = "v115@vhFRQJUGJKJJvMJTNJGBJ";

// `drawings` has a page for each word.
Opener setup_of(std::string_view drawings) {
  return opener_of({.name = "", .title = "", .description = "", .drawings = drawings});
}

// Describes each stage by its pieces and how it ends, as in "7 TSD, 6 PC".
std::string stages_text(const Route& route) {
  constexpr std::array kSpins = {"", " TSS", " TSD", " TST"};
  std::string text;
  for (const Stage& stage : route.stages) {
    text += (text.empty() ? "" : ", ") + std::to_string(stage.pieces) + kSpins[stage.spin_lines];
    if (stage.kind != Stage::Kind::Build)
      text += stage.kind == Stage::Kind::Combo ? " combo" : " PC";
  }
  return text;
}

std::string routes_text(const Opener& opener) {
  std::string text;
  for (const Route& route : read_routes(opener).routes)
    text += (text.empty() ? "" : " | ") + stages_text(with_payoff(route));
  return text;
}

Puzzle opener_with_queue(std::string_view name, std::string_view queue) {
  Random random(1);
  Puzzle puzzle = OpenerDealer(opener_of(*find_drill(name)), drill_rules()).deal(0, random);
  puzzle.start.queue = parse_queue(queue);
  return puzzle;
}

// Places the pieces of `drawing` in the order of `shapes`, and returns the judge's verdict.
Verdict build_drawing(Judge& judge, const Puzzle& puzzle, std::string_view drawing,
                      std::string_view shapes) {
  const Board wanted = parse_board(drill_rules(), drawing, FullRows::Allowed);
  for (const Shape shape : parse_queue(shapes)) {
    const std::vector<Move> moves = legal_moves(judge.state().position(puzzle));
    const auto move = std::find_if(moves.begin(), moves.end(), [&](const Move& candidate) {
      const auto points = cells(drill_rules(), candidate.placement.piece);
      return candidate.placement.piece.shape == shape &&
             std::all_of(points.begin(), points.end(),
                         [&](Point p) { return p.y >= 0 && wanted[p.y][p.x] == cell_of(shape); });
    });
    REQUIRE_MESSAGE(move != moves.end(), letter_of(shape));
    if (move->hold) judge.on_hold();
    judge.on_lock(move->placement);
    if (judge.finish().verdict() != Verdict::InProgress) break;
  }
  return judge.verdict();
}

// A PlayedGuide is what came of following the keys that a drill shows.
struct PlayedGuide {
  Engine engine;
  // These are the default keys, as one string for each piece.
  std::vector<std::string> keys{};
  int tucks = 0;
  int spin_lines = 0;
};

// Follows the guide to the end, with no 180 key and a soft drop that always reaches the floor.
PlayedGuide play_guide(const Puzzle& puzzle) {
  PlayedGuide played{
      Engine(*puzzle.rules, {.board = puzzle.start.board, .queue = puzzle.start.queue})};
  Engine& engine = played.engine;
  engine.spawn();
  Judge judge(puzzle);
  while (judge.finish().verdict() == Verdict::InProgress) {
    const Move move = judge.answer().at(0);
    Keys keys =
        guide_keys(*puzzle.rules, engine.board(), move.placement, ActionSet(std::array{HalfTurn}))
            .value_or(Keys{});
    REQUIRE_FALSE(keys.empty());
    if (move.hold) keys.insert(keys.begin(), Hold);
    played.keys.emplace_back();
    Outcome outcome;
    for (const Action key : keys) {
      REQUIRE(key != SoftDrop);
      played.keys.back() += default_key_for(key);
      outcome = play(engine, {key});
    }
    const Clear& clear = outcome.placed.clear;
    const bool is_t_spin = clear.shape == Shape::T && clear.spin != Spin::None && clear.lines > 0;
    if (is_t_spin) played.spin_lines += clear.lines;
    if (!is_t_spin && std::count(keys.begin(), keys.end(), Floor) > 0) ++played.tucks;
    if (move.hold) judge.on_hold();
    judge.on_lock({outcome.piece, clear.spin});
  }
  REQUIRE(judge.verdict() == Verdict::Solved);
  return played;
}

// ---- The built-in openers ----

TEST_CASE("every opener's guide reaches its payoff with instant soft drop and no 180") {
  constexpr int kSeeds = 12;
  int seed = 0;
  for (const Drill& drill : openers()) {
    for (const char* rules : {"guideline", "league"}) {
      const OpenerDealer dealer(opener_of(drill), rules_named(rules));
      for (int i = 0; i < kSeeds; ++i) {
        ++seed;
        INFO(drill.name, " under ", std::string(rules), ", seed ", seed);
        Random random(seed);
        const Puzzle puzzle = dealer.deal(seed % kOpenerGrades, random);
        const Route& route = puzzle.routes.front();
        const PlayedGuide played = play_guide(puzzle);
        CHECK(played.engine.pieces() == route.piece_count());
        int spin_lines = 0;
        for (const Stage& stage : route.stages) spin_lines += stage.spin_lines;
        CHECK(played.spin_lines >= spin_lines);
        const Stage& last = route.stages.back();
        if (last.kind == Stage::Kind::PerfectClear) CHECK(played.engine.board() == Board{});
        if (last.kind == Stage::Kind::Combo) CHECK(played.engine.chain().clears == last.pieces);

        const std::vector<Shape>& queue = puzzle.start.queue;
        REQUIRE(queue.size() % kShapes == 0);
        for (auto bag = queue.begin(); bag != queue.end(); bag += kShapes)
          CHECK(std::set<Shape>(bag, bag + kShapes).size() == kShapes);
      }
    }
  }
}

TEST_CASE("each opener runs to its payoff, and every variant and mirror image is dealt") {
  const std::map<std::string_view, std::string> first_routes = {{"tki", "7 TSD, 7 TSD"},
                                                                {"dt-cannon", "7, 7 TSD, 1 TST"},
                                                                {"pco", "6, 4 PC"},
                                                                {"mko", "6, 2 TSD"},
                                                                {"albatross", "7 TSD, 7 TST"},
                                                                {"hachispin", "7 TSS, 7 TST, 6 PC"},
                                                                {"mountainous", "6, 8 TST, 6 PC"},
                                                                {"gamushiro", "6, 8 TST, 6 PC"},
                                                                {"honey-cup", "6, 8 TST, 6 PC"},
                                                                {"stickspin", "7 TSS, 7 TSD"},
                                                                {"side-4-wide", "7, 4 combo"}};
  for (const Drill& drill : openers()) {
    INFO(drill.name);
    const OpenerDealer dealer(opener_of(drill), drill_rules());
    CHECK(dealer.warning().empty());
    CHECK(stages_text(dealer.routes().front()) == first_routes.at(drill.name));
    std::set<Board> undealt;
    for (const Route& route : dealer.routes()) undealt.insert(route.drawing);
    Random random(1);
    for (int i = 0; i < 200 && !undealt.empty(); ++i)
      undealt.erase(dealer.deal(1, random).routes.front().drawing);
    CHECK(undealt.empty());
  }
}

TEST_CASE("a guide holds, or builds the outline another way, before it tucks a piece") {
  // The I could be tucked under the S, but the S can wait in hold.
  CHECK(play_guide(opener_with_queue("tki", "SILOZJTZSOJLITIOTSZJL")).tucks == 0);
  // In the drawn box, the O would have to go under the L in mid-air.
  const Puzzle pco = opener_with_queue("pco", "ILZTSJOTILJOSZ");
  Judge judge(pco);
  Board board{};
  for (const Move& move : std::span(judge.finish().answer()).first(kSmallestBag)) {
    const Keys keys = guide_keys(drill_rules(), board, move.placement).value_or(Keys{Floor});
    CHECK(std::count(keys.begin(), keys.end(), Floor) == 0);
    place(drill_rules(), board, move.placement.piece);
  }
}

TEST_CASE("any build of the outline counts, and so do the usual variants") {
  const auto verdict_of = [](const char* queue, const char* drawing, const char* order) {
    const Puzzle puzzle = opener_with_queue("pco", std::string(queue) + "TILJOSZ");
    Judge judge(puzzle);
    return build_drawing(judge, puzzle, drawing, order);
  };
  CHECK(verdict_of("LOJZTSI", "JJJ.....SS/OOJ....SST/OOL...ZZTT/LLL....ZZT", "LOJZTS") ==
        Verdict::InProgress);
  CHECK(verdict_of("IJOLZTS", "ILLL....SS/ILOO...SST/IJOO..ZZTT/IJJJ...ZZT", "IJOLZTS") !=
        Verdict::Missed);
  CHECK(verdict_of("IJOLZTS", "LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT", "IJOLZTS") !=
        Verdict::Missed);
  CHECK(verdict_of("OJLZTSI", "...OO...../...OO.....", "O") == Verdict::Missed);
  // The O is inside the outline, but no piece could fill the cells beside it.
  CHECK(verdict_of("OJLZTSI", "........OO/........OO", "O") == Verdict::Missed);
}

TEST_CASE("a finished bag is no miss just because the next bag was dealt for another variant") {
  const Puzzle puzzle = opener_with_queue("pco", "JOLZTSISSSSSSS");
  Judge judge(puzzle);
  CHECK(build_drawing(judge, puzzle, kPcoRows, "JOLZTS") == Verdict::Solved);
}

TEST_CASE("the T must spin into its slot after the rest of its rows are filled") {
  const Puzzle puzzle = opener_with_queue("tki", "ILZTSOJIOTSZJL");
  Judge judge(puzzle);
  CHECK(build_drawing(judge, puzzle, kTkiRows, "ILZT") == Verdict::Missed);
  CHECK(judge.miss_reason() == "The T must spin in there, and clear its lines.");
}

TEST_CASE_FIXTURE(ScratchHome, "SOLVED offers to play on with the same stack and queue") {
  Rig rig("drill tki --seed 7 --sdf 0");
  Random random(7);
  const PlayedGuide played =
      play_guide(OpenerDealer(opener_of(*find_drill("tki")), drill_rules()).deal(0, random));
  rig.tap(played.keys);
  REQUIRE(rig.shows("SOLVED"));
  CHECK(rig.shows("play on"));
  rig.tap({"o", "y"});
  const StartPosition position = position_from_fumen(parse_fumen(rig.clipboard()));
  CHECK(position.board == played.engine.board());
  CHECK(position.held == played.engine.held());
  CHECK(position.queue.at(0) == played.engine.piece().shape);
}

// ---- The any-bag drill ----

TEST_CASE("the any-bag drill deals every kind of bag, and knows which openers fit") {
  std::vector<Route> routes = first_bag_routes(opener_of(*find_drill("tki")));
  Random random(1);
  int fitting = 0;
  constexpr int kBags = 100;
  for (int i = 0; i < kBags; ++i) {
    const Puzzle puzzle = deal_any_bag(routes, drill_rules(), random);
    const bool fits = puzzle.fitting_openers == std::vector<std::string>{"TKI"};
    Judge judge(puzzle);
    CHECK(judge.finish().verdict() == Verdict::InProgress);
    judge.on_none_fits();
    CHECK(judge.verdict() == (fits ? Verdict::Missed : Verdict::Solved));
    if (fits) CHECK(play_guide(puzzle).spin_lines == 2);
    fitting += fits ? 1 : 0;
  }
  CHECK(fitting > kBags / 2);
  CHECK(fitting < kBags);

  // Mountainous Stacking or its mirror image can be built from every bag.
  routes = first_bag_routes(opener_of(*find_drill("mountainous")));
  for (int i = 0; i < kBags; ++i)
    CHECK(deal_any_bag(routes, rules_named("league"), random).fitting_openers ==
          std::vector<std::string>{"Mountainous 2"});
}

TEST_CASE_FIXTURE(ScratchHome, "the player marks openers, and a miss names those that fitted") {
  {
    Rig rig("drill");
    REQUIRE(rig.select("Your openers"));
    rig.send(kEnterKey);
    for (const char* marked : {"● TKI", "● DT cannon", "● PC opener"}) {
      REQUIRE(rig.select(marked));
      rig.send(" ");
    }
    REQUIRE(rig.select("Any bag"));
    rig.send(kEnterKey);
    CHECK(rig.shows("choose at least one opener"));
    REQUIRE(rig.select("○ Gamushiro"));
    rig.send(" ");
  }
  CHECK(read(kSetupsFile) == "blocks setups 1\nchosen gamushiro\n");
  {
    Rig rig("drill any-bag --seed 1");
    CHECK_FALSE(rig.shows("Gamushiro"));
    rig.send("n");
    CHECK(rig.shows("MISSED"));
    CHECK(rig.shows("Gamushiro fits the bag"));
    rig.send("r");
    Random random(1);
    const std::vector<Route> routes = first_bag_routes(opener_of(*find_drill("gamushiro")));
    rig.tap(play_guide(deal_any_bag(routes, drill_rules(), random)).keys);
    CHECK(rig.shows("You built Gamushiro."));
  }
  CHECK(contains(read(".local/share/blocks/drills"), "drill any-bag 1 0 "));
}

// ---- Reading setups ----

TEST_CASE("later pages are later bags or alternatives, however a guide draws them") {
  const std::string tki = std::string(kTkiRows) + " ";
  const std::string second_bag = "JIIII..LLL/JJJSS..LOO/ZZSSTTT#OO/#ZZ##T####";
  const std::string both = "7 TSD, 7 TSD";
  CHECK(routes_text(setup_of(tki + second_bag)) == both);
  // The first bag may keep its colours, and the cleared rows may stay.
  CHECK(routes_text(setup_of(tki + "JIIII..LLL/JJJSS..LOO/ZZSSTTTJOO/LZZZZTSJJJ")) == both);
  CHECK(routes_text(setup_of(tki + second_bag + "/LTTTZZSSOO/LLTIIIISOO")) == both);
  CHECK(routes_text(setup_of(tki + second_bag + "/##########/##########")) == both);
  // A grey page says nothing new, and a page may follow the mirror image.
  CHECK(routes_text(setup_of(tki + ".......#../#..##.#### " + second_bag)) == both);
  CHECK(routes_text(setup_of(tki + "JJJ..IIIIL/OOJ..ZZLLL/OO#TTTZZSS/####T##SS#")) == both);
  // Guides often leave the T out.
  CHECK(routes_text(setup_of(".......J../L..ZZ.SJJJ/L...ZZSSOO/LL.IIIISOO "
                             "JIIII..LLL/JJJSS..LOO/ZZSS...#OO/#ZZ##.####")) ==
        "6, 1 TSD, 6, 1 TSD");
  // Another way to place some pieces may be piled on top.
  CHECK(routes_text(setup_of("...SZZ..../...SSZZ.../....S...../" + std::string(kTkiRows))) ==
        "7 TSD");
  // The T is split by a row that clears before it is placed, and the perfect clear is not drawn.
  CHECK(routes_text(setup_of(".....TJJJI/.....TTSJI/LLLOOZZSSI/L..OOTZZSI")) == "7, 3 PC");
  CHECK(routes_text(setup_of(tki + kPcoRows)) == "7 TSD | 6, 4 PC");

  const Opener stray_page = setup_of(tki + "OO......../OO##...... " + second_bag);
  CHECK(routes_text(stray_page) == both);
  CHECK(OpenerDealer(stray_page, drill_rules()).warning() ==
        "Page 2 follows no earlier page, and is left out");
}

TEST_CASE("the moves of an opener, a piece a page, give back its stages") {
  for (const char* name : {"dt-cannon", "albatross", "gamushiro"}) {
    INFO(std::string(name));
    Random random(2);
    const Puzzle dealt = OpenerDealer(opener_of(*find_drill(name)), drill_rules()).deal(0, random);
    const std::vector<Piece> pieces = pieces_of(Judge(dealt).finish().answer());
    const OpenerDealer dealer(Opener::from_text(fumen_of(drill_rules(), {}, pieces)),
                              drill_rules());
    REQUIRE(dealer.routes().size() == 2);
    CHECK(dealer.warning().empty());
    const PlayedGuide played = play_guide(dealer.deal(1, random));
    CHECK(played.engine.pieces() >= std::ssize(pieces));
    CHECK(played.spin_lines >= 3);
  }
}

TEST_CASE("a setup is dealt the pieces that it needs before its first whole bag") {
  Random random(1);
  const auto first_pieces = [&](const Opener& setup, int count) {
    const Puzzle puzzle = OpenerDealer(setup, drill_rules()).deal(0, random);
    play_guide(puzzle);
    std::string letters = format_queue(puzzle.start.queue).substr(0, count);
    std::sort(letters.begin(), letters.end());
    return letters;
  };
  Opener second_pc = setup_of(".ZZ......./.TZZSS..../TTTSSIIII.");
  CHECK(routes_text(second_pc) == "4, 6 PC");
  CHECK(first_pieces(second_pc, 4) == "ISTZ");
  second_pc.pattern = "O,[TISZ]! # The O is spare.\n";
  CHECK(first_pieces(Opener::from_text(second_pc.fumen()), 1) == "O");
  // This second bag starts from a grey stack, with the first bag's L.
  CHECK(first_pieces(setup_of("I.......OO/I.......OO/IJJ.....LL/IJ....SSLL/#JTZZSS#LL/##TTZZ##LL/"
                              "##T#######/###.######"),
                     1) == "L");
}

TEST_CASE("a setup that cannot be drilled says why") {
  const auto dealer_for = [](const char* drawings) {
    return OpenerDealer(setup_of(drawings), drill_rules());
  };
  CHECK_THROWS_WITH(dealer_for("###......."),
                    "this setup has no pieces to build; draw them in their own colours");
  CHECK_THROWS_WITH(dealer_for("TTT....OO."),
                    "the colours on page 1 are not whole pieces of four cells each");
  CHECK_THROWS_WITH(dealer_for("IIII....../.........."),
                    "no bag was found that builds this setup without a 180 or a stop in mid-air");
}

// ---- Bringing and keeping setups ----

TEST_CASE_FIXTURE(ScratchHome, "--board gives a setup, unless it gives a position to solve") {
  const std::string moves = std::string("drill --board ") + kPieceByPiece;
  CHECK(Rig(moves + " --queue *p7").shows("Your setup"));
  CHECK(Rig(moves + " --rules league").shows("Your setup · league"));
  CHECK(Rig(std::string("drill --board ") + kTkiRows).shows("Your setup"));
  CHECK(Rig(std::string("drill --board ") + kPcoRows + " --queue TSZO --hold I").shows("Quiz"));

  Rig editor("drill");
  editor.tap({pasted(setup_of(kPcoRows).fumen()), "p"});
  CHECK(editor.shows("Your setup"));
}

TEST_CASE_FIXTURE(ScratchHome, "a pasted setup is solved from memory, kept, listed and removed") {
  const Opener setup = setup_of(kPcoRows);
  {
    Rig rig("drill --seed 3");
    REQUIRE(rig.select("Your openers"));
    rig.tap({kEnterKey, pasted("see https://fumen.zui.jp/?" + setup.fumen() + " for it")});
    CHECK(rig.shows("KEYS"));
    const OpenerDealer dealer(setup, drill_rules());
    Random random(3);
    for (int grade = 0; grade + 1 < kOpenerGrades; ++grade) {
      dealer.deal(grade, random);
      CHECK(rig.shows("()"));
      rig.send("+");
    }
    CHECK_FALSE(rig.shows("()"));
    rig.tap(play_guide(dealer.deal(kOpenerGrades - 1, random)).keys);
    REQUIRE(rig.shows("SOLVED"));

    rig.tap({"k", "TKI", kEnterKey});
    CHECK(rig.shows("Not kept"));
    rig.tap({pasted("My Böx"), kEnterKey, kEscapeKey});
    CHECK(rig.shows("○ My Böx"));
  }
  CHECK(contains(read(".local/share/blocks/drills"), "drill setup:my-böx 1 1 "));
  CHECK(contains(run("./blocks drill my-bax").errors, "my-böx"));

  Rig rig("drill MY-Böx");
  CHECK(rig.words_after("difficulty") == "4");
  rig.tap({kEscapeKey});
  REQUIRE(rig.select("Your openers"));
  rig.send(kEnterKey);
  REQUIRE(rig.select("○ My Böx"));
  rig.tap({"y", "x", kEnterKey});
  CHECK(routes_text(Opener::from_text(rig.clipboard())) == "6, 4 PC");
  CHECK(contains(read(kSetupsFile), "My Böx"));
  rig.tap({"x", kDownKey, kEnterKey});
  CHECK_FALSE(rig.shows("My Böx"));
  CHECK_FALSE(contains(read(kSetupsFile), "My Böx"));
  CHECK_FALSE(contains(read(".local/share/blocks/drills"), "setup:"));
}

TEST_CASE("a kept setup reads back with its title and its pattern, or else is refused") {
  const auto read_back = [](const std::string& title, const std::string& pattern) {
    Opener setup = setup_of(kPcoRows);
    setup.pattern = pattern;
    KeptSetups kept;
    kept.add(kept.named(setup, title));
    return KeptSetups::parse(kept.format()).setups().at(0);
  };
  CHECK(read_back("Box", "#Q=[I](T)SZ\no, *p3 # a comment\n").pattern == "ITSZ;O,*p3");
  CHECK(read_back("-p box", "").title == "-p box");
  CHECK(read_back("-p t", "").pattern == "");
  CHECK(read_back("Box", joined(Words(400, "IOTSZJL"), ";")).title == "Box");
  CHECK_THROWS_WITH(read_back("Box", joined(Words(500, "IOTSZJL"), ";")),
                    "its pattern is too long");
}

TEST_CASE("the setups file keeps its setups, and any line that cannot be read") {
  const std::string golden = file_contents("tests/golden/setups");
  const KeptSetups kept = KeptSetups::parse(golden);
  CHECK(kept.format() == golden);
  REQUIRE(kept.setups().size() == 2);
  CHECK(routes_text(kept.setups()[0]) == "6, 4 PC");
  CHECK(kept.find("2nd PC")->pattern == "[TISZ]!");
  CHECK(kept.is_chosen("my-box"));

  const std::string damaged = golden + "setup v115@vh Cut short\nsetup v115@vhAAgH tki\nmedal\n";
  CHECK(KeptSetups::parse(damaged).format() == damaged);
  CHECK_THROWS_AS(KeptSetups::parse("blocks setups 2\n"), TooNew);
}

}  // namespace
}  // namespace blocks
