#include "store/friends.hpp"
#include "base/encoding.hpp"
#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kFriendsHeader = {"friends", 1};
constexpr int kMaxMatches = 1'000'000'000;

}  // namespace

Friends::Friend Friends::record_against(const std::string& name) const {
  const Friend* known = find_row(all, name);
  return known != nullptr ? *known : Friend{name};
}

void Friends::add_match(const std::string& name, bool won) {
  Friend record = record_against(name);
  int& count = won ? record.won : record.lost;
  count = std::min(count + 1, kMaxMatches);
  std::erase_if(all, [&](const Friend& one) { return one.name == name; });
  if (all.size() >= kMost) all.erase(all.begin());
  all.push_back(record);
}

Friends Friends::parse(std::string_view text) {
  Friends friends;
  friends.unread = read_record_lines(text, kFriendsHeader, [&](std::string_view line) {
    parse_choice(take_word(line), {"friend"});
    const auto count = [&] { return parse_int(take_word(line), 0, kMaxMatches); };
    Friend one{.name = "", .won = count(), .lost = count()};
    one.name = checked_name(as_utf8(trimmed(line)));
    friends.all.push_back(one);
  });
  return friends;
}

std::string Friends::format() const {
  std::string text = kFriendsHeader.line() + unread;
  for (const Friend& one : all)
    text +=
        joined({"friend", std::to_string(one.won), std::to_string(one.lost), one.name + "\n"}, " ");
  return text;
}

}  // namespace blocks
