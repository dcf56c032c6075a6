#include "store/config.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "term.hpp"

namespace blocks {
namespace {

constexpr std::size_t kMaxProblems = 20;

// name = value  # comment
struct Line {
  std::string_view name{};     // empty for a blank line, a comment or a [section]
  std::string_view written{};  // the value with its quotes, as a part of the line
  std::string value{};
  std::string problem{};
};

bool starts_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with(';') || text.starts_with("//");
}

enum class Where { Start, Later };  // in the value

bool all_keys(std::string_view text) {
  std::size_t keys = 0;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (keys > 0 && starts_comment(word) && !trimmed(text).empty()) break;
    for (const std::string_view name : split(word, ',')) {
      if (++keys > 2 * Bindings::kMaxKeys || (text_width(name) > 1 && !is_key_name(name)))
        return false;
    }
  }
  return true;
}

// A comment's mark can also begin a colour, be a key, or be part of a name such as "Player #1".
// After a value it is a comment wherever it could be one, as it always has been.
bool starts_comment(std::string_view text, const Setting* row, Where where) {
  if (!starts_comment(text)) return false;
  if (row == nullptr || text.starts_with("//")) return true;
  const bool word_follows = text.size() > 1 && text[1] != ' ' && text[1] != '\t';
  switch (row->kind) {
    case Setting::Kind::PieceColor: return where == Where::Later || !word_follows;
    case Setting::Kind::Name:
      return !(word_follows && text[0] == '#' && text[1] >= '0' && text[1] <= '9');
    case Setting::Kind::KeyList:
      return where == Where::Later ? text.size() > 1 : !all_keys(text.substr(1));
    default: return true;
  }
}

constexpr std::array<std::array<std::string_view, 2>, 4> kQuotes = {
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};

bool quote_left_open(std::string_view text) {
  return std::any_of(kQuotes.begin(), kQuotes.end(), [&](const auto& quotes) {
    return text.starts_with(quotes[0]) &&
           text.find(quotes[1], quotes[0].size()) == std::string_view::npos;
  });
}

// Inside quotes, a quote is written twice. Word processors curl them, so those count too.
bool take_quoted(std::string_view rest, Line& line) {
  for (const auto& [open, close] : kQuotes) {
    if (!rest.starts_with(open)) continue;
    std::string value;
    for (std::size_t at = open.size(); at < rest.size(); ++at) {
      if (rest.substr(at).starts_with(close)) {
        at += close.size();
        if (!rest.substr(at).starts_with(close)) {
          const std::string_view after = trimmed(rest.substr(at));
          if (!after.empty() && !starts_comment(after)) return false;
          line.written = rest.substr(0, at);
          line.value = value;
          return true;
        }
      }
      value += rest[at];
    }
  }
  return false;
}

Line parse_line(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || starts_comment(text) || (text[0] == '[' && text.ends_with(']'))) return {};
  const std::size_t sign = text.find_first_of("=:");
  if (sign == std::string_view::npos || sign == 0) {
    return {.problem = in_quotes(text) + " is not of the form 'name = value'"};
  }
  Line line{trimmed(text.substr(0, sign))};
  const std::string_view rest = trimmed(text.substr(sign + 1));
  if (take_quoted(rest, line)) return line;
  const Setting* row = find_setting(line.name);
  std::size_t end = rest.size() > 1 && starts_comment(rest, row, Where::Start) ? 0 : rest.size();
  for (std::size_t at = 1; at < end; ++at) {
    if ((rest[at - 1] == ' ' || rest[at - 1] == '\t') &&
        starts_comment(rest.substr(at), row, Where::Later))
      end = at;
  }
  line.written = trimmed(rest.substr(0, end));
  line.value = line.written;
  if (row != nullptr && row->kind == Setting::Kind::Name && quote_left_open(line.value)) {
    line.problem = "name: " + in_quotes(line.value) + " opens a quote and does not close it";
  }
  return line;
}

