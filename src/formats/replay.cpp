#include "formats/replay.hpp"

#include <algorithm>
#include <charconv>

#include "base/encoding.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

// These tables are indexed by an input's stroke and kind. A key input is written with the
// name of its action, so its kind has no name.
constexpr std::array<std::string_view, 5> kStrokeSuffixes = {"", "*", "?", "+", "-"};
constexpr std::array<std::string_view, 5> kKindNames = {"", "garbage", "forfeit", "targeting",
                                                        "target"};

bool has_value(Input::Kind kind) {
  return kind == Input::Kind::Targeting || kind == Input::Kind::Target;
}

// The first side is written as ":", the second as "/", and the third as "/3/".
std::string format_side(int side) {
  if (side < 2) return side == 0 ? ":" : "/";
  return "/" + std::to_string(side + 1) + "/";
}

// Removes the side from the start of the text, and returns it.
int take_side(std::string_view& text) {
  const bool is_first = text.starts_with(':');
  text.remove_prefix(std::min<std::size_t>(text.size(), 1));
  if (is_first) return 0;
  if (text.find('/') == std::string_view::npos) return 1;
  return parse_int(take_until(text, '/'), 3, kMaxSides) - 1;
}

// A step of an imported game is written as its name and its values, such as "move=1,3,18".
struct StepFormat {
  struct Range {
    int min;
    int max;
  };
  std::string_view name;
  int value_count = 0;
  std::array<Range, 4> ranges{};
};

// This table is indexed by ImportedStep::Kind.
constexpr std::array<StepFormat, 7> kStepFormats = {{
    {"deal", 1, {{{0, kShapes - 1}}}},
    {"rise", 1, {{{0, kColumns - 1}}}},
    {"start"},
    {"move", 3, {{{0, 3}, {-2, kColumns - 1}, {kHighestImportedRow, kRows - 1}}}},
    {"lock", 4, {{{0, 2}, {0, kMaxImportedRows}, {0, kMaxImportedRows}, {0, kMaxInt}}}},
    {"incoming", 1, {{{0, kMaxImportedRows}}}},
    {"stop", 1, {{{static_cast<int>(Ending::ToppedOut), static_cast<int>(Ending::Stopped)}}}},
}};

std::string format_step(const ImportedStep& step) {
  const StepFormat& format = kStepFormats[static_cast<int>(step.kind)];
  std::string text(format.name);
  for (int i = 0; i < format.value_count; ++i)
    text += (i == 0 ? "=" : ",") + std::to_string(step.values[i]);
  return text;
}

int parse_step_value(std::string_view text, StepFormat::Range range) {
  if (range.min < 0 && text.starts_with('-')) return -parse_int(text.substr(1), 1, -range.min);
  return parse_int(text, std::max(range.min, 0), range.max);
}

// Returns nothing if the text does not start with the name of a step.
std::optional<ImportedStep> parse_step(std::string_view text) {
  const StepFormat* format = find_row(kStepFormats, take_until(text, '='));
  if (format == nullptr) return std::nullopt;
  ImportedStep step{static_cast<ImportedStep::Kind>(format - kStepFormats.data())};
  for (int i = 0; i < format->value_count; ++i)
    step.values[i] = parse_step_value(take_until(text, ','), format->ranges[i]);
  if (!text.empty()) throw Error(std::string(format->name) + " has too many values");
  return step;
}

// The header names the lowest format version that can hold the setup, so that older releases can
// open as many replays as possible.
std::string format_header(const Setup& setup) {
  Fields fields = fields_of(setup);
  fields["rules"] += " " + std::to_string(setup.rules->version);
  std::string field_lines;
  int version = setup.has_tbp_bot() ? 2 : 1;
  // Version 3 brought the rule sets that are not the engine's own, and more than two sides.
  if (find_row(rule_sets(), setup.rules->name) == nullptr || setup.sides() > 2) version = 3;
  for (const FieldInfo& info : setup_fields()) {
    const auto field = fields.find(info.name);
    if (field == fields.end()) continue;
    field_lines += field->first + " " + field->second + "\n";
    version = std::max(version, info.min_replay_version);
  }
  return "blocks replay " + std::to_string(version) + "\n" + field_lines;
}

std::string assisted_line(const Replay& replay) {
  if (replay.inherited_inputs == 0) return "assisted\n";
  return "assisted " + std::to_string(replay.inherited_inputs) + "\n";
}

// Appends the inputs from index `first` on, with a new line after each hard drop or lock. The
// duration follows them, and then the result if there is one.
void append_inputs(std::string& text, const Replay& replay, std::size_t first) {
  for (std::size_t i = first; i < replay.inputs.size(); ++i) {
    const Input& input = replay.inputs[i];
    text += format_input(input, i == 0 ? 0 : replay.inputs[i - 1].time);
    const bool locks = replay.setup.source ? input.step.kind == ImportedStep::Kind::Lock
                                           : input.action == Action::HardDrop;
    text += locks ? '\n' : ' ';
  }
  text += "@" + std::to_string(replay.duration) + "\n";
  if (!replay.result.empty()) text += "end " + replay.result + "\n";
}

