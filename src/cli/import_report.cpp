#include "cli/import_report.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "cli/reports.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

bool has_failed(const ImportedFile& file) { return !file.error.empty(); }
bool was_added(const ImportedFile& file) { return file.added.is_new; }
bool is_duplicate(const ImportedFile& file) { return !has_failed(file) && !was_added(file); }

std::ptrdiff_t count_files(const std::vector<ImportedFile>& files,
                           bool (*test)(const ImportedFile&)) {
  return std::count_if(files.begin(), files.end(), test);
}

const char* import_status(const ImportedFile& file) {
  if (has_failed(file)) return "failed";
  return was_added(file) ? "added" : "duplicate";
}

std::string imported_file_json(const ImportedFile& file, const Store& store) {
  using namespace json;
  Members members = {{"file", text(file.name)}, {"status", text(import_status(file))}};
  if (has_failed(file)) {
    members.emplace_back("reason", text(file.error));
    return object(members);
  }
  const std::optional<int> side = store.imports.get().own_side(file.players);
  members.insert(members.end(),
                 {{"source", text(file.source)},
                  {"date", text(date_from_file_name(file.added.replay_name))},
                  {"players", json_array_of(file.players, text)},
                  {"side", side ? number(*side + 1) : "null"},
                  {"refused_rounds", json_array_of(file.refusals, text)},
                  {"replay", text(store.archive.imported_path(file.added.replay_name))}});
  return object(members);
}

}  // namespace

std::string imported_file_line(const ImportedFile& file) {
  constexpr int kStatusWidth = 11;
  const std::string date = date_from_file_name(file.added.replay_name).substr(0, kIsoDateLength);
  std::string line =
      padded_to(import_status(file), kStatusWidth) + date + "  " + printable(file_name(file.name));
  if (!file.players.front().empty())
    line += ": " + joined({file.players.begin(), file.players.end()}, " v ");
  return line;
}

std::string import_summary(const std::vector<ImportedFile>& files, int other_files) {
  std::string text = count_with_noun(count_files(files, was_added), "game") + " added";
  if (const auto count = count_files(files, is_duplicate))
    text += ", " + std::to_string(count) + " already in your history";
  if (const auto count = count_files(files, has_failed))
    text += ", " + std::to_string(count) + " failed";
  if (other_files > 0) text += ", " + count_with_noun(other_files, "other file") + " skipped";
  return text + ".";
}

std::string import_json(const std::vector<ImportedFile>& files, bool ok, const Store& store) {
  using namespace json;
  const auto file_json = [&](const ImportedFile& file) { return imported_file_json(file, store); };
  return object({{"ok", boolean(ok)},
                 {"added", number(count_files(files, was_added))},
                 {"duplicates", number(count_files(files, is_duplicate))},
                 {"failed", number(count_files(files, has_failed))},
                 {"names", json_array_of(store.imports.get().own_names(), text)},
                 {"files", json_array_of(files, file_json)}});
}

}  // namespace blocks
