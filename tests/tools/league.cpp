// Checks the league rules against TETR.IO's attack table and against real games.
//
//     tests/tools/league ATTACK_FILE LOCKS_FILE...
//
// Both kinds of file have a JSON object on each line. An attack case has "rules", "lines", "spin",
// "combo", "b2b" and "attack". A lock also has "round", "player", "frame", "piece", its "cells" as
// [x, y] from the floor, and the hole of each row of "garbage" that rose after it. "combo" and
// "b2b" are the counts afterwards, and both are 1 after the first such clear.
#include <cstdio>
#include <map>

#include "base/files.hpp"
#include "base/json.hpp"
#include "search/moves.hpp"
#include "tbp/messages.hpp"
#include "tests/support/boards.hpp"

namespace blocks {
namespace {

struct Tally {
  int checked = 0;
  int skipped = 0;
  int failed = 0;

  // An empty `fault` means that the case holds.
  void add(const std::string& fault, std::string_view line) {
    ++checked;
    if (fault.empty()) return;
    ++failed;
    std::printf("%s: %s\n", fault.c_str(), std::string(line).c_str());
  }

  // Prints the counts, and returns whether something was checked and nothing failed.
  bool report(const char* noun) const {
    std::printf("league %s: %d checked, %d skipped, %d failed\n", noun, checked, skipped, failed);
    return checked > 0 && failed == 0;
  }
};

void for_each_record(const std::string& path, const auto& visit) {
  const std::optional<std::string> text = read_file(path, 64 << 20);
  if (!text) throw Error(path + " does not exist");
  for (const std::string_view line : split(*text, '\n')) {
    if (!line.empty()) visit(json::parse(line), line);
  }
}

int count_in(const json::Value& value) { return value.integer(0, kMaxInt); }

Spin spin_in(const json::Value& record) {
  return static_cast<Spin>(parse_choice(record["spin"].text(), {"none", "mini", "full"}));
}

std::string attack_fault(const Clear& clear, Ms time, const json::Value& record) {
  const int attack = attack_of(rules_named("league"), clear, time);
  return attack == count_in(record["attack"]) ? "" : "our attack is " + std::to_string(attack);
}

bool check_attacks(const std::string& path) {
  Tally tally;
  for_each_record(path, [&](const json::Value& record, std::string_view line) {
    if (record["rules"].text() != "league") return;
    const Clear clear{.lines = count_in(record["lines"]),
                      .spin = spin_in(record),
                      .back_to_back = count_in(record["b2b"]) > 1,
                      .combo = count_in(record["combo"]) - 1};
    tally.add(attack_fault(clear, 0, record), line);
  });
  return tally.report("attack cases");
}

Chain chain_after(const json::Value& lock) {
  const int b2b = count_in(lock["b2b"]);
  return {count_in(lock["combo"]), b2b > 0, std::max(b2b - 1, 0)};
}

// A RealGame follows one player's recorded locks, on a stack of any height.
class RealGame {
 public:
  bool fits_board() const { return std::ssize(rows_) <= kRows; }

  // Plays the lock with our search and engine. Returns how the result differs, if it does.
  std::string fault_in(const json::Value& lock) const {
    const std::array queue = {tbp::parse_shape(lock["piece"])};
    Engine engine(rules_, {.board = board(), .queue = queue, .chain = chain_});
    engine.spawn();
    if (!engine.in_play()) return "our piece has no room to spawn";

    std::vector<Placement> placements;
    find_placements(rules_, Grid(rules_, engine.board()), engine.piece(), Gravity::Gradual,
                    placements);
    const std::vector<Point> target = cells_in(lock);
    const auto found = std::find_if(placements.begin(), placements.end(), [&](const Placement& p) {
      const auto points = cells(rules_, p.piece);
      return std::is_permutation(points.begin(), points.end(), target.begin(), target.end());
    });
    if (found == placements.end()) return "our search does not reach it";
    if (found->spin < spin_in(lock)) return "our search finds a lesser spin";
    const std::optional<Keys> keys = find_path(rules_, engine.board(), engine.piece(),
                                               Gravity::Gradual, {found->piece, spin_in(lock)});
    if (!keys) return "no keys reach it with that spin";

    const Clear clear = play(engine, *keys).placed.clear;
    if (clear.lines != count_in(lock["lines"]) || clear.spin != spin_in(lock))
      return "our clear differs";
    const Chain chain = chain_after(lock);
    if (engine.chain().clears != chain.clears || engine.chain().difficult != chain.difficult ||
        engine.chain().back_to_backs != chain.back_to_backs)
      return "our combo or back-to-back count differs";
    return attack_fault(clear, count_in(lock["frame"]) * 1000 / 60, lock);
  }

  void follow(const json::Value& lock) {
    for (const Point& cell : cells_in(lock)) {
      const int height = kRows - cell.y;
      if (std::ssize(rows_) < height) rows_.resize(height);
      rows_[height - 1][cell.x] = kStone;
    }
    std::erase_if(rows_, [&](const Row& row) {
      return std::count(row.begin(), row.begin() + rules_.width, kEmpty) == 0;
    });
    for (const json::Value& hole : lock["garbage"].array()) {
      Row row{};
      std::fill_n(row.begin(), rules_.width, kGarbage);
      row[hole.integer(0, rules_.width - 1)] = kEmpty;
      rows_.insert(rows_.begin(), row);
    }
    chain_ = chain_after(lock);
  }

 private:
  using Row = Board::value_type;

  std::vector<Point> cells_in(const json::Value& lock) const {
    std::vector<Point> points;
    for (const json::Value& cell : lock["cells"].array()) {
      points.push_back({cell.array().at(0).integer(0, rules_.width - 1),
                        kRows - 1 - count_in(cell.array().at(1))});
    }
    return points;
  }

  Board board() const {
    Board board{};
    std::copy(rows_.begin(), rows_.end(), board.rbegin());
    return board;
  }

  const Rules& rules_ = rules_named("league");
  // The first row is on the floor.
  std::vector<Row> rows_;
  Chain chain_;
};

bool check_locks(std::span<char*> paths) {
  Tally tally;
  for (const char* path : paths) {
    std::map<std::pair<int, int>, RealGame> games;
    for_each_record(path, [&](const json::Value& lock, std::string_view line) {
      RealGame& game = games[{count_in(lock["round"]), count_in(lock["player"])}];
      if (game.fits_board()) {
        tally.add(game.fault_in(lock), std::string(path) + " " + std::string(line));
      } else {
        ++tally.skipped;
      }
      game.follow(lock);
    });
  }
  return tally.report("locks");
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) {
  try {
    if (argc < 3) throw blocks::Error("usage: league ATTACK_FILE LOCKS_FILE...");
    const bool attacks_hold = blocks::check_attacks(argv[1]);
    const bool locks_hold = blocks::check_locks({argv + 2, argv + argc});
    return attacks_hold && locks_hold ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
