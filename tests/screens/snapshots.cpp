#include "tests/screens/snapshots.hpp"

#include <algorithm>
#include <fstream>

#include "tests/support/screen_printer.hpp"
#include "tests/support/snapshot.hpp"

namespace blocks {

// This listener serves every test in the program, not only the snapshots.
REGISTER_LISTENER("screens", 1, ScreenPrinter);

namespace {

// Overwrites the digits with zeros wherever `pattern` occurs. A '0' in it matches any digit.
void mask_digits(std::string& text, const std::string& pattern) {
  const auto matches = [](char shown, char wanted) {
    return wanted == '0' ? shown >= '0' && shown <= '9' : shown == wanted;
  };
  auto position = text.begin();
  while (true) {
    position = std::search(position, text.end(), pattern.begin(), pattern.end(), matches);
    if (position == text.end()) return;
    position = std::copy(pattern.begin(), pattern.end(), position);
  }
}

// Masks the two things that differ from run to run: a new replay's name, which comes from the
// real time, and a host's five-digit port, which the system chooses.
std::string masked(std::string text) {
  mask_digits(text, "00000000-000000-000000");
  mask_digits(text, "127.0.0.1:00000");
  return text;
}

std::string heading_for(Size size) {
  return "== " + std::to_string(size.columns) + "x" + std::to_string(size.rows) + "\n";
}

// Returns the part of a snapshot file that holds one size.
std::string section_of(const std::string& file, Size size) {
  const std::size_t start = file.find(heading_for(size));
  if (start == std::string::npos) return "(nothing)\n";
  const std::size_t end = file.find("\n== ", start);
  return file.substr(start, end == std::string::npos ? end : end + 1 - start);
}

}  // namespace

void check_snapshot(Rig& rig, const std::string& name, const std::vector<Size>& sizes) {
  const Size original = rig.canvas().size();
  std::string actual;
  for (const Size size : sizes) {
    rig.resize(size);
    actual += heading_for(size) + masked(readable_text(rig.canvas())) + "styles " +
              style_hash(rig.canvas()) + "\n";
  }
  rig.resize(original);

  const std::string path = "tests/snapshots/" + name + ".txt";
  const char* update = std::getenv("UPDATE_SNAPSHOTS");
  if (update != nullptr && std::string_view(update) == "1")
    std::ofstream(path, std::ios::binary) << actual;
  const std::string expected = file_contents(path);
  std::string differences;
  for (const Size size : sizes) {
    if (section_of(expected, size) != section_of(actual, size))
      differences +=
          "Expected " + section_of(expected, size) + "Actual " + section_of(actual, size);
  }
  if (expected == actual) return;
  FAIL_CHECK(path, " differs. If the change is intended, run `make snapshots`.\n", differences);
}

}  // namespace blocks
