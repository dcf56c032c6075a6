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

}  // namespace

bool is_foreign_replay(std::string_view text) {
  text = trimmed(text);
  return text.starts_with('{') || text.starts_with(jstris::kCodePrefix);
}

ImportedMatch import_match(std::string_view text) {
  if (text.size() > kMaxImportBytes)
    throw Error("the replay is over " + std::to_string(kMaxImportBytes >> 20) + " MiB long");
  text = trimmed(text);
  if (text.starts_with(jstris::kCodePrefix))
    return jstris::import_file(parse_foreign_json(jstris::expand_code(text, kMaxImportBytes)));
  if (text.starts_with('{')) {
    const json::Value file = parse_foreign_json(text);
    if (jstris::is_replay(file)) return jstris::import_file(file);
    if (tetrio::is_replay(file)) return tetrio::import_file(file);
  }
  throw Error("this is not a TETR.IO or Jstris replay");
}

}  // namespace blocks
