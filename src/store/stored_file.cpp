#include "store/stored_file.hpp"

namespace blocks {

std::string read_book(std::string_view text, std::string_view opening, int version,
                      const std::function<void(std::string_view)>& read) {
  std::string unread;
  while (!text.empty()) {
    const std::string_view line = trimmed(take_until(text, '\n'));
    if (line.starts_with(opening)) {
      if (line.substr(opening.size()) != std::to_string(version))
        throw TooNew("it comes from a newer version of blocks, and will not be changed");
      continue;
    }
    try {
      if (!line.empty()) read(line);
    } catch (const Error&) {
      unread.append(line) += '\n';
    }
  }
  return unread;
}

}  // namespace blocks
