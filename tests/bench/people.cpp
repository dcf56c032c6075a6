// This benchmark measures the coach on people's games. REPLAYS names a folder of our own replays or
// of other games' files, and each side of a match is reviewed. SHOW=N prints N stack findings and
// top-outs, picked at random by SEED, with their boards, in place of the slower measurements.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <ctime>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "coach/moves.hpp"
#include "coach/review.hpp"
#include "search/surface.hpp"
#include "store/game_files.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/play_out.hpp"

namespace blocks {
namespace {

using Recorded = std::span<const PlayedPiece>;

struct Share {
  int count = 0;
  int total = 0;

  void add(bool counts) {
    count += counts ? 1 : 0;
    ++total;
  }
  void print(const std::string& name) const {
    std::printf("%-62s%5d of %4d %5.1f%%\n", name.c_str(), count, total,
                100.0 * count / std::max(total, 1));
  }
};

// A single slice is too short for the wall clock, which also counts other programs' turns.
double processor_micros_for(const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct RecordedRound {
  std::vector<PlayedPiece> pieces;
  Ending ending = Ending::Playing;
  bool lost = false;
};

std::vector<RecordedRound> record_rounds(const Replay& replay) {
  std::vector<RecordedRound> rounds;
  Playback playback(replay);
  while (!playback.at_end()) {
    std::optional<PlayedPiece> played = next_played_piece(playback, replay);
    if (!played) continue;
    rounds.resize(played->round + 1);
    rounds.back().pieces.push_back(std::move(*played));
  }
  for (Playback second(replay); !second.at_end();) {
    second.step();
    const Match& match = second.match();
    if (match.round() >= std::ssize(rounds)) break;
    rounds[match.round()].ending = match.game().ending();
    rounds[match.round()].lost = match.sides() > 1 && match.won_round(1);
  }
  return rounds;
}

// ---- Whether a finding blames a setup ----

// Returns true if a spin opened any cell that the first piece covered, with no plain clear before
// it. This shares no code with the coach: it marks the cells on a board, and replays the pieces.
bool covers_cells_that_a_spin_opened(Recorded pieces) {
  using Row = std::array<char, kColumns>;
  constexpr char kMark = 'x';
  const int width = pieces[0].rules().width;
  // Row 0 is the bottom row here, and there is room for a stack that garbage has pushed up.
  std::vector<Row> rows(2 * kRows, Row{});
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < width; ++x)
      rows[kRows - 1 - y][x] = pieces[0].engine.board()[y][x] == kEmpty ? 0 : '#';
  }
  const auto is_covered = [&](int x, int y) {
    return std::any_of(rows.begin() + y + 1, rows.end(), [&](Row row) { return row[x] == '#'; });
  };
  int marks = 0;
  for (const PlayedPiece& played : pieces) {
    const auto piece_cells = cells(played.rules(), played.lock.piece);
    for (const Point& cell : piece_cells) rows[kRows - 1 - cell.y][cell.x] = '#';
    for (const Point& cell : piece_cells) {
      if (played.number != pieces[0].number) break;
      for (int y = kRows - 2 - cell.y; y >= 0 && rows[y][cell.x] == 0; --y) rows[y][cell.x] = kMark;
    }
    std::erase_if(rows, [&](Row row) { return std::count(row.begin(), row.end(), '#') == width; });
    Row garbage{};
    garbage[0] = '#';
    rows.insert(rows.begin(), played.garbage_rows_raised, garbage);
    rows.resize(2 * kRows, Row{});

    const int marks_before = std::exchange(marks, 0);
    for (int y = 0; y < std::ssize(rows); ++y) {
      for (int x = 0; x < width; ++x) {
        if (rows[y][x] == kMark && !is_covered(x, y)) rows[y][x] = 0;
        if (rows[y][x] == kMark) ++marks;
      }
    }
    const Clear& clear = played.lock.placed.clear;
    if (clear.lines > 0 && clear.spin == Spin::None) return false;
    if (clear.lines > 0 && marks < marks_before) return true;
    if (marks == 0) return false;
  }
  return false;
}

// ---- Playing the advice out ----

// Three bots each play two bags. After each piece of the second bag, a bot scores the attack that
// it has made, less the stack's height and its rows with holes. Attack is worth nothing in a race.
int play_out_score(Recorded pieces, const Mode& mode, const Move& first) {
  constexpr int kPieces = 2 * kShapes;
  constexpr int kToppedOutScore = -100;
  int score = 0;
  for (const int width : {14, 20, 28}) {
    const auto played = play_out(pieces, mode, first, {{.depth = 5, .width = width}}, kPieces);
    int attack = 0;
    for (int i = 0; i < kPieces; ++i) {
      const bool alive = i < std::ssize(played) && played[i].ending == Ending::Playing;
      if (alive && mode.ranking != Ranking::Time) attack += played[i].attack;
      if (i < kShapes) continue;
      if (!alive) {
        score += kToppedOutScore;
        continue;
      }
      Column hole_rows = 0;
      for (const Column column : played[i].grid_after.columns) hole_rows |= hole_cells(column);
      score += attack - height_of(played[i].grid_after, played[i].rules().width) -
               std::popcount(hole_rows);
    }
  }
  return score;
}

// ---- Planting misdrops ----

// Returns the piece's hard drop one column to the side, if that covers a cell and clears no line,
// and if the real placement was a hard drop that covered none.
std::optional<Move> shifted_drop(const PlayedPiece& played, int columns) {
  const Rules& rules = played.rules();
  const Board& board = played.engine.board();
  const auto dropped = [&](int x) -> std::optional<Piece> {
    const Piece above{played.lock.piece.shape, played.lock.piece.turn, x, -4};
    return fits(rules, board, above) ? std::optional(landed(rules, board, above)) : std::nullopt;
  };
  const Grid& grid = played.position.stack.grid;
  const std::optional<Piece> real = dropped(played.lock.piece.x);
  const std::optional<Piece> shifted = dropped(played.lock.piece.x + columns);
  if (!real || !shifted || real->y != played.lock.piece.y) return std::nullopt;
  const Move move{played.move.hold, {*shifted}};
  if (!holes_created(rules, grid, *real).empty() || holes_created(rules, grid, *shifted).empty() ||
      lines_cleared(played.position, move) > 0 || !keys_for(played.engine, move))
    return std::nullopt;
  return move;
}

void add_and_judge(StackReview& review, const PlayedPiece& played) {
  review.add(played);
  while (review.busy()) review.think();
}

// The review has read the round up to the misdrop. A match gets a second round of one piece, so
// that the misdrop must get past the lower limits on the findings of a match's rounds.
bool names_misdrop(StackReview review, Recorded from_misdrop, const Mode& mode) {
  const auto finish_round = [&](Recorded pieces) {
    for (const PlayedPiece& played : pieces) add_and_judge(review, played);
    review.end_round(pieces.back().ending);
    while (review.busy()) review.think();
  };
  finish_round(from_misdrop);
  if (mode.versus()) {
    PlayedPiece later = from_misdrop[0];
    later.number = 0;
    finish_round({&later, 1});
  }
  const std::vector<Finding> findings = review.findings();
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.misdrop && finding.piece_number == from_misdrop[0].number;
  });
}