class ReplayParser {
 public:
  Replay parse(std::string_view text) {
    int line_number = 0;
    std::string_view first_line;
    while (first_line.empty() && !text.empty()) {
      first_line = trimmed(take_until(text, '\n'));
      ++line_number;
    }
    const std::optional<int> version = replay_version(first_line);
    if (!version) throw Error("it is not a blocks replay");
    if (*version > kReplayVersion) throw TooNew("it comes from a newer version of blocks");

    while (!text.empty()) {
      const bool line_is_complete = text.find('\n') != std::string_view::npos;
      if (is_journal_ && !line_is_complete) break;
      ++line_number;
      try {
        read_line(take_until(text, '\n'));
      } catch (const Error& error) {
        throw Error("line " + std::to_string(line_number) + ": " + error.what());
      }
    }
    if (!is_journal_ && replay_.result.empty())
      throw Error("it is incomplete: its 'end' line is missing");
    build_setup();
    return std::move(replay_);
  }

 private:
  void read_line(std::string_view original_line) {
    const std::string line = lowercased(original_line);
    std::string_view arguments = line;
    const std::string_view keyword = take_word(arguments);
    if (keyword.empty() || keyword[0] == '#') return;

    if (keyword[0] == '@' || (keyword[0] >= '0' && keyword[0] <= '9')) {
      read_inputs(line);
    } else if (keyword == "end") {
      read_result(arguments);
    } else if (keyword == "keep") {
      rewind_to(parse_unsigned(trimmed(arguments), 0, replay_.inputs.size()));
    } else if (keyword == "assisted") {
      replay_.assisted = true;
      if (!trimmed(arguments).empty())
        replay_.inherited_inputs = parse_int(trimmed(arguments), 0, kMaxInt);
    } else if (keyword == "journal") {
      is_journal_ = true;
    } else if (find_row(setup_fields(), keyword) != nullptr) {
      // A field's value keeps its letter case, because it may be a player's name.
      const std::string_view value = original_line.substr(original_line.size() - arguments.size());
      fields_[std::string(keyword)] = as_utf8(trimmed(value));
    } else {
      throw Error("unknown keyword " + in_quotes(keyword));
    }
  }

  void read_inputs(std::string_view line) {
    if (!is_journal_ && !replay_.result.empty())
      throw Error("there are inputs after the 'end' line");
    replay_.result.clear();
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line))
      read_input(word);
  }

  // The words are joined with single spaces, so that the result can be compared with result_of().
  void read_result(std::string_view text) {
    constexpr std::size_t kMaxWords = 20;
    Words words;
    while (!trimmed(text).empty() && words.size() < kMaxWords) words.push_back(take_word(text));
    replay_.result = joined(words, " ");
  }

  void rewind_to(std::size_t input_count) {
    replay_.inputs.resize(input_count);
    replay_.inherited_inputs = std::min(replay_.inherited_inputs, input_count);
    replay_.duration = last_input_time();
    replay_.result.clear();
  }

  // Reads an input such as "310:left", or a duration such as "@1225".
  void read_input(std::string_view word) {
    if (word[0] == '@') {
      replay_.duration = parse_int(word.substr(1), last_input_time(), kMaxGameTime);
      return;
    }
    const Input input = parse_input(word, last_input_time());
    replay_.duration = input.time;
    sides_seen_ = std::max(sides_seen_, input.side + 1);
    replay_.inputs.push_back(input);
  }

  void build_setup() {
    for (const char* name : {"mode", "rules", "seed"}) {
      if (!fields_.contains(name)) throw Error("its '" + std::string(name) + "' line is missing");
    }
    // The rules field holds a name and a version, but make_setup() accepts only the name.
    const std::string rules = fields_["rules"];
    std::string_view version = rules;
    fields_["rules"] = take_word(version);
    replay_.setup = make_setup(fields_);
    const Rules* versioned_rules =
        find_rules(replay_.setup.rules->name, parse_int(trimmed(version), 1, kMaxInt));
    if (versioned_rules == nullptr) throw TooNew("its rules come from a newer version of blocks");
    replay_.setup.rules = versioned_rules;
    if (sides_seen_ > replay_.setup.sides())
      throw Error(replay_.setup.sides() == 1
                      ? "it is a solo game, but has inputs for a second player"
                      : "it has inputs for more players than it names");
  }

  Ms last_input_time() const { return replay_.inputs.empty() ? 0 : replay_.inputs.back().time; }

  Replay replay_;
  Fields fields_;
  bool is_journal_ = false;
  int sides_seen_ = 1;
};

}  // namespace

bool Replay::was_played() const {
  if (!setup.players.front().human()) return true;
  for (std::size_t i = inherited_inputs; i < inputs.size(); ++i) {
    const bool automatic = inputs[i].kind == Input::Kind::Target;
    if (setup.players[inputs[i].side].human() && !automatic) return true;
  }
  return false;
}

