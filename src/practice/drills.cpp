#include "practice/drills.hpp"

#include "base/text.hpp"
#include "formats/notation.hpp"
#include "practice/deals.hpp"

namespace blocks {
namespace {

constexpr Drill opener(std::string_view name, std::string_view title, std::string_view about,
                       std::string_view drawings) {
  return {name, title, about, static_cast<int>(Puzzle::Help::None) + 1, deal_opener, drawings};
}

// clang-format off
constexpr std::array kOpenerDrills = {
    opener("tki", "TKI", "A T-spin double in the first bag. It wants an early I.",
           ".......J../L..ZZ.SJJJ/LTTTZZSSOO/LLTIIIISOO|...JJJ..../L..ZZJS.../LTTTZZSSOO/LLTIIIISOO"),
    opener("dt-cannon", "DT cannon", "Two bags that make a T-spin double, and then a triple.",
           "....T...../...TTTI.../....SSIZZ./OO.SSLIJZZ/OO.LLLIJJJ|"
           "....T...../...TTTI.../....ZJILS./OO.ZZJILSS/OO.ZJJILLS "
           "..LLS..Z../...LSSZZ.I/JJ.L#SZOOI/J..####OOI/JTTT#####I/##T#######/##.####### "
           "..###..#../...#####.#/##T#######/#TT#######/##T#######"),
    opener("pco", "PC opener", "Six pieces, with the I kept in hold. The next bag most often clears it all.",
           "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT"),
    opener("mko", "MKO", "Keeps the T in hold, for a double once the next Z has come.",
           "S.....Z..I/SS...ZZ..I/JS...ZLOOI/JJJ.LLLOOI "
           ".....Z..../#...ZZ#..#/##..Z##..#/##TTT#####/###T######"),
    opener("albatross", "Albatross", "A T-spin double over open air, and a triple in the second bag.",
           "...ZZ....I/STTTZZJJJI/SSTOOLLLJI/.S.OOL...I "
           "..LL.Z..../...LZZ..../JJTLZSIIII/JTT##SSOO#/J#T###SOO#"),
    opener("hachispin", "Hachispin", "A T-spin single, and then a triple.",
           "......Z.../I....ZZ.../I.JJJZTTT./ILLLJOOTSS/IL...OOSS. "
           "JJ.....I../J....SSIOO/JTZZSS#IOO/#TTZZ##ILL/#T#######L/##...####L"),
    opener("mountainous", "Mountainous 2", "Keeps the L in hold, for a triple in the second bag.",
           "IS......../ISS....T../IJS.ZZTTOO/IJJJ.ZZTOO "
           "JJOO....../JSOO..L..I/JSS...LLLI/##STZZLLLI/###TTZZ#LI/###T######/####.#####"),
    opener("gamushiro", "Gamushiro", "A triple in the second bag, with a perfect clear to follow.",
           "S......I../SS....TI../JS.ZZTTIOO/JJJ.ZZTIOO "
           "I.......OO/I.......OO/IJJ.....LL/IJ....SSLL/#JTZZSS#LL/##TTZZ##LL/##T#######/###.######"),
    opener("honey-cup", "Honey Cup", "Keeps the J in hold, for a triple in the second bag.",
           ".SS......./SSL....T../LLL.ZZTTOO/IIII.ZZTOO "
           "IIII....../JJSS..OO../JSS...OOLJ/J##TZZLLLJ/###TTZZ#JJ/###T######/####.#####"),
    opener("stickspin", "Stickspin", "A T-spin single, and then a double.",
           "........S./I......TSS/IJJ....TTS/IJLLLZZTOO/IJL...ZZOO "
           ".........I/.......OOI/S......OOI/SSJJJTTT#I/#SLLJZT###/###LZZ.###/###LZ.####"),
    opener("side-4-wide", "Side 4-wide", "A first bag that leaves three cells in a well for combos.",
           "T........./TTOOLL..../TZOOJL..../ZZSSJL..../ZSSJJIIII."),
};

constexpr std::array<Drill, 7> kPuzzleDrills = {{
    {.name = "pco-clear", .title = "Finish a PC opener",
     .about = "The perfect clear that follows the usual opener.",
     .grades = 2, .deal = deal_opener_clear,
     .drawings = "###IIII.##/###....###/###...####/###....###"},
    {.name = "perfect-clear", .title = "Perfect clears",
     .about = "Leave nothing behind, with two pieces at first and up to six.",
     .grades = 5, .deal = deal_perfect_clear,
     .drawings = "##LLLOO###/##LSSOO###/##SS######"},
    {.name = "t-spin", .title = "T-spins",
     .about = "From a first double up to triples that you set up yourself.",
     .grades = 6, .deal = deal_t_spin,
     .drawings = "####....##/###TTT####/####T#####"},
    {.name = "spin", .title = "Other spins",
     .about = "Turn an S, Z, J or L into a place that no drop reaches.",
     .grades = 4, .deal = deal_other_spin,
     .drawings = "##......##/#####SS###/####SS####"},
    {.name = "combo", .title = "4-wide combos",
     .about = "Clear a row with every piece, three in a row at first and up to six.",
     .grades = 4, .deal = deal_combo,
     .drawings = "###....###/###....###/###JJJ.###/######J###"},
    {.name = "dig", .title = "Short digs",
     .about = "Get through a few rows of garbage in the fewest pieces.",
     .grades = 4, .deal = deal_dig,
     .drawings = "..LLL...../##L#######/######.###/#.########"},
    {.name = "finesse", .title = "Finesse",
     .about = "Reach each target in the fewest keys. Your own faults come up most.",
     .deal = deal_finesse,
     .drawings = "...ZZ...../....ZZ..../........../........../#........./##......../.#........",
     .uses_weak_positions = true},
}};
// clang-format on

}  // namespace

std::span<const Drill> openers() { return kOpenerDrills; }
std::span<const Drill> puzzle_drills() { return kPuzzleDrills; }

const Drill* find_drill(std::string_view name) {
  const Drill* drill = find_row(openers(), name);
  return drill != nullptr ? drill : find_row(puzzle_drills(), name);
}

Puzzle daily_puzzle(int day, int number) {
  struct Part {
    std::string_view drill;
    int grade;
  };
  constexpr std::array<Part, kDailyPuzzles> kParts = {
      {{"t-spin", 1}, {"dig", 1}, {"combo", 2}, {"spin", 1}, {"perfect-clear", 2}}};
  Random random(std::uint64_t{kDailyPuzzles} * day + number);
  const Drill& drill = *find_drill(kParts[number].drill);
  return drill.deal(drill, {kParts[number].grade}, random);
}

namespace {

// The letters of a drawing are the pieces to place.
struct LessonStep {
  std::string_view task;
  std::string_view drawing;
  std::string_view queue;
  Keys teaches;
  std::optional<Shape> held{};
  Puzzle::Goal goal = Puzzle::Goal::Build;
};

const std::vector<LessonStep>& lesson_table() {
  using enum Action;
  // clang-format off
  static const std::vector<LessonStep> table = {
      {.task = "Full rows clear. Move the piece over the marked gap, and drop it.",
       .drawing = "##OO######/##OO######", .queue = "O", .teaches = {Left, Right, HardDrop}},
      {.task = "Turn this one to fit. The faint piece shows where it will land.",
       .drawing = "######JJ##/######J###/######J###", .queue = "J",
       .teaches = {Clockwise, Counterclockwise, HardDrop}},
      {.task = "One key goes all the way to a wall. Use it, and drop.",
       .drawing = "######IIII", .queue = "I", .teaches = {LeftWall, RightWall, HardDrop},
       .goal = Puzzle::Goal::Finesse},
      {.task = "The S does not fit here. Hold it for later, and the O comes in.",
       .drawing = "OO########/OO########", .queue = "SO", .teaches = {Hold, LeftWall, HardDrop}},
      {.task = "Now you need the S. Hold again, to swap it for the Z.",
       .drawing = "......SS##/#####SS###", .queue = "Z", .teaches = {Hold, Right, HardDrop},
       .held = Shape::S},
      {.task = "Lower the I to the floor, slide it under the roof, and drop.",
       .drawing = "###....###/##IIII.###", .queue = "I", .teaches = {SoftDrop, Floor, Left, HardDrop}},
      {.task = "Four rows at once score most. Place the O, and then stand the I in the well.",
       .drawing = "OO#######I/OO#######I/#########I/#########I", .queue = "OI",
       .teaches = {LeftWall, RightWall, Clockwise, HardDrop}},
  };
  // clang-format on
  return table;
}

}  // namespace

int lesson_steps() { return static_cast<int>(lesson_table().size()); }

Puzzle lesson_step(int number) {
  const LessonStep& step = lesson_table()[number];
  Puzzle puzzle{.goal = step.goal,
                .rules = &drill_rules(),
                .start = {.queue = parse_queue(step.queue), .held = step.held},
                .task = std::string(step.task),
                .plans = {Plan{}},
                .help = Puzzle::Help::Targets,
                .teaches = step.teaches};
  int y = kRows;
  for (const std::string_view row : reversed(split(step.drawing, '/'))) {
    --y;
    for (int x = 0; x < std::ssize(row); ++x) {
      const std::size_t shape = kShapeLetters.find(row[x]);
      if (row[x] == '#') puzzle.start.board[y][x] = kStone;
      if (shape < kShapes) puzzle.plans[0][y][x] = cell_of(static_cast<Shape>(shape));
      if (shape < kShapes) ++puzzle.pieces;
    }
  }
  puzzle.pieces /= 4;
  return puzzle;
}

}  // namespace blocks
