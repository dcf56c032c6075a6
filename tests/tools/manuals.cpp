// `make manuals` runs this program to save the man page, the completions and the settings tables.
#include "tests/support/manuals.hpp"

#include <cstdio>

#include "base/files.hpp"

int main() {
  try {
    for (const auto& [path, text] : blocks::generate_manuals()) blocks::replace_file(path, text);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