std::optional<int> replay_version(std::string_view first_line) {
  if (lowercased(take_word(first_line)) != "blocks") return std::nullopt;
  if (lowercased(take_word(first_line)) != "replay") return std::nullopt;
  first_line = trimmed(first_line);
  int version = 0;
  const char* end = first_line.data() + first_line.size();
  if (std::from_chars(first_line.data(), end, version).ptr != end || version <= 0)
    return std::nullopt;
  return version;
}

std::string result_of(const Match& match) {
  const Stats stats = match.total();
  std::array<char, 16> hash{};
  char* end = std::to_chars(hash.data(), hash.data() + hash.size(), match.hash(), 16).ptr;
  return "time " + std::to_string(std::max(match.time(), 0)) + " pieces " +
         std::to_string(stats.pieces) + " lines " + std::to_string(stats.lines) + " score " +
         std::to_string(stats.score) + " hash " + std::string(hash.data(), end);
}

Replay with_side_first(Replay replay, int side) {
  if (side == 0) return replay;
  std::vector<PlayerSetup>& players = replay.setup.players;
  // A default name can depend on the side's number, and must stay with its player.
  const Setup original = replay.setup;
  std::rotate(players.begin(), players.begin() + side, players.end());
  for (int i = 0; i < original.sides() && original.sides() > 2; ++i) {
    const std::string name = original.name_of(original.side_after(side, i));
    if (replay.setup.name_of(i) != name) players[i].name = name;
  }
  for (Input& input : replay.inputs)
    input.side = static_cast<std::uint8_t>(original.steps_between(side, input.side));
  replay.result.clear();
  return replay;
}

std::string format_input(const Input& input, Ms previous_time) {
  std::string word = std::to_string(input.time - previous_time) + format_side(input.side);
  if (input.kind == Input::Kind::Step) return word + format_step(input.step);
  word += input.kind == Input::Kind::Key ? name_of(input.action)
                                         : kKindNames[static_cast<int>(input.kind)];
  if (has_value(input.kind)) word += "=" + std::to_string(input.value);
  word += kStrokeSuffixes[static_cast<int>(input.stroke)];
  return word;
}

Input parse_input(std::string_view word, Ms previous_time) {
  const std::size_t separator = word.find_first_of(":/");
  std::string_view name = separator == std::string_view::npos ? "" : word.substr(separator);
  Input input{.side = static_cast<std::uint8_t>(take_side(name))};
  std::string_view value = name;
  const auto* kind = std::find(kKindNames.begin() + 1, kKindNames.end(), take_until(value, '='));
  if (kind != kKindNames.end()) {
    input.kind = static_cast<Input::Kind>(kind - kKindNames.begin());
    if (has_value(input.kind)) {
      input.value = static_cast<std::uint8_t>(parse_int(value, 0, kMaxSides - 1));
    } else if (*kind != name) {
      throw Error(in_quotes(word) + " is not an input");
    }
  } else if (const std::optional<ImportedStep> step = parse_step(name)) {
    input.kind = Input::Kind::Step;
    input.step = *step;
  } else {
    for (std::size_t stroke = 1; stroke < kStrokeSuffixes.size(); ++stroke) {
      if (name.ends_with(kStrokeSuffixes[stroke])) input.stroke = static_cast<Stroke>(stroke);
    }
    if (input.stroke != Stroke::Press) name.remove_suffix(1);
    const auto* action = std::find(kActionNames.begin(), kActionNames.end(), name);
    if (action == kActionNames.end()) throw Error(in_quotes(word) + " is not an input");
    input.action = static_cast<Action>(action - kActionNames.begin());
  }
  const Ms delay = parse_int(word.substr(0, separator), 0, kMaxInt);
  if (delay > kMaxGameTime - previous_time) throw Error("the game is longer than 100 hours");
  input.time = previous_time + delay;
  return input;
}

std::string format_replay(const Replay& replay) {
  std::string text = format_header(replay.setup);
  if (replay.assisted) text += assisted_line(replay);
  append_inputs(text, replay, 0);
  return text;
}

Replay parse_replay(std::string_view text) { return ReplayParser().parse(text); }

std::string JournalWriter::take_new_text(const Replay& replay) {
  std::string text;
  if (!header_written_) text = format_header(replay.setup) + "journal\n";
  if (replay.assisted && !assisted_written_) text += assisted_line(replay);
  if (rewind_pending_) text += "keep " + std::to_string(inputs_written_) + "\n";
  append_inputs(text, replay, inputs_written_);
  header_written_ = true;
  assisted_written_ = replay.assisted;
  rewind_pending_ = false;
  inputs_written_ = replay.inputs.size();
  return text;
}

void JournalWriter::on_rewind(std::size_t input_count) {
  if (input_count >= inputs_written_) return;
  rewind_pending_ = true;
  inputs_written_ = input_count;
}

}  // namespace blocks
