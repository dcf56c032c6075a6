// The built-in bot, for another program's game. Lines go in and lines come out.
#pragma once

#include "search/bot.hpp"
#include "search/position.hpp"
#include "tbp/messages.hpp"

namespace blocks::tbp {

class Server {
 public:
  explicit Server(int level);

  std::string info() const;
  // Its answer, if that needs one. Throws an Error if it makes no sense, and can then go on.
  std::string hear(std::string_view line);
  bool done() const { return done_; }

 private:
  struct Well {
    using Row = std::array<int, kWidth>;
    std::vector<Row> rows;  // from the floor up
    PieceQueue piece_queue;
    Chain chain;
  };

  static Well read_start(const json::Value& start);
  static void add_piece(Well& well, const json::Value& letter);
  void play(Well& well, const Placement& placement) const;
  std::vector<std::string> suggest(const Well& well);

  int level_;
  Skill skill_;
  Rules rules_;
  std::optional<Well> well_;  // between a start and a stop
  bool done_ = false;
};

}  // namespace blocks::tbp
