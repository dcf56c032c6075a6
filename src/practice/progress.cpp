#include "practice/progress.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "base/encoding.hpp"
#include "formats/fields.hpp"
#include "formats/notation.hpp"
#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kProgressHeader = {"drills", 1};
constexpr int kMaxCounted = 1'000'000'000;

// The days until a mistake comes back, after each solving in a row. After the last it is dropped.
constexpr std::array kWaits = {1, 3, 7, 21};

int take_count(std::string_view& line) { return parse_int(take_word(line), 0, kMaxCounted); }

KeptMistake read_mistake(std::string_view line) {
  KeptMistake kept;
  kept.solved = parse_int(take_word(line), 0, kWaits.size());
  kept.due = take_count(line);
  kept.mistake.spin_rows = parse_int(take_word(line), 0, 3);
  Fields fields;
  for (const char* name : {"rules", "hold", "queue", "board"}) {
    if (const std::string_view word = take_word(line); word != "-") fields[name] = word;
  }
  const Setup setup = make_setup(fields);
  kept.mistake.rules = setup.rules;
  kept.mistake.position = setup.start;
  if (setup.start.queue.empty() || !setup.start.pattern.empty() || Game(setup).over() ||
      !trimmed(line).empty())
    throw Error("no position");
  return kept;
}

void read_practice_line(std::string_view line, PracticeProgress& practice) {
  const std::string_view kind = take_word(line);
  if (kind == "mistake") return practice.mistakes.push_back(read_mistake(line));
  const std::string name(kind == "drill" ? take_word(line) : "");
  std::vector<int> counts;
  while (!trimmed(line).empty()) counts.push_back(take_count(line));
  if (kind == "drill" && counts.size() == 5) {
    practice.drills[name] = {counts[0], counts[1], counts[2], counts[3], counts[4]};
  } else if (kind == "daily" && counts.size() == 3) {
    practice.daily = {counts[0], counts[1], counts[2]};
  } else {
    throw Error("unknown");
  }
}

std::string counts_text(std::initializer_list<int> counts) {
  std::string text;
  for (const int count : counts) text += " " + std::to_string(std::min(count, kMaxCounted));
  return text;
}

}  // namespace

void DrillRecord::note(bool success, int grades) {
  ++tries;
  solved += success ? 1 : 0;
  streak = success ? streak + 1 : 0;
  best_streak = std::max(best_streak, streak);
  skill = std::clamp(skill + (success ? 1 : -1), 0, grades * kSolvesToAGrade - 1);
}

DrillRecord PracticeProgress::record_of(std::string_view drill) const {
  const auto found = drills.find(drill);
  return found == drills.end() ? DrillRecord{} : found->second;
}

// A date further off than the longest wait shows that the clock has gone back.
std::vector<Mistake> PracticeProgress::due_on(int day) const {
  std::vector<Mistake> due;
  for (const KeptMistake& kept : mistakes) {
    if (kept.due <= day || kept.due > day + kWaits.back()) due.push_back(kept.mistake);
  }
  return due;
}

void PracticeProgress::add(const Mistake& mistake, int today) {
  std::erase_if(mistakes, [&](const KeptMistake& kept) { return kept.mistake == mistake; });
  mistakes.push_back({mistake, 0, today});
  if (mistakes.size() <= kMaxMistakes) return;
  const auto unlearnt = std::find_if(mistakes.begin(), mistakes.end(),
                                     [](const auto& kept) { return kept.solved == 0; });
  mistakes.erase(unlearnt + 1 == mistakes.end() ? mistakes.begin() : unlearnt);
}

void PracticeProgress::note(const Mistake& mistake, bool success, int today) {
  const auto kept = std::find_if(mistakes.begin(), mistakes.end(),
                                 [&](const auto& one) { return one.mistake == mistake; });
  if (kept == mistakes.end()) return;
  if (success && kept->solved == std::ssize(kWaits)) {
    mistakes.erase(kept);
    return;
  }
  kept->due = today + (success ? kWaits[kept->solved] : 0);
  kept->solved = success ? kept->solved + 1 : 0;
}

PracticeProgress PracticeProgress::parse(std::string_view text) {
  PracticeProgress practice;
  practice.unread = read_record_lines(
      text, kProgressHeader, [&](std::string_view line) { read_practice_line(line, practice); });
  return practice;
}

std::string PracticeProgress::format() const {
  std::string text = kProgressHeader.line() + unread;
  for (const auto& [name, one] : drills)
    text +=
        joined({"drill ", name,
                counts_text({one.tries, one.solved, one.streak, one.best_streak, one.skill}), "\n"},
               "");
  if (daily.tried > 0) text += "daily" + counts_text({daily.day, daily.tried, daily.solved}) + "\n";
  for (const auto& [mistake, solved, due] : mistakes) {
    const StartPosition& position = mistake.position;
    const std::string board = format_board(*mistake.rules, position.board);
    text += joined({"mistake" + counts_text({solved, due, mistake.spin_rows}), mistake.rules->name,
                    position.held ? format_queue({&*position.held, 1}) : "-",
                    format_queue(position.queue), board.empty() ? "-" : board},
                   " ") +
            "\n";
  }
  return text;
}

}  // namespace blocks
