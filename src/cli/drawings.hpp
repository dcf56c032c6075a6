// Boards, pieces and keys as the commands print them, in plain text and in JSON.
#pragma once

#include "base/json.hpp"
#include "formats/fumen.hpp"
#include "game/actions.hpp"

namespace blocks {

std::string drawn(const Rules& rules, const Board& board, const Piece& piece);
std::string cells_json(const Rules& rules, const Piece& piece);  // with y up from the floor

std::string key_names(const Keys& keys);
std::string keys_json(const Keys& keys);

std::string pages_text(std::span<const FumenPage> pages);
std::string pages_json(std::span<const FumenPage> pages);

}  // namespace blocks
