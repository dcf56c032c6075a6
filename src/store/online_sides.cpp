#include "store/online_sides.hpp"

#include "base/files.hpp"
#include "formats/record_lines.hpp"
#include "game/setup.hpp"
#include "store/game_files.hpp"

namespace blocks {
namespace {

constexpr FileHeader kSidesHeader = {"sides", 1};

}  // namespace

OnlineSides OnlineSides::parse(std::string_view text) {
  OnlineSides sides;
  sides.unreadable_lines_ = read_record_lines(text, kSidesHeader, [&](std::string_view line) {
    if (take_word(line) != "side") throw Error("unknown kind of line");
    const std::string_view replay_name = take_word(line);
    sides.add(replay_name, parse_int(trimmed(line), 1, kMaxSides) - 1);
  });
  return sides;
}

std::string OnlineSides::format() const {
  std::string text = kSidesHeader.line() + unreadable_lines_;
  for (const Entry& entry : entries_)
    text += "side " + entry.replay_name + " " + std::to_string(entry.side + 1) + "\n";
  return text;
}

void OnlineSides::add(std::string_view replay_path, int side) {
  entries_.push_back({std::string(file_name(replay_path)), side});
}

std::optional<int> OnlineSides::find(std::string_view replay_path) const {
  for (const Entry& entry : entries_) {
    if (names_same_game(entry.replay_name, replay_path)) return entry.side;
  }
  return std::nullopt;
}

}  // namespace blocks
