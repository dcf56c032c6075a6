#include "view/score_rows.hpp"

#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr int kWide = 58;  // enough for more than the result

}  // namespace

std::string score_headings(const Mode& mode, int width) {
  return (mode.ranking == Ranking::Time ? "TIME" : "SCORE") +
         (width >= kWide ? right_aligned("LENGTH", 13) + right_aligned("DATE", 12) : "");
}

TextRows score_rows(const std::vector<Score>& top, int width) {
  TextRows rows;
  for (const Score& game : top) {
    std::string figures = ranked_text(game);
    if (width >= kWide) {
      const bool race = game.category.mode->ranking == Ranking::Time;
      figures += right_aligned(race ? std::to_string(game.pieces) + " pieces"
                                    : std::to_string(game.lines) + " lines",
                               13) +
                 right_aligned(game.date.substr(0, 10), 12);
    }
    rows.push_back(
        figure(right_aligned(std::to_string(rows.size() + 1), 2) + " " + game.name, figures));
  }
  return rows;
}

TextRows record_rows(const Scores& scores) {
  TextRows rows;
  for (int level = 1; level <= kBestBot; ++level) {
    const WinLoss& record = scores.record(level);
    rows.push_back(figure("bot " + std::to_string(level),
                          std::to_string(record.won) + " won" +
                              right_aligned(std::to_string(record.lost), 4) + " lost"));
  }
  return rows;
}

}  // namespace blocks