// ---- Printing a finding ----

// Draws a board with the first move in capitals, and the moves that follow it as digits.
std::vector<std::string> board_lines(const Engine& engine, const std::vector<Move>& moves) {
  std::vector<std::string> lines(kRows, std::string(engine.rules().width, '.'));
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < engine.rules().width; ++x) {
      if (engine.board()[y][x] != kEmpty)
        lines[y][x] = engine.board()[y][x] == kGarbage ? '=' : '#';
    }
  }
  const auto placed = cells_before_line_clears(engine.rules(), engine.board(), pieces_of(moves));
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const char mark =
        i == 0 ? letter_of(moves[0].placement.piece.shape) : static_cast<char>('1' + i);
    for (const Point& cell : placed[i]) {
      if (cell.y >= 0) lines[cell.y][cell.x] = mark;
    }
  }
  return lines;
}

std::string finding_with_boards(const std::string& game, const Finding& finding,
                                const Position& position) {
  std::string text = game + ", round " + std::to_string(finding.round + 1) + ". " + finding.reason +
                     " (" + finding.cost + ")\nqueue ";
  for (const Shape shape : piece_queue_of(position).queue) text += letter_of(shape);
  text += std::string(", hold ") + (position.held ? letter_of(*position.held) : '-') +
          ", incoming " + std::to_string(position.stack.incoming) + "\nPLAYED        BETTER\n";
  const auto played = board_lines(finding.engine, finding.played_moves);
  const auto better = board_lines(finding.engine, finding.better_moves);
  for (int y = 0; y < kRows; ++y) {
    const std::string line = played[y] + "    " + better[y];
    if (line.find_first_not_of(". ") != std::string::npos) text += line + "\n";
  }
  return text;
}

