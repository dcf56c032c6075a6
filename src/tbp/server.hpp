// Offers the built-in bot to another program's game through the Tetris Bot Protocol (TBP).
// This is `blocks tbp`. TBP calls the other program the "front end".
#pragma once

#include "search/bot.hpp"
#include "search/position.hpp"
#include "tbp/messages.hpp"

namespace blocks::tbp {

// Follows the front end's game and suggests moves. The caller does the input and output.
class Server {
 public:
  explicit Server(int level);

  // Returns the `info` line, with which a bot must begin.
  std::string info() const;
  // Handles a line from the front end. Returns the reply as a whole line, or an empty string if no
  // reply is needed. Throws an Error for an invalid line, and can still be used afterwards.
  std::string handle_line(std::string_view line);
  // Returns whether the front end has sent `quit`.
  bool done() const { return done_; }

 private:
  // The front end's game. Its board is taller than the engine's, so an Engine cannot hold it.
  struct GameState {
    using Row = std::array<int, kWidth>;
    // Row 0 is the floor.
    std::vector<Row> rows;
    PieceQueue piece_queue;
    Chain chain;
  };

  static GameState parse_start(const json::Value& start);
  static void add_to_queue(GameState& game, const json::Value& letter);
  void place_piece(GameState& game, const Placement& placement) const;
  Position search_position(const GameState& game) const;
  std::vector<std::string> suggest_moves();

  int level_;
  Skill skill_;
  Rules rules_;
  // There is a game only between `start` and `stop`.
  std::optional<GameState> game_;
  bool done_ = false;
};

}  // namespace blocks::tbp
