// This file implements the temporary HOME of the tests.
#include "tests/support/scratch.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace blocks {

namespace fs = std::filesystem;

ScratchHome::ScratchHome() : home_(fs::temp_directory_path() / "blocks-test-XXXXXX") {
  if (mkdtemp(home_.data()) == nullptr) throw std::runtime_error("cannot make " + home_);
  setenv("HOME", home_.c_str(), 1);
  // The game then leaves the clipboard of whoever runs the tests alone.
  setenv("SSH_CONNECTION", "test", 1);
  setenv("USER", "tester", 1);
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"})
    unsetenv(name);
}

ScratchHome::~ScratchHome() {
  std::error_code ignored;
  fs::remove_all(home_, ignored);
}

std::string ScratchHome::read(const std::string& name) const { return file_contents(path(name)); }

void ScratchHome::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::vector<std::string> ScratchHome::files(const std::string& folder) const {
  std::vector<std::string> names;
  // A missing folder is not an error. It has no files.
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator(path(folder), ignored)) {
    if (!entry.is_directory()) names.push_back(entry.path().string().substr(home_.size() + 1));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string file_contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace blocks
