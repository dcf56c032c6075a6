// Splits the lines of the config file into names, values and comments. The values themselves are
// parsed in profile/setting_values.cpp.
#include "store/config.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "profile/presets.hpp"
#include "term.hpp"

namespace blocks {
namespace {

constexpr int kConfigVersion = 1;

// A parsed line of the form `name = value  # comment`.
struct ConfigLine {
  // The name is empty for a blank line, a comment or a [section].
  std::string_view name{};
  // The raw value includes any quotes. It points into the file's text, so it can be replaced there.
  std::string_view raw_value{};
  std::string value{};
  std::string syntax_error{};
};

// ---- Comments ----

bool is_blank(char c) { return c == ' ' || c == '\t'; }

bool starts_with_comment_mark(std::string_view text) {
  return text.starts_with('#') || text.starts_with(';') || text.starts_with("//");
}

// Distinguishes a list of keys from the words of a comment. The list may end in a comment of its
// own.
bool looks_like_key_list(std::string_view text) {
  // Splitting "a, b" at its comma gives an empty entry too, so each key may take two entries.
  constexpr std::size_t kMaxEntries = 2 * Bindings::kMaxKeysPerCommand;
  std::size_t entries = 0;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const bool is_last_word = trimmed(text).empty();
    if (entries > 0 && starts_with_comment_mark(word) && !is_last_word) break;
    for (const std::string_view name : split(word, ',')) {
      ++entries;
      const bool could_be_key = text_width(name) <= 1 || is_key_name(name);
      if (entries > kMaxEntries || !could_be_key) return false;
    }
  }
  return true;
}

// Returns true if `text`, which is the end of a line, is a comment. A '#' or ';' may instead begin
// a colour, be a key, or be part of a name such as "Player #1". `setting` is null if it is unknown.
bool is_comment(std::string_view text, const Setting* setting, bool at_value_start) {
  if (!starts_with_comment_mark(text)) return false;
  if (setting == nullptr || text.starts_with("//")) return true;
  const bool ends_line = text.size() == 1;
  if (setting->kind == Setting::Kind::PieceColor) {
    const bool starts_color = at_value_start && !ends_line && !is_blank(text[1]);
    return !starts_color;
  }
  if (setting->kind == Setting::Kind::Name) {
    const bool starts_number = text[0] == '#' && !ends_line && text[1] >= '0' && text[1] <= '9';
    return !starts_number;
  }
  if (setting->kind == Setting::Kind::KeyList) {
    const bool is_key = at_value_start ? looks_like_key_list(text.substr(1)) : ends_line;
    return !is_key;
  }
  return true;
}

// A comment either replaces the whole value or follows a blank. A lone character is always a value.
std::string_view without_comment(std::string_view value, const Setting* setting) {
  if (value.size() <= 1) return value;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const bool at_value_start = i == 0;
    const bool starts_word = at_value_start || is_blank(value[i - 1]);
    if (starts_word && is_comment(value.substr(i), setting, at_value_start))
      return value.substr(0, i);
  }
  return value;
}

// ---- Quotes ----

struct QuotePair {
  std::string_view open;
  std::string_view close;
};