std::string written_value(const Setting& row, const Settings& settings) {
  std::string value = row.get(settings);
  if (row.kind != Setting::Kind::Name) return value;
  std::string quoted = "\"";
  for (const char c : value) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

bool is_version(const Line& line) { return lowered(line.name) == "version"; }

bool is_newer(const Line& line) {
  return is_version(line) && std::strtol(line.value.c_str(), nullptr, 10) > kConfigVersion;
}

void set_keys(const Setting& row, const Line& line, Settings& settings,
              std::vector<Binding>& named) {
  Settings trial = settings;
  row.set(trial, as_utf8(line.value));
  claim_named_keys(trial.bindings, row.binding, named);
  settings = trial;
}

}  // namespace

std::vector<std::string> read_config(std::string_view text, Settings& settings) {
  std::vector<std::string> problems;
  std::vector<Binding> named;
  for (int number = 1; !text.empty(); ++number) {
    const Line line = parse_line(take_until(text, '\n'));
    const Setting* row =
        line.name.empty() || !line.problem.empty() ? nullptr : find_setting(line.name);
    std::string problem = line.problem;
    try {
      if (row != nullptr && row->kind == Setting::Kind::KeyList) {
        set_keys(*row, line, settings, named);
      } else if (row != nullptr) {
        row->set(settings, as_utf8(line.value));
      } else if (is_newer(line)) {
        throw Error("the file comes from a newer version of blocks, and will not be changed");
      } else if (problem.empty() && !line.name.empty() && !is_version(line)) {
        problem = "there is no setting " + in_quotes(line.name) +
                  did_you_mean(line.name, names_of(setting_table()));
      }
    } catch (const Error& error) {
      problem = lowered(line.name) + ": " + error.what();
    }
    if (!problem.empty() && problems.size() < kMaxProblems) {
      problems.push_back(std::to_string(number) + ": " + problem);
    }
  }
  return problems;
}

std::optional<std::string> with_setting(std::string_view text, const Setting& row,
                                        const Settings& settings) {
  const std::string value = written_value(row, settings);
  std::optional<std::string_view> old;  // on the last line that sets it, which is the one in force
  for (std::string_view rest = text; !rest.empty();) {
    const Line line = parse_line(take_until(rest, '\n'));
    if (is_newer(line)) return std::nullopt;
    if (!line.name.empty() && find_setting(line.name) == &row) old = line.written;
  }
  std::string changed(text);
  if (old) {
    const std::size_t at = old->data() - text.data();
    const bool comment_follows = old->empty() && starts_comment(text.substr(at));
    return changed.replace(at, old->size(), comment_follows ? value + " " : value);
  }
  if (changed.empty()) {
    changed = "# Settings for blocks. `blocks config` lists them all.\nversion = " +
              std::to_string(kConfigVersion);
  }
  if (!changed.ends_with('\n')) changed += '\n';
  return changed + row.name + " = " + value + "\n";
}

std::string format_config(const Settings& settings, const std::string& path) {
  std::string text = "# " + printable(path.empty() ? "no config file: HOME is not set" : path) +
                     "\nversion = " + std::to_string(kConfigVersion) + "\n";
  for (const Setting& row : setting_table()) {
    if (row.kind != Setting::Kind::KeyList) {
      text += "\n# " + std::string(row.help) + " (" + row.range() + ")\n";
    } else if (row.binding.command == command_for(Action::Left)) {
      constexpr std::array<std::string_view, 3> kHeadings = {
          "Keys", "Two players: the one on the left", "Two players: the one on the right"};
      text += "\n# " + std::string(kHeadings[static_cast<int>(row.binding.set)]) + "\n";
    }
    text += row.name + " = " + written_value(row, settings) + "\n";
  }
  return text;
}

ConfigText ConfigText::parse(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw Error("it is not text");
  return {std::string(text)};
}

}  // namespace blocks
