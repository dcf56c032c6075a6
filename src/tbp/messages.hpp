// Converts pieces, moves and positions to and from the JSON of the Tetris Bot Protocol (TBP).
// See docs/bots.md. Unlike the engine, TBP counts y upwards from the floor, and locates a piece by
// its centre cell. The parsers throw an Error for invalid input.
#pragma once

#include "base/json.hpp"
#include "game/match.hpp"
#include "search/moves.hpp"

namespace blocks::tbp {

// A TBP board always has this size.
constexpr int kWidth = 10;
constexpr int kHeight = 40;

// Returns the feature of the setup that TBP cannot express, or an empty string if there is none.
std::string unsupported_reason(const Setup& setup);

// Returns a message of this type as one line of JSON, without a newline.
std::string message(std::string_view type, json::Members members = {});
std::string rules_message(const Setup& setup);
// Returns the `start` message, which describes the current position of that side.
std::string start_message(const Match& match, int side);

std::string shape_json(Shape shape);
Shape parse_shape(const json::Value& letter);

std::string move_json(const Placement& placement);
// The placement is not checked against any board, so it may lie outside the well.
Placement parse_move(const json::Value& move);

}  // namespace blocks::tbp