// ---- The measurements ----

class PeopleBench {
 public:
  PeopleBench(std::uint64_t seed, int findings_to_show) : random_(seed), show_(findings_to_show) {}

  void measure(const std::string& name, const Replay& replay) {
    Review review(replay);
    double micros = 0;
    while (!review.done()) {
      const double slice = processor_micros_for([&] { review.think(); });
      micros += slice;
      slices_.push_back(slice);
    }
    const std::vector<RecordedRound> rounds = record_rounds(replay);
    int pieces = 0;
    for (int round = 0; round < std::ssize(rounds); ++round) {
      measure_round(name, review, *replay.setup.mode, rounds[round], round);
      pieces += static_cast<int>(rounds[round].pieces.size());
    }
    slowest_ = std::max(slowest_, {micros, pieces});
    total_micros_ += micros;
    total_pieces_ += pieces;
  }

  void print() {
    while (std::ssize(drawn_) > show_)
      drawn_.erase(drawn_.begin() + random_.below(static_cast<int>(drawn_.size())));
    for (std::size_t i = 0; i < drawn_.size(); ++i)
      std::printf("%zu. %s\n", i + 1, drawn_[i].c_str());
    blamed_setups_.print("stack findings that blame cells which a spin opened");
    misdrops_.print("stack findings that are misdrops");
    lost_rounds_.print("lost rounds of 40 pieces or more with a stack finding");
    top_outs_.print("top-outs with a cause");
    for (const auto& [cause, count] : causes_) std::printf("  %-60s%5d\n", cause.c_str(), count);
    rescued_.print("top-outs with a piece that could have saved the round");
    if (show_ == 0) {
      ahead_.print("played out, the better move is ahead");
      behind_.print("played out, the better move is behind");
      planted_last_.print("planted misdrops named, if the game ends there");
      planted_dug_.print("planted misdrops named, if the bot digs on");
      planted_unspun_.print("  of those whose cells no spin then opened");
    }
    std::printf(
        "%d pieces, reviewed in %.0f ms for each 1,000; the slowest review, of %d pieces, "
        "took %.0f ms\n99.9%% of the slices took under %.1f ms, and the slowest %.1f ms\n",
        total_pieces_, total_micros_ / std::max(total_pieces_, 1), slowest_.second,
        slowest_.first / 1000, quantile(slices_, 0.999) / 1000, quantile(slices_, 1) / 1000);
  }

 private:
  void measure_round(const std::string& name, const Review& review, const Mode& mode,
                     const RecordedRound& recorded, int round) {
    constexpr std::size_t kLongRound = 40;
    const Recorded pieces = recorded.pieces;
    if (pieces.empty()) return;
    bool has_finding = false;
    for (const Finding& finding : review.findings()) {
      if (finding.kind != Finding::Kind::Stack || finding.round != round) continue;
      has_finding = true;
      measure_finding(name, finding, mode, pieces.subspan(finding.piece_number - pieces[0].number));
    }
    if (recorded.lost && pieces.size() >= kLongRound) lost_rounds_.add(has_finding);
    if (recorded.ending == Ending::ToppedOut) measure_top_out(name, review, pieces);
    if (show_ == 0) plant_misdrops(pieces, mode);
  }

