#include "formats/replay.hpp"

#include <algorithm>
#include <charconv>

#include "base/encoding.hpp"
#include "formats/notation.hpp"
#include "game/setup.hpp"

namespace blocks {
namespace {

constexpr std::array<std::string_view, 3> kStrokeMarks = {"", "*", "?"};
constexpr std::array<char, 2> kSideMarks = {':', '/'};
constexpr std::array<std::string_view, 3> kKindNames = {"", "garbage", "forfeit"};

// A file claims the lowest version that can hold it, so that older releases open all they can.
std::string opening(const Setup& setup) {
  Fields fields = fields_of(setup);
  fields["rules"] += " " + std::to_string(setup.rules->version);
  std::string header;
  int version = setup.has_tbp_bot() ? 2 : 1;
  for (const auto& [name, since] : setup_fields()) {
    const auto field = fields.find(name);
    if (field == fields.end()) continue;
    header += field->first + " " + field->second + "\n";
    version = std::max(version, since);
  }
  return "blocks replay " + std::to_string(version) + "\n" + header;
}

std::string assisted_line(const Replay& replay) {
  return replay.inherited == 0 ? "assisted\n"
                               : "assisted " + std::to_string(replay.inherited) + "\n";
}

bool is_field(std::string_view word) {
  return std::any_of(setup_fields().begin(), setup_fields().end(),
                     [&](const Field& field) { return field.name == word; });
}

// A drop ends its line.
void append_inputs(std::string& text, const Replay& replay, std::size_t from) {
  for (std::size_t i = from; i < replay.inputs.size(); ++i) {
    const Input& input = replay.inputs[i];
    text += format_input(input, i == 0 ? 0 : replay.inputs[i - 1].time);
    text += input.action == Action::HardDrop ? '\n' : ' ';
  }
  text += "@" + std::to_string(replay.duration) + "\n";
  if (!replay.result.empty()) text += "end " + replay.result + "\n";
}

class Parser {
 public:
  Replay parse(std::string_view text) {
    std::string_view first;
    int number = 1;
    for (; first.empty() && !text.empty(); ++number) first = trimmed(take_until(text, '\n'));
    const std::optional<int> version = replay_version(first);
    if (!version) throw Error("it is not a blocks replay");
    if (*version > kReplayVersion) throw TooNew("it comes from a newer version of blocks");
    for (; !text.empty(); ++number) {
      const bool whole = text.find('\n') != std::string_view::npos;
      if (journal_ && !whole) break;
      try {
        read_line(take_until(text, '\n'));
      } catch (const Error& error) {
        throw Error("line " + std::to_string(number) + ": " + error.what());
      }
    }
    if (!journal_ && replay_.result.empty()) throw Error("it is cut short: there is no end record");
    read_setup();
    return std::move(replay_);
  }

 private:
  // Only a field's value keeps its letter case, since it may be a name.
  void read_line(std::string_view written) {
    const std::string lower = lowered(written);
    std::string_view line = lower;
    std::string_view word = take_word(line);
    if (word.empty() || word[0] == '#') return;
    if (word[0] == '@' || (word[0] >= '0' && word[0] <= '9')) {
      if (!journal_ && !replay_.result.empty()) throw Error("an input follows the end record");
      replay_.result.clear();
      for (; !word.empty(); word = take_word(line)) read_input(word);
    } else if (word == "end") {
      Words words;
      while (!(word = take_word(line)).empty() && words.size() < 20) words.push_back(word);
      replay_.result = joined(words, " ");
    } else if (word == "keep") {
      replay_.inputs.resize(parse_unsigned(trimmed(line), 0, replay_.inputs.size()));
      replay_.inherited = std::min(replay_.inherited, replay_.inputs.size());
      replay_.duration = latest();
      replay_.result.clear();
    } else if (word == "assisted") {
      replay_.assisted = true;
      if (!trimmed(line).empty()) replay_.inherited = parse_int(trimmed(line), 0, kMaxInt);
    } else if (word == "journal") {
      journal_ = true;
    } else if (is_field(word)) {
      fields_[std::string(word)] = as_utf8(trimmed(written.substr(written.size() - line.size())));
    } else {
      throw Error("unknown record " + in_quotes(word));
    }
  }

  void read_input(std::string_view word) {
    if (word[0] == '@') {
      replay_.duration = parse_int(word.substr(1), latest(), kMaxGameTime);
      return;
    }
    const Input input = parse_input(word, latest());
    replay_.duration = input.time;
    sides_ = std::max(sides_, input.side + 1);
    replay_.inputs.push_back(input);
  }

