#include "store/friends.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kFriendsHeader = {"friends", 1};
constexpr std::size_t kMaxFriends = 1000;
constexpr int kMaxMatches = 1'000'000'000;

// A line has the form "friend WON LOST NAME".
Friends::Friend parse_friend(std::string_view line) {
  if (lowercased(take_word(line)) != "friend") throw Error("unknown kind of line");
  const int won = parse_int(take_word(line), 0, kMaxMatches);
  const int lost = parse_int(take_word(line), 0, kMaxMatches);
  return {.name = checked_name(as_utf8(trimmed(line))), .won = won, .lost = lost};
}

}  // namespace

Friends Friends::parse(std::string_view text) {
  Friends parsed;
  parsed.unreadable_lines_ = read_record_lines(text, kFriendsHeader, [&](std::string_view line) {
    parsed.friends_.push_back(parse_friend(line));
  });
  return parsed;
}

std::string Friends::format() const {
  std::string text = kFriendsHeader.line() + unreadable_lines_;
  for (const auto& [name, won, lost] : friends_)
    text += "friend " + std::to_string(won) + " " + std::to_string(lost) + " " + name + "\n";
  return text;
}

Friends::Friend Friends::record_against(const std::string& name) const {
  const Friend* known = find_row(friends_, name);
  return known != nullptr ? *known : Friend{name};
}

void Friends::add_match(const std::string& name, bool won) {
  Friend record = record_against(name);
  int& count = won ? record.won : record.lost;
  count = std::min(count + 1, kMaxMatches);
  std::erase_if(friends_, [&](const Friend& entry) { return entry.name == name; });
  if (friends_.size() >= kMaxFriends) friends_.erase(friends_.begin());
  friends_.push_back(record);
}

}  // namespace blocks
