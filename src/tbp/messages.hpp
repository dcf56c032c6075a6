// The Tetris Bot Protocol's way to write pieces and positions; see docs/bots.md.
// Its y runs up from the floor, and a piece is named by its centre. Readers throw an Error.
#pragma once

#include "base/json.hpp"
#include "game/match.hpp"
#include "search/moves.hpp"

namespace blocks::tbp {

constexpr int kWidth = 10;
constexpr int kHeight = 40;

// Why the protocol cannot tell a bot of that game. Empty if it can.
std::string unsupported_reason(const Setup& setup);

std::string message(std::string_view type, json::Members members = {});  // a whole line
std::string start_message(const Match& match, int side);

std::string shape_json(Shape shape);
Shape read_shape(const json::Value& letter);

// A placement that is read may lie anywhere, in the well or out of it.
std::string move_json(const Placement& placement);
Placement read_move(const json::Value& move);

}  // namespace blocks::tbp