// Returns the kind of quotes that `text` opens with. Word processors turn straight quotes into
// curly ones, so those are accepted too.
std::optional<QuotePair> opening_quotes(std::string_view text) {
  constexpr std::array<QuotePair, 4> kPairs = {{{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};
  for (const QuotePair& quotes : kPairs) {
    if (text.starts_with(quotes.open)) return quotes;
  }
  return std::nullopt;
}

bool has_unclosed_quote(std::string_view text) {
  const std::optional<QuotePair> quotes = opening_quotes(text);
  return quotes && text.find(quotes->close, quotes->open.size()) == std::string_view::npos;
}

// Sets the line's value and returns true, if `text` is a quoted value and at most a comment. Inside
// the quotes, a doubled closing quote stands for one quote.
bool parse_quoted_value(std::string_view text, ConfigLine& line) {
  const std::optional<QuotePair> quotes = opening_quotes(text);
  if (!quotes) return false;
  std::string value;
  std::string_view remaining = text.substr(quotes->open.size());
  while (true) {
    const std::size_t close_at = remaining.find(quotes->close);
    if (close_at == std::string_view::npos) return false;
    value += remaining.substr(0, close_at);
    remaining.remove_prefix(close_at + quotes->close.size());
    const bool doubled = remaining.starts_with(quotes->close);
    if (!doubled) break;
    value += quotes->close;
    remaining.remove_prefix(quotes->close.size());
  }
  const std::string_view after_value = trimmed(remaining);
  if (!after_value.empty() && !starts_with_comment_mark(after_value)) return false;
  line.raw_value = text.substr(0, text.size() - remaining.size());
  line.value = value;
  return true;
}

// ---- Lines ----

ConfigLine parse_config_line(std::string_view text) {
  text = trimmed(text);
  const bool is_section = text.starts_with('[') && text.ends_with(']');
  if (text.empty() || starts_with_comment_mark(text) || is_section) return {};
  const std::size_t separator = text.find_first_of("=:");
  if (separator == std::string_view::npos || separator == 0)
    return {.syntax_error = in_quotes(text) + " is not of the form 'name = value'"};

  ConfigLine line{.name = trimmed(text.substr(0, separator))};
  const std::string_view value_and_comment = trimmed(text.substr(separator + 1));
  if (parse_quoted_value(value_and_comment, line)) return line;

  const Setting* setting = find_setting(line.name);
  line.raw_value = trimmed(without_comment(value_and_comment, setting));
  line.value = line.raw_value;
  if (setting != nullptr && setting->kind == Setting::Kind::Name && has_unclosed_quote(line.value))
    line.syntax_error = "name: " + in_quotes(line.value) + " opens a quote and does not close it";
  return line;
}

// The player's name is quoted, because it may contain a comment mark.
std::string format_value(const Setting& setting, const Settings& settings) {
  std::string value = setting.get(settings);
  if (setting.kind != Setting::Kind::Name) return value;
  std::string quoted = "\"";
  for (const char c : value) {
    if (c == '"') quoted += '"';
    quoted += c;
  }
  return quoted + '"';
}

bool is_version_line(const ConfigLine& line) { return lowercased(line.name) == "version"; }

bool names_newer_version(const ConfigLine& line) {
  return is_version_line(line) && std::strtol(line.value.c_str(), nullptr, 10) > kConfigVersion;
}

bool is_preset_line(const ConfigLine& line) { return lowercased(line.name) == "preset"; }

// Applies the file's preset before its other lines, so that they win wherever they are.
void apply_preset_lines(std::string_view text, Settings& settings) {
  while (!text.empty()) {
    const ConfigLine line = parse_config_line(take_until(text, '\n'));
    const Preset* preset = is_preset_line(line) ? find_preset(line.value) : nullptr;
    if (preset != nullptr) preset->apply(settings);
  }
}

// Applies a line to `settings`. Returns the problem with the line, or "" if it has none.
std::string apply_line(const ConfigLine& line, Settings& settings,
                       std::vector<Binding>& bindings_set_so_far) {
  if (line.name.empty() || !line.syntax_error.empty()) return line.syntax_error;
  if (names_newer_version(line))
    return "version: the file comes from a newer version of blocks, and will not be changed";
  if (is_version_line(line)) return "";
  if (is_preset_line(line))
    return find_preset(line.value) != nullptr ? "" : "preset: " + not_a_preset(line.value);
  const Setting* setting = find_setting(line.name);
  if (setting == nullptr) {
    return "there is no setting " + in_quotes(line.name) +
           did_you_mean(line.name, names_of(setting_table()));
  }
  try {
    if (setting->kind == Setting::Kind::KeyList) {
      // The keys are tried on a copy, so that a conflict leaves the bindings unchanged.
      Settings changed = settings;
      setting->set(changed, as_utf8(line.value));
      claim_keys_set_by_player(changed.bindings, setting->binding, bindings_set_so_far);
      settings = changed;
    } else {
      setting->set(settings, as_utf8(line.value));
    }
  } catch (const Error& error) {
    return lowercased(line.name) + ": " + error.what();
  }
  return "";
}

std::string version_line() { return "version = " + std::to_string(kConfigVersion) + "\n"; }

}  // namespace

std::vector<std::string> read_config(std::string_view text, Settings& settings) {
  constexpr std::size_t kMaxProblems = 20;
  std::vector<std::string> problems;
  std::vector<Binding> bindings_set_so_far;
  apply_preset_lines(text, settings);
  for (int line_number = 1; !text.empty(); ++line_number) {
    const ConfigLine line = parse_config_line(take_until(text, '\n'));
    const std::string problem = apply_line(line, settings, bindings_set_so_far);
    if (!problem.empty() && problems.size() < kMaxProblems)
      problems.push_back(std::to_string(line_number) + ": " + problem);
  }
  return problems;
}

std::optional<std::string> with_setting(std::string_view text, const Setting& setting,
                                        const Settings& settings) {
  // If several lines name the setting, the last is the one in force.
  std::optional<std::string_view> old_value;
  for (std::string_view remaining = text; !remaining.empty();) {
    const ConfigLine line = parse_config_line(take_until(remaining, '\n'));
    if (names_newer_version(line)) return std::nullopt;
    if (!line.name.empty() && find_setting(line.name) == &setting) old_value = line.raw_value;
  }
  const std::string value = format_value(setting, settings);
  std::string changed(text);
  if (old_value) {
    const std::size_t offset = old_value->data() - text.data();
    const bool touches_comment =
        old_value->empty() && starts_with_comment_mark(text.substr(offset));
    return changed.replace(offset, old_value->size(), touches_comment ? value + " " : value);
  }
  if (changed.empty())
    changed = "# Settings for blocks. `blocks config` lists them all.\n" + version_line();
  if (!changed.ends_with('\n')) changed += '\n';
  // Release 2 may read the same file, and knows a renamed setting only by its old name.
  const std::string name(setting.old_name.empty() ? setting.name : setting.old_name);
  return changed + name + " = " + value + "\n";
}

std::string format_config(const Settings& settings, const std::string& path) {
  constexpr std::array<std::string_view, 3> kKeySetHeadings = {
      "Keys", "Two players: the one on the left", "Two players: the one on the right"};
  const std::string location = path.empty() ? "no config file: HOME is not set" : path;
  std::string text = "# " + printable(location) + "\n" + version_line();
  for (const Setting& setting : setting_table()) {
    if (setting.kind != Setting::Kind::KeyList) {
      text += "\n# " + std::string(setting.help) + " (" + setting.range() + ")\n";
    } else if (setting.binding.command == command_for(Action::Left)) {
      // Each set of keys starts with the keys for moving left.
      text += "\n# " + std::string(kKeySetHeadings[static_cast<int>(setting.binding.set)]) + "\n";
    }
    text += setting.name + " = " + format_value(setting, settings) + "\n";
  }
  return text;
}

ConfigText ConfigText::parse(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw Error("it is not text");
  return {std::string(text)};
}

}  // namespace blocks
