// An empty HOME, in force for as long as this lives.
#pragma once

#include <string>
#include <vector>

namespace blocks {

class Scratch {
 public:
  static constexpr const char* kConfig = ".config/blocks/config.ini";
  static constexpr const char* kScores = ".local/share/blocks/scores";
  static constexpr const char* kReplays = ".local/share/blocks/replays";
  static constexpr const char* kUnfinished = ".local/state/blocks/unfinished";

  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name) const { return home_ + "/" + name; }
  std::string read(const std::string& name) const;
  void write(const std::string& name, const std::string& bytes) const;
  std::vector<std::string> files(const std::string& folder = "") const;  // at any depth, sorted

 private:
  std::string home_;
};

std::string contents_of(const std::string& path);
bool contains(std::string_view text, std::string_view part);

}  // namespace blocks