  void read_setup() {
    for (const char* name : {"mode", "rules", "seed"}) {
      if (!fields_.contains(name)) throw Error("it names no " + std::string(name));
    }
    const std::string rules = fields_["rules"];
    std::string_view version = rules;
    fields_["rules"] = take_word(version);
    replay_.setup = make_setup(fields_);
    const Rules* played_by =
        find_rules(replay_.setup.rules->name, parse_int(trimmed(version), 1, kMaxInt));
    if (played_by == nullptr) throw TooNew("its rules come from a newer version of blocks");
    replay_.setup.rules = played_by;
    if (sides_ > replay_.setup.sides()) throw Error("a solo game has a second player's inputs");
  }

  Ms latest() const { return replay_.inputs.empty() ? 0 : replay_.inputs.back().time; }

  Replay replay_;
  Fields fields_;
  bool journal_ = false;
  int sides_ = 1;
};

}  // namespace

bool Replay::touched() const {
  return !setup.players.front().human() ||
         std::any_of(
             inputs.begin() + static_cast<std::ptrdiff_t>(std::min(inherited, inputs.size())),
             inputs.end(), [&](const Input& input) { return setup.players[input.side].human(); });
}

std::optional<int> replay_version(std::string_view first_line) {
  if (lowered(take_word(first_line)) != "blocks" || lowered(take_word(first_line)) != "replay") {
    return std::nullopt;
  }
  first_line = trimmed(first_line);
  int version = 0;
  const char* end = first_line.data() + first_line.size();
  const bool whole = std::from_chars(first_line.data(), end, version).ptr == end;
  return whole && version > 0 ? std::optional(version) : std::nullopt;
}

std::string result_of(const Match& match) {
  const Stats stats = match.total();
  std::array<char, 16> hash{};
  char* end = std::to_chars(hash.data(), hash.data() + hash.size(), match.hash(), 16).ptr;
  return "time " + std::to_string(std::max(match.time(), 0)) + " pieces " +
         std::to_string(stats.pieces) + " lines " + std::to_string(stats.lines) + " score " +
         std::to_string(stats.score) + " hash " + std::string(hash.data(), end);
}

Replay swapped(Replay replay) {
  std::swap(replay.setup.players.front(), replay.setup.players.back());
  for (Input& input : replay.inputs) input.side ^= 1;
  replay.result.clear();
  return replay;
}

std::string format_input(const Input& input, Ms before) {
  std::string word = std::to_string(input.time - before) + kSideMarks[input.side];
  word += input.kind == Input::Kind::Key ? name_of(input.action)
                                         : kKindNames[static_cast<int>(input.kind)];
  return word += kStrokeMarks[static_cast<int>(input.stroke)];
}

Input parse_input(std::string_view word, Ms before) {
  const std::size_t mark = word.find_first_of(":/");
  std::string_view name = mark == std::string_view::npos ? "" : word.substr(mark + 1);
  Input input;
  if (const auto* kind = std::find(kKindNames.begin() + 1, kKindNames.end(), name);
      kind != kKindNames.end()) {
    input.kind = static_cast<Input::Kind>(kind - kKindNames.begin());
  } else {
    if (name.ends_with('*')) input.stroke = Stroke::Repeat;
    if (name.ends_with('?')) input.stroke = Stroke::Unknown;
    if (input.stroke != Stroke::Press) name.remove_suffix(1);
    const auto* action = std::find(kActionNames.begin(), kActionNames.end(), name);
    if (action == kActionNames.end()) throw Error(in_quotes(word) + " is not an input");
    input.action = static_cast<Action>(action - kActionNames.begin());
  }
  input.side = word[mark] == kSideMarks[1] ? 1 : 0;
  const Ms wait = parse_int(word.substr(0, mark), 0, kMaxInt);
  if (wait > kMaxGameTime - before) throw Error("the game is longer than 100 hours");
  input.time = before + wait;
  return input;
}

std::string format_replay(const Replay& replay) {
  std::string text = opening(replay.setup) + (replay.assisted ? assisted_line(replay) : "");
  append_inputs(text, replay, 0);
  return text;
}

Replay parse_replay(std::string_view text) { return Parser().parse(text); }

std::string JournalWriter::catch_up(const Replay& replay) {
  std::string text;
  if (!opened_) text = opening(replay.setup) + "journal\n";
  if (replay.assisted && !assisted_) text += assisted_line(replay);
  if (rewound_) text += "keep " + std::to_string(written_) + "\n";
  append_inputs(text, replay, written_);
  opened_ = true;
  assisted_ = replay.assisted;
  rewound_ = false;
  written_ = replay.inputs.size();
  return text;
}

void JournalWriter::rewound_to(std::size_t inputs) {
  rewound_ = rewound_ || inputs < written_;
  written_ = std::min(written_, inputs);
}

}  // namespace blocks
