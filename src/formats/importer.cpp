#include "formats/importer.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "formats/jstris.hpp"
#include "formats/jstris_encoding.hpp"
#include "formats/tetrio_file.hpp"

namespace blocks {
namespace {

json::Value parse_foreign_json(std::string_view text) {
  try {
    return json::parse(text, kMaxImportBytes);
  } catch (const Error& error) {
    throw Error(std::string("the replay is damaged or cut short: ") + error.what());
  }
}

// A code may have been pasted with quotes, a code fence or the marks of a quoted email around its
// lines. The last bytes here are those of the curly quotes in UTF-8.
constexpr std::string_view kAroundCode = " \t\r\n\"'`<>\xE2\x80\x98\x99\x9C\x9D";

std::string bare_code(std::string_view text) {
  std::string code(text);
  std::erase_if(code, [](char c) { return kAroundCode.find(c) != std::string_view::npos; });
  return code;
}

// JSON that was copied from a chat may be inside a code fence, which may name its language.
std::string_view without_fence(std::string_view text) {
  constexpr std::string_view kFence = "```";
  text = trimmed(text);
  if (!text.starts_with(kFence)) return text;
  text.remove_prefix(kFence.size());
  if (text.starts_with("json")) text.remove_prefix(std::string_view("json").size());
  if (text.ends_with(kFence)) text.remove_suffix(kFence.size());
  return trimmed(text);
}

}  // namespace

bool is_jstris_code(std::string_view text) {
  const std::size_t start = text.find_first_not_of(kAroundCode);
  return start != std::string_view::npos && text.substr(start).starts_with(jstris::kCodePrefix);
}

bool is_foreign_replay(std::string_view text) {
  return without_fence(text).starts_with('{') || is_jstris_code(text);
}

ImportedMatch import_match(std::string_view text) {
  if (text.size() > kMaxImportBytes)
    throw Error("it is larger than the limit of " + std::to_string(kMaxImportBytes >> 20) +
                " MiB for another game's replay");
  text = without_fence(text);
  if (is_jstris_code(text)) {
    const std::string expanded = jstris::expand_code(bare_code(text), kMaxImportBytes);
    return jstris::import_file(parse_foreign_json(expanded));
  }
  if (text.starts_with('{')) {
    const json::Value file = parse_foreign_json(text);
    if (jstris::is_replay(file)) return jstris::import_file(file);
    if (tetrio::is_replay(file)) return tetrio::import_file(file);
  }
  throw Error("it is not a TETR.IO or Jstris replay");
}

}  // namespace blocks
