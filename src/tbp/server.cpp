#include "tbp/server.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/version.hpp"
#include "coach/moves.hpp"

namespace blocks::tbp {
namespace {

// The search needs to know only whether a filled cell is garbage.
int parse_cell(const json::Value& cell) {
  if (cell.is_null()) return kEmpty;
  return cell.text() == "G" ? kGarbage : kStone;
}

// Returns every legal move, best first, as judged without looking ahead.
std::vector<Move> ranked_moves(const Position& position) {
  struct ScoredMove {
    int score;
    Move move;
  };
  std::vector<ScoredMove> scored;
  for (const Move& move : legal_moves(position))
    scored.push_back({Planner(position, {1, 1}, {move}).finish().value(), move});
  std::stable_sort(scored.begin(), scored.end(),
                   [](const ScoredMove& a, const ScoredMove& b) { return a.score > b.score; });
  std::vector<Move> moves;
  moves.reserve(scored.size());
  for (const ScoredMove& entry : scored) moves.push_back(entry.move);
  return moves;
}

}  // namespace

Server::Server(int level)
    : level_(level), skill_(skill_at(level)), rules_(row_named(all_rule_sets(), "guideline")) {
  // Few front ends have 180 rotation, and TBP gives them no way to say so.
  rules_.half_turn = false;
}

std::string Server::info() const {
  const std::string name = level_ == kMaxBotLevel ? "blocks" : "blocks " + std::to_string(level_);
  const json::Members members = {{"name", json::text(name)},
                                 {"version", json::text(kVersion)},
                                 {"author", json::text("the blocks project")},
                                 {"features", "[]"}};
  return message("info", members) + "\n";
}

std::string Server::handle_line(std::string_view line) {
  if (trimmed(line).empty()) return "";
  const json::Value request = json::parse(line);
  const std::string& type = request["type"].text();
  done_ = type == "quit";
  if (type == "rules") return message("ready") + "\n";
  if (type == "suggest")
    return message("suggestion", {{"moves", json::array(suggest_moves())}}) + "\n";
  try {
    if (type == "start") {
      game_ = parse_start(request);
    } else if (type == "stop") {
      game_.reset();
    } else if (type == "play" && game_) {
      place_piece(*game_, parse_move(request["move"]));
    } else if (type == "new_piece" && game_) {
      add_to_queue(*game_, request["piece"]);
    }
  } catch (const Error&) {
    // The bot has lost track of the game, so it suggests nothing until the next `start`.
    game_.reset();
    throw;
  }
  return "";
}

Server::GameState Server::parse_start(const json::Value& start) {
  GameState game;
  for (const json::Value& row : start["board"].array()) {
    const std::vector<json::Value>& row_cells = row.array();
    if (row_cells.size() != kWidth || game.rows.size() == kHeight)
      throw Error("the board is not 40 rows of 10");
    GameState::Row& parsed = game.rows.emplace_back();
    std::transform(row_cells.begin(), row_cells.end(), parsed.begin(), parse_cell);
  }
  game.rows.resize(kHeight);
  for (const json::Value& letter : start["queue"].array()) add_to_queue(game, letter);
  if (!start["hold"].is_null()) game.piece_queue.held = parse_shape(start["hold"]);
  // The limit on the combo leaves it room to grow without overflowing.
  game.chain = {start["combo"].integer(0, kMaxInt / 2), start["back_to_back"].boolean()};
  return game;
}

void Server::add_to_queue(GameState& game, const json::Value& letter) {
  if (game.piece_queue.queue.size() == Dealer::kMaxGiven)
    throw Error("the queue has more than 1,000 pieces");
  game.piece_queue.queue.push_back(parse_shape(letter));
}

void Server::place_piece(GameState& game, const Placement& placement) const {
  const Shape shape = placement.piece.shape;
  if (!game.piece_queue.can_play_within(shape, 1))
    throw Error("that piece is neither next nor in hold");
  game.piece_queue.play(shape);
  for (const Point& cell : cells(rules_, placement.piece)) {
    const int x = cell.x;
    const int y = kRows - 1 - cell.y;
    const bool on_board = x >= 0 && x < kWidth && y >= 0 && y < kHeight;
    if (!on_board || game.rows[y][x] != kEmpty) throw Error("that move does not fit");
    game.rows[y][x] = kStone;
  }
  const auto is_full = [](const GameState::Row& row) {
    return std::count(row.begin(), row.end(), kEmpty) == 0;
  };
  const auto lines = static_cast<int>(std::erase_if(game.rows, is_full));
  game.rows.resize(kHeight);
  Clear clear{lines, placement.spin};
  game.chain.extend(clear);
}

// The search sees only as many rows as the engine's board has.
Position Server::search_position(const GameState& game) const {
  // This many pieces are enough to find a perfect clear.
  constexpr std::size_t kMaxQueueLength = 11;
  StartPosition start{
      .queue = game.piece_queue.queue, .held = game.piece_queue.held, .chain = game.chain};
  // With an empty queue, the held piece is the only one that can be played.
  if (start.queue.empty() && start.held) {
    start.queue = {*start.held};
    start.held.reset();
  }
  if (start.queue.size() > kMaxQueueLength) start.queue.resize(kMaxQueueLength);
  for (int y = 0; y < kRows; ++y)
    std::copy(game.rows[y].begin(), game.rows[y].end(), start.board[kRows - 1 - y].begin());

  Position position = position_of(rules_, start);
  position.can_hold = skill_.uses_hold;
  position.strategy = skill_.uses_hold ? Strategy::Duel : Strategy::Survive;
  const auto is_garbage_row = [](const GameState::Row& row) {
    return std::count(row.begin(), row.end(), kGarbage) == kWidth - 1;
  };
  int& garbage_rows = position.stack.garbage;
  while (garbage_rows < kRows && is_garbage_row(game.rows[garbage_rows])) ++garbage_rows;
  return position;
}

// Returns moves as JSON, best first. The front end may spawn or rotate pieces differently and be
// unable to reach the best move, so alternatives follow that move.
std::vector<std::string> Server::suggest_moves() {
  constexpr std::size_t kMaxMoves = 20;
  if (!game_) return {};
  if (game_->piece_queue.queue.empty() && !game_->piece_queue.held) return {};
  const Position position = search_position(*game_);
  const bool topped_out = position.stack.grid.overlaps(cells(rules_, position.piece));
  if (topped_out) return {};

  // Each search gets a new seed for the random mistakes of the weaker levels.
  ++skill_.limits.seed;
  const std::string best = move_json(move_search_for(position, skill_).finish().best().placement);
  std::vector<std::string> moves = {best};
  for (const Move& move : ranked_moves(position)) {
    const std::string alternative = move_json(move.placement);
    if (alternative != best && moves.size() < kMaxMoves) moves.push_back(alternative);
  }
  return moves;
}

}  // namespace blocks::tbp
