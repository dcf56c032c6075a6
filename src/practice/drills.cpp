#include "practice/drills.hpp"

#include "base/text.hpp"
#include "practice/generators.hpp"
#include "practice/opener_dealer.hpp"

namespace blocks {
namespace {

Puzzle deal_opener(const Drill& drill, const DealOptions& options, Random& random) {
  return OpenerDealer(opener_of(drill), *options.rules).deal(options.grade, random);
}

constexpr Drill opener_drill(std::string_view name, std::string_view title,
                             std::string_view description, std::string_view drawings) {
  return {name, title, description, kOpenerGrades, deal_opener, drawings};
}

// clang-format off
constexpr std::array kOpenerDrills = {
    opener_drill("tki", "TKI", "A T-spin double in each of the first two bags. It needs an early I.",
                 ".......J../L..ZZ.SJJJ/LTTTZZSSOO/LLTIIIISOO "
                 "JIIII..LLL/JJJSS..LOO/ZZSSTTT#OO/#ZZ##T#### "
                 "I........./I.J......./I.J....LLL/IJJSS..LOO/ZZSSTTT#OO/#ZZ##T#### "
                 "...JJJ..../L..ZZJS.../LTTTZZSSOO/LLTIIIISOO "
                 "I........./I....L..../IS.OOL..../ISSOOLL..J/ZZS###TTTJ/#ZZ####TJJ "
                 ".....JJ.../.....J..../L..ZZJS.../LTTTZZSSOO/LLTIIIISOO "
                 ".....L..../....IL..../.SS.ILL.../SSOOI##..J/ZZOOI#TTTJ/#ZZ####TJJ "
                 ".......S../.......SSI/........SI/JJJOO##TLI/ZZJOO#TTLI/#ZZ####TLL "
                 ".........J/.........J/L..ZZ.S.JJ/LTTTZZSSOO/LLTIIIISOO "
                 "........L./I......JL./I.S....JLL/I.SS..JJZ#/IOOSTTTZZ#/#OO##T#Z##"),
    opener_drill("dt-cannon", "DT cannon", "A T-spin double and then a T-spin triple, built from two bags.",
                 "....T...../...TTTI.../....SSIZZ./OO.SSLIJZZ/OO.LLLIJJJ "
                 "....T...../...TTTI.../....ZJILS./OO.ZZJILSS/OO.ZJJILLS "
                 "..LLS..Z../...LSSZZ.I/JJ.L#SZOOI/J..####OOI/JTTT#####I/##T#######/##.####### "
                 "..LLS.OO../...LSSOO.I/JJ.L#SZZ.I/J..####ZZI/JTTT#####I/##T#######/##.####### "
                 "..###.##JJ/...#####J#/##T#####J#/#TT#######/##T####### "
                 ".....S..../..LL.SS.../...LZZS..I/JJ.L#ZZOOI/J..####OOI/JTTT#####I/##T#######/##.####### "
                 "..LL....SS/...LZZ.SSI/JJ.L#ZZOOI/J..####OOI/JTTT#####I/##T#######/##.#######"),
    opener_drill("pco", "PC opener", "Six pieces, with the I held or placed, and then a perfect clear.",
                 "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT "
                 "LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT"),
    opener_drill("mko", "MKO", "Keeps the T in hold, for a T-spin double after the next Z.",
                 "S.....Z..I/SS...ZZ..I/JS...ZLOOI/JJJ.LLLOOI "
                 ".....Z..../#...ZZ#..#/##..Z##..#/##TTT#####/###T###### "
                 "IS.....Z../ISS...ZZ../IJS...ZLOO/IJJJ.LLLOO "
                 "......Z.../##...ZZ#../###..Z##../###TTT####/####T#####"),
    opener_drill("albatross", "Albatross", "A floating T-spin double, and a T-spin triple in the second bag.",
                 "...ZZ....I/STTTZZJJJI/SSTOOLLLJI/.S.OOL...I "
                 "..LL.Z..../...LZZ..../JJTLZSIIII/JTT##SSOO#/J#T###SOO#"),
    opener_drill("hachispin", "Hachispin", "A T-spin single, a triple, and then a perfect clear.",
                 "......Z.../I....ZZ.../I.JJJZTTT./ILLLJOOTSS/IL...OOSS. "
                 "JJ.....I../J....SSIOO/JTZZSS#IOO/#TTZZ##ILL/#T#######L/##...####L "
                 ".......L../JJ.....L../J....SSLL./JTZZSS#OOI/#TTZZ##OOI/#T#######I/##...####I "
                 "......Z.../I....ZZT../I.JJJZTT../ILLLJOOTSS/IL...OOSS. "
                 "JJ.....OO./J....SSOO./JTZZSS#LLI/#TTZZ###LI/#T######LI/##...####I"),
    opener_drill("mountainous", "Mountainous 2", "Keeps the L in hold, for a T-spin triple and a perfect clear.",
                 "IS......../ISS....T../IJS.ZZTTOO/IJJJ.ZZTOO "
                 "JJOO....../JSOO..L..I/JSS...LLLI/##STZZLLLI/###TTZZ#LI/###T######/####.##### "
                 "LL.......I/LL.......I/LLJJ.....I/LLJ....SSI/##JTZZSSOO/###TTZZ#OO/###T######/####.##### "
                 ".SS......./SS......../OOJJ..L..I/OOJ...LLLI/##JTZZLLLI/###TTZZ#LI/###T######/####.#####"),
    opener_drill("gamushiro", "Gamushiro", "A T-spin triple in the second bag, and then a perfect clear.",
                 "S......I../SS....TI../JS.ZZTTIOO/JJJ.ZZTIOO "
                 "I.......OO/I.......OO/IJJ.....LL/IJ....SSLL/#JTZZSS#LL/##TTZZ##LL/##T#######/###.###### "
                 "IOO......./IOO......./IJJ.....LL/IJ....SSLL/#JTZZSS#LL/##TTZZ##LL/##T#######/###.###### "
                 "........L./......LLL./.......OOI/.JJ....OOI/.J....SSLI/#JTZZSS#LI/##TTZZ##LL/##T#######/###.######"),
    opener_drill("honey-cup", "Honey Cup", "Keeps the J in hold, for a T-spin triple and a perfect clear.",
                 ".SS......./SSL....T../LLL.ZZTTOO/IIII.ZZTOO "
                 "IIII....../JJSS..OO../JSS...OOLJ/J##TZZLLLJ/###TTZZ#JJ/###T######/####.##### "
                 "LL......../IL......../ILSS..JJ../ISS...JOOJ/I##TZZJOOJ/###TTZZ#JJ/###T######/####.#####"),
    opener_drill("stickspin", "Stickspin", "A T-spin single, and then a double.",
                 "........S./I......TSS/IJJ....TTS/IJLLLZZTOO/IJL...ZZOO "
                 ".........I/.......OOI/S......OOI/SSJJJTTT#I/#SLLJZT###/###LZZ.###/###LZ.####"),
    opener_drill("side-4-wide", "Side 4-wide", "Stacks beside a 4-wide well, and then clears it in a combo.",
                 "T........./TTOOLL..../TZOOJL..../ZZSSJL..../ZSSJJIIII."),
};

constexpr std::array<Drill, 8> kPuzzleDrills = {{
    {.name = "pco-clear", .title = "Finish a PC opener",
     .description = "Find the perfect clear from a finished PC opener setup.",
     .grade_count = 2, .deal = deal_pco_clear,
     .drawings = "###IIII.##/###....###/###...####/###....###"},
    {.name = "perfect-clear", .title = "Perfect clears",
     .description = "Clear the whole board. Starts with two pieces, and goes up to six.",
     .grade_count = 5, .deal = deal_perfect_clear,
     .drawings = "##LLLOO###/##LSSOO###/##SS######"},
    {.name = "quad", .title = "Quads",
     .description = "Read the previews, and fill four rows for the I without burning a line.",
     .grade_count = 3, .deal = deal_quad,
     .drawings = "###LLLOO#I/###L##OO#I/#########I/#########I"},
    {.name = "t-spin", .title = "T-spins",
     .description = "From a simple T-spin double to triples that you set up yourself.",
     .grade_count = 6, .deal = deal_t_spin,
     .drawings = "####....##/###TTT####/####T#####"},
    {.name = "spin", .title = "Other spins",
     .description = "Spin an S, Z, J or L into a gap. League rules reward these spins.",
     .grade_count = 4, .deal = deal_other_spin,
     .drawings = "##......##/#####SS###/####SS####",
     .fixed_rules = "league"},
    {.name = "combo", .title = "4-wide combos",
     .description = "Clear a line with every piece. Starts with three, and goes up to six.",
     .grade_count = 4, .deal = deal_combo,
     .drawings = "###....###/###....###/###JJJ.###/######J###"},
    {.name = "dig", .title = "Short digs",
     .description = "Clear a few rows of garbage with the fewest pieces.",
     .grade_count = 4, .deal = deal_dig,
     .drawings = "..LLL...../##L#######/######.###/#.########"},
    {.name = "finesse", .title = "Finesse",
     .description = "Reach each target in the fewest keys. Focuses on your own finesse faults.",
     .deal = deal_finesse,
     .drawings = "...ZZ...../....ZZ..../........../........../#........./##......../.#........",
     .uses_weak_positions = true},
}};
// clang-format on

}  // namespace

const Rules& drill_rules() { return row_named(all_rule_sets(), "guideline"); }

const Rules& practice_rules(const Rules& chosen) {
  return all_pieces_spin(chosen) ? chosen : drill_rules();
}

Puzzle deal_puzzle(const Drill& drill, const DealOptions& options, Random& random) {
  const Rules* rules =
      drill.fixed_rules.empty() ? options.rules : &row_named(all_rule_sets(), drill.fixed_rules);
  while (true) {
    Puzzle puzzle = drill.deal(drill, options, random);
    if (puzzle.rules == rules) return puzzle;
    puzzle.rules = rules;
    if (is_solvable_without_180(puzzle)) return puzzle;
  }
}

std::span<const Drill> openers() { return kOpenerDrills; }
std::span<const Drill> puzzle_drills() { return kPuzzleDrills; }

const Drill* find_drill(std::string_view name) {
  const Drill* opener = find_row(openers(), name);
  return opener != nullptr ? opener : find_row(puzzle_drills(), name);
}

Puzzle daily_puzzle(int day, int index) {
  struct DailyEntry {
    std::string_view drill_name;
    int grade;
  };
  constexpr std::array<DailyEntry, kDailyPuzzles> kDailySet = {
      {{"t-spin", 1}, {"dig", 1}, {"combo", 2}, {"spin", 1}, {"perfect-clear", 2}}};
  const DailyEntry& entry = kDailySet[index];
  const Drill& drill = *find_drill(entry.drill_name);
  Random random(std::uint64_t{kDailyPuzzles} * day + index);
  return deal_puzzle(drill, {.grade = entry.grade}, random);
}

}  // namespace blocks
