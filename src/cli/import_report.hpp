// Formats what `blocks import` did with each file. No function here ends its text with a newline.
#pragma once

#include "store/store.hpp"

namespace blocks {

// An ImportedFile is what became of one file or code.
struct ImportedFile {
  std::string name;
  // The other members are set only if the error is empty.
  std::string error{};
  ImportLibrary::Added added{};
  std::string source{};
  PlayerNames players{};
  // This has an entry for each side.
  std::vector<ImportedHandling> handling{};
  std::vector<std::string> refusals{};
};

// Returns text such as "added      2026-05-09  first.ttrm: ann v bob". The file must have no error.
std::string imported_file_line(const ImportedFile& file);

// `other_files` counts the files in the folders that were not replays.
std::string import_summary(const std::vector<ImportedFile>& files, int other_files);
std::string import_json(const std::vector<ImportedFile>& files, bool ok, const Store& store);

}  // namespace blocks
