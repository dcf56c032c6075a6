#include "tests/support/styles.hpp"

#include <algorithm>
#include <utility>

#include "coach/moves.hpp"
#include "live/live_match.hpp"
#include "record/notation.hpp"
#include "search/evaluate.hpp"

namespace blocks {
namespace {

constexpr Effort kGoodPlayer = {.depth = 6, .width = 30};

// Each step is drawn before its rows clear, with '#' for what the step before left.
constexpr std::array<std::string_view, 12> kOpeners = {
    ".......J../L..ZZ.SJJJ/LTTTZZSSOO/LLTIIIISOO",  // TKI, in two forms
    "...JJJ..../L..ZZJS.../LTTTZZSSOO/LLTIIIISOO",
    "....T...../...TTTI.../....SSIZZ./OO.SSLIJZZ/OO.LLLIJJJ "  // DT cannon
    "..LLS..Z../...LSSZZ.I/JJ.L#SZOOI/J..####OOI/JTTT#####I/##T#######/##.####### "
    "..###..#../...#####.#/##T#######/#TT#######/##T#######",
    "LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT",  // the perfect-clear opener
    "S.....Z..I/SS...ZZ..I/JS...ZLOOI/JJJ.LLLOOI "  // MKO
    ".....Z..../#...ZZ#..#/##..Z##..#/##TTT#####/###T######",
    "...ZZ....I/STTTZZJJJI/SSTOOLLLJI/.S.OOL...I "  // Albatross
    "..LL.Z..../...LZZ..../JJTLZSIIII/JTT##SSOO#/J#T###SOO#",
    "......Z.../I....ZZ.../I.JJJZTTT./ILLLJOOTSS/IL...OOSS. "  // Hachispin
    "JJ.....I../J....SSIOO/JTZZSS#IOO/#TTZZ##ILL/#T#######L/##...####L",
    "IS......../ISS....T../IJS.ZZTTOO/IJJJ.ZZTOO "  // Mountainous Stacking 2
    "JJOO....../JSOO..L..I/JSS...LLLI/##STZZLLLI/###TTZZ#LI/###T######/####.#####",
    "S......I../SS....TI../JS.ZZTTIOO/JJJ.ZZTIOO "  // Gamushiro
    "I.......OO/I.......OO/IJJ.....LL/IJ....SSLL/#JTZZSS#LL/##TTZZ##LL/##T#######/###.######",
    ".SS......./SSL....T../LLL.ZZTTOO/IIII.ZZTOO "  // Honey Cup
    "IIII....../JJSS..OO../JSS...OOLJ/J##TZZLLLJ/###TTZZ#JJ/###T######/####.#####",
    "........S./I......TSS/IJJ....TTS/IJLLLZZTOO/IJL...ZZOO "  // Stickspin
    ".........I/.......OOI/S......OOI/SSJJJTTT#I/#SLLJZT###/###LZZ.###/###LZ.####",
    "T........./TTOOLL..../TZOOJL..../ZZSSJL..../ZSSJJIIII.",  // a 4-wide
};

Board drawing_of(std::string_view rows, bool mirrored) {
  constexpr std::string_view kMirrored = "IOTZSLJ";
  Board board{};
  const Words lines = split(rows, '/');
  for (int i = 0; i < 10 * std::ssize(lines); ++i) {
    const char letter = lines[i / 10][mirrored ? 9 - i % 10 : i % 10];
    const std::size_t shape = (mirrored ? kMirrored : kShapeLetters).find(letter);
    if (shape < kShapes) board[kRows - lines.size() + i / 10][i % 10] = static_cast<int>(shape) + 1;
  }
  return board;
}

// Finds an order in which the drawing can be built. Only its last piece may clear, and by a spin.
bool build(const Rules& rules, Grid& grid, const Board& left, Random& random,
           std::vector<Move>& moves) {
  if (left == Board{}) return true;
  const int first = random.below(kShapes);
  for (int i = 0; i < kShapes; ++i) {
    const auto shape = static_cast<Shape>((first + i) % kShapes);
    for (const Move& move :
         moves_in({.rules = &rules, .stack = {grid}, .piece = spawned(rules, shape)})) {
      Board rest = left;
      const auto points = cells(rules, move.placement.piece);
      const auto take = [&](Point p) {
        return p.y >= 0 && std::exchange(rest[p.y][p.x], kEmpty) == cell_of(shape);
      };
      Grid next = grid;
      if (!std::all_of(points.begin(), points.end(), take)) continue;
      if (next.fill(points) != 0 && (rest != Board{} || move.placement.spin == Spin::None))
        continue;
      moves.push_back(move);
      if (build(rules, next, rest, random, moves)) {
        grid = next;
        return true;
      }
      moves.pop_back();
    }
  }
  return false;
}

std::vector<Move> opener_moves(const Rules& rules, std::uint64_t seed, Random& random) {
  std::vector<Move> moves;
  Grid grid(rules, {});
  for (const std::string_view step : split(kOpeners[seed / 2 % kOpeners.size()], ' ')) {
    if (!build(rules, grid, drawing_of(step, seed % 2 == 1), random, moves))
      throw Error("an opener cannot be built: " + std::string(step));
  }
  return moves;
}

Move good_move(PlayStyle style, Position position, int well) {
  position.aim = style == PlayStyle::Quads     ? Aim::Quads
                 : style == PlayStyle::Digging ? Aim::Dig
                                               : Aim::Attack;
  if (style != PlayStyle::Quads) return Planner(position, kGoodPlayer).finish().best();
  std::vector<Move> moves = clean_moves_in(position);
  const std::vector<Move> clean = moves;
  std::erase_if(moves, [&](const Move& move) {
    const auto points = cells(*position.rules, move.placement.piece);
    return lines_cleared(position, move) == 0 &&
           std::any_of(points.begin(), points.end(), [&](Point p) { return p.x == well; });
  });
  return Planner(position, kGoodPlayer, moves.empty() ? clean : moves).finish().best();
}

std::optional<Move> bad_move(const Engine& engine, Random& random) {
  const Position position = position_of(engine);
  std::vector<Move> moves = moves_in(position);
  std::erase_if(moves, [&](const Move& move) {
    const std::vector<Point> holes =
        holes_made(engine.rules(), position.stack.grid, move.placement.piece);
    if (move.hold || holes.size() < 2 ||
        !any_sealed(engine.rules(), position.stack.grid, move.placement.piece))
      return true;
    const Keys keys = keys_for(engine, move).value_or(Keys{Action::Floor, Action::Floor});
    return !std::all_of(keys.begin(), keys.end() - 1, steers);
  });
  if (moves.empty()) return std::nullopt;
  return moves[random.below(static_cast<int>(moves.size()))];
}

int covered_cells(const Game& game) {
  const Rules& rules = game.engine().rules();
  return holes_in(Grid(rules, game.engine().board()), rules.width);
}

}  // namespace

StyledGame styled_game(PlayStyle style, std::uint64_t seed, Blunder blunder) {
  constexpr int kLasting = 3;  // pieces
  Random random(seed);
  Setup setup = make_setup({{"mode", style == PlayStyle::Quads     ? "sprint"
                                     : style == PlayStyle::Digging ? "dig"
                                                                   : "ultra"}});
  setup.seed = seed;
  const std::vector<Move> opening =
      style == PlayStyle::Opener ? opener_moves(*setup.rules, seed, random) : std::vector<Move>();
  for (const Move& move : opening) setup.start.queue.push_back(move.placement.piece.shape);
  const int opened = static_cast<int>(opening.size());
  const int pieces = style == PlayStyle::Opener  ? opened + 30
                     : style == PlayStyle::Spins ? 100
                                                 : 150;
  const int slip =
      opened + 3 +
      random.below(style == PlayStyle::Digging || style == PlayStyle::Opener ? 15 : 70);

  StyledGame game;
  int covered_before = 0;
  LiveMatch live(setup);
  live.advance_to(0);
  const Game& played = live.match().game();
  for (int piece = 1; piece <= pieces && !played.over(); ++piece) {
    live.advance_to(live.match().time() + 200 + random.below(150));
    const bool slips = blunder == Blunder::One && game.blunder == 0 && piece >= slip;
    const std::optional<Move> bad = slips ? bad_move(played.engine(), random) : std::nullopt;
    if (bad) game.blunder = piece;
    if (game.blunder == 0 || bad) covered_before = covered_cells(played);
    const Move move = bad ? *bad
                      : piece <= opened
                          ? opening[piece - 1]
                          : good_move(style, position_of(played), static_cast<int>(seed % 10));
    for (const Action key : keys_for(played.engine(), move).value_or(Keys{Action::HardDrop})) {
      live.press(0, key, Stroke::Press);
      if (key != Action::HardDrop && steers(key)) live.advance_to(live.match().time() + 30);
    }
    if (game.blunder > 0 && piece <= game.blunder + kLasting)
      game.lasted = (bad || game.lasted) && covered_cells(played) > covered_before;
  }
  game.replay = live.sealed();
  return game;
}

}  // namespace blocks