  void measure_top_out(const std::string& name, const Review& review, Recorded pieces) {
    const auto found =
        std::find_if(review.top_outs().begin(), review.top_outs().end(),
                     [&](const Finding& top_out) { return top_out.round == pieces[0].round; });
    top_outs_.add(found != review.top_outs().end());
    if (found == review.top_outs().end()) return;
    ++causes_[found->cost];
    rescued_.add(!found->better_moves.empty());
    const Position& position = pieces[found->piece_number - pieces[0].number].position;
    if (show_ > 0) drawn_.push_back(finding_with_boards(name, *found, position));
  }

  void measure_finding(const std::string& name, const Finding& finding, const Mode& mode,
                       Recorded pieces) {
    // This kind of finding blames the cells that the next piece covered.
    const bool blames_next = finding.reason.find("left no place") != std::string::npos;
    blamed_setups_.add(covers_cells_that_a_spin_opened(pieces.subspan(blames_next ? 1 : 0)));
    misdrops_.add(finding.misdrop);
    if (show_ > 0) {
      drawn_.push_back(finding_with_boards(name, finding, pieces[0].position));
      return;
    }
    const int lead = play_out_score(pieces, mode, finding.better_moves[0]) -
                     play_out_score(pieces, mode, finding.played_moves[0]);
    ahead_.add(lead > 0);
    behind_.add(lead < 0);
  }

  // Tries to plant a misdrop at one piece in 40.
  void plant_misdrops(Recorded pieces, const Mode& mode) {
    constexpr int kOneIn = 40;
    constexpr int kPiecesAfter = 20;
    const PlayOutBot digger{kQuickSearch, Strategy::Dig};
    StackReview review(mode);
    for (int i = 0; i < std::ssize(pieces); ++i) {
      if (i > 0) add_and_judge(review, pieces[i - 1]);
      if (random_.below(kOneIn) != 0) continue;
      const std::optional<Move> move = shifted_drop(pieces[i], random_.below(2) == 0 ? -1 : 1);
      if (!move) continue;
      const auto after = play_out(pieces.subspan(i), mode, *move, digger, kPiecesAfter);
      if (after.empty()) continue;
      planted_last_.add(names_misdrop(review, Recorded(after).first(1), mode));
      const bool named = names_misdrop(review, after, mode);
      planted_dug_.add(named);
      if (!covers_cells_that_a_spin_opened(after)) planted_unspun_.add(named);
    }
  }

  Random random_;
  int show_;
  std::vector<std::string> drawn_;
  Share blamed_setups_, misdrops_, lost_rounds_, top_outs_, rescued_, ahead_, behind_;
  Share planted_last_, planted_dug_, planted_unspun_;
  std::map<std::string, int> causes_;
  std::vector<double> slices_;
  // This is the time of the slowest review, and its pieces.
  std::pair<double, int> slowest_;
  double total_micros_ = 0;
  int total_pieces_ = 0;
};

int number_from_environment(const char* name) {
  const std::string text = environment(name);
  return text.empty() ? 0 : parse_int(text, 0, kMaxInt);
}

}  // namespace

void bench_people() {
  const std::string folder = environment("REPLAYS");
  if (folder.empty()) {
    std::printf("skipped: give a folder of replays with REPLAYS=folder\n");
    return;
  }
  std::vector<std::string> paths;
  for (const DatedFile& file : list_files(folder, "")) paths.push_back(file.path);
  if (paths.empty()) throw Error("there are no files in " + in_quotes(folder));
  std::sort(paths.begin(), paths.end());

  PeopleBench bench(number_from_environment("SEED"), number_from_environment("SHOW"));
  for (const std::string& path : paths) {
    const std::string name(file_name(path));
    try {
      const Replay replay = load_game(path).replay;
      bench.measure(name, replay);
      if (replay.setup.sides() > 1) bench.measure(name + ", side 2", with_side_first(replay, 1));
    } catch (const Error& error) {
      std::printf("skipped %s: %s\n", name.c_str(), error.what());
    }
  }
  bench.print();
}

}  // namespace blocks
