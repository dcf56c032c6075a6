// This file gives each test an empty HOME of its own, and has helpers for checking file contents.
#pragma once

#include <string>
#include <vector>

namespace blocks {

// Creates a temporary folder and points HOME at it. The destructor deletes the folder.
// Every `name` and `folder` below is a path relative to that HOME.
class ScratchHome {
 public:
  static constexpr const char* kConfig = ".config/blocks/config.ini";
  static constexpr const char* kScores = ".local/share/blocks/scores";
  static constexpr const char* kReplays = ".local/share/blocks/replays";
  static constexpr const char* kUnfinished = ".local/state/blocks/unfinished";
  static constexpr const char* kTips = ".local/state/blocks/tips";

  ScratchHome();
  ~ScratchHome();
  ScratchHome(const ScratchHome&) = delete;
  ScratchHome& operator=(const ScratchHome&) = delete;

  std::string path(const std::string& name) const { return home_ + "/" + name; }

  // Returns the file's contents, or an empty string if the file is missing.
  std::string read(const std::string& name) const;

  // Writes the file, and creates its folders if they are missing.
  void write(const std::string& name, const std::string& bytes) const;

  // Returns the sorted names of the files in the folder and in all of its subfolders.
  std::vector<std::string> files(const std::string& folder = "") const;

 private:
  std::string home_;
};

// Returns the file's contents, or an empty string if the file cannot be read.
std::string file_contents(const std::string& path);

bool contains(std::string_view text, std::string_view part);

}  // namespace blocks
