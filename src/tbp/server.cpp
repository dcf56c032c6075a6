#include "tbp/server.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/version.hpp"
#include "coach/moves.hpp"

namespace blocks::tbp {

Server::Server(int level)
    : level_(level), skill_(skill_at(level)), rules_(row_named(rule_sets(), "guideline")) {
  rules_.half_turn = false;  // few front ends have it, and none can say so
}

std::string Server::info() const {
  return message(
      "info",
      {{"name", json::text(level_ == kMaxBotLevel ? "blocks" : "blocks " + std::to_string(level_))},
       {"version", json::text(kVersion)},
       {"author", json::text("the blocks project")},
       {"features", "[]"}});
}

// After a move that it cannot follow, it has nothing to suggest until the next start.
std::string Server::hear(std::string_view line) {
  if (trimmed(line).empty()) return "";
  const json::Value heard = json::parse(line);
  const std::string& type = heard["type"].text();
  done_ = type == "quit";
  if (type == "rules") return message("ready");
  if (type == "suggest")
    return message("suggestion", {{"moves", well_ ? json::array(suggest(*well_)) : "[]"}});
  if (type == "stop" || type == "start") well_.reset();
  if (type == "start") well_ = read_start(heard);
  if (!well_ || (type != "play" && type != "new_piece")) return "";
  Well well = std::move(*well_);
  well_.reset();
  type == "play" ? play(well, read_move(heard["move"])) : add_piece(well, heard["piece"]);
  well_ = std::move(well);
  return "";
}

Server::Well Server::read_start(const json::Value& start) {
  Well well;
  for (const json::Value& row : start["board"].array()) {
    if (row.array().size() != kWidth || well.rows.size() == kHeight)
      throw Error("the board is not 40 rows of 10");
    std::transform(row.items.begin(), row.items.end(), well.rows.emplace_back().begin(),
                   [](const json::Value& cell) {
                     return cell.null() ? kEmpty : cell.text() == "G" ? kGarbage : kStone;
                   });
  }
  well.rows.resize(kHeight);
  for (const json::Value& letter : start["queue"].array()) add_piece(well, letter);
  if (!start["hold"].null()) well.piece_queue.held = read_shape(start["hold"]);
  well.chain = {start["combo"].whole(0, kMaxInt / 2), start["back_to_back"].boolean()};
  return well;
}

void Server::add_piece(Well& well, const json::Value& letter) {
  if (well.piece_queue.queue.size() == Dealer::kMaxGiven)
    throw Error("the queue is over 1,000 long");
  well.piece_queue.queue.push_back(read_shape(letter));
}

void Server::play(Well& well, const Placement& placement) const {
  const Shape shape = placement.piece.shape;
  if (!well.piece_queue.can_play(shape, 1)) throw Error("that piece is neither next nor in hold");
  well.piece_queue.take(shape);
  for (const Point& p : cells(rules_, placement.piece)) {
    const int y = kRows - 1 - p.y;
    if (p.x < 0 || p.x >= kWidth || y < 0 || y >= kHeight || well.rows[y][p.x] != kEmpty)
      throw Error("that move does not fit");
    well.rows[y][p.x] = kStone;
  }
  const auto full = [](const Well::Row& row) {
    return std::count(row.begin(), row.end(), kEmpty) == 0;
  };
  Clear clear{static_cast<int>(std::erase_if(well.rows, full)), placement.spin};
  well.rows.resize(kHeight);
  well.chain.extend(clear);
}

// The front end's pieces may enter or turn otherwise than ours, so the best has others behind it.
std::vector<std::string> Server::suggest(const Well& well) {
  constexpr std::size_t kMaxSuggested = 20;
  constexpr std::size_t kMaxSeen = 11;  // pieces, which is enough for a perfect clear
  if (well.piece_queue.queue.empty()) return {};
  StartPosition start{
      .queue = well.piece_queue.queue, .held = well.piece_queue.held, .chain = well.chain};
  start.queue.resize(std::min(start.queue.size(), kMaxSeen));
  for (int y = 0; y < kRows; ++y)
    std::copy(well.rows[y].begin(), well.rows[y].end(), start.board[kRows - 1 - y].begin());
  Position position = position_of(rules_, start);
  position.can_hold = skill_.holds;
  while (position.stack.garbage < kRows &&
         std::count(well.rows[position.stack.garbage].begin(),
                    well.rows[position.stack.garbage].end(), kGarbage) == kWidth - 1)
    ++position.stack.garbage;
  position.strategy = skill_.holds ? Strategy::Duel : Strategy::Survive;
  if (position.stack.grid.overlaps(cells(rules_, position.piece))) return {};

  std::vector<std::pair<int, Move>> others;
  for (const Move& move : moves_in(position))
    others.emplace_back(Planner(position, {1, 1}, {move}).finish().value(), move);
  std::stable_sort(others.begin(), others.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  ++skill_.limits.seed;
  std::vector<std::string> moves = {
      move_json(move_search_for(position, skill_).finish().best().placement)};
  for (const auto& [value, move] : others) {
    const std::string text = move_json(move.placement);
    if (text != moves[0] && moves.size() < kMaxSuggested) moves.push_back(text);
  }
  return moves;
}

}  // namespace blocks::tbp
