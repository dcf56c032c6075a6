#include "practice/progress.hpp"

#include <algorithm>

#include "formats/fields.hpp"
#include "formats/notation.hpp"
#include "formats/record_lines.hpp"

namespace blocks {
namespace {

constexpr FileHeader kProgressHeader = {"drills", 1};
constexpr int kMaxCount = 1'000'000'000;
// The file has this word in place of an empty hold or an empty board.
constexpr const char* kEmptyField = "-";

// A mistake comes back after these numbers of days as the player solves it again and again. Solving
// it after the last interval drops it.
constexpr std::array kRepeatIntervals = {1, 3, 7, 21};

int take_count(std::string_view& line, int max = kMaxCount) {
  return parse_int(take_word(line), 0, max);
}

std::vector<int> parse_counts(std::string_view line, std::size_t expected) {
  std::vector<int> counts;
  while (!trimmed(line).empty()) counts.push_back(take_count(line));
  if (counts.size() != expected) throw Error("wrong number of fields");
  return counts;
}

SavedMistake parse_mistake(std::string_view line) {
  SavedMistake saved;
  saved.streak = take_count(line, kRepeatIntervals.size());
  saved.due_day = take_count(line);
  saved.mistake.spin_lines = take_count(line, kMaxTSpinLines);
  Fields fields;
  for (const char* name : {"rules", "hold", "queue", "board"}) {
    const std::string_view word = take_word(line);
    if (word != kEmptyField) fields[name] = word;
  }
  if (!trimmed(line).empty()) throw Error("wrong number of fields");
  const Setup setup = make_setup(fields);
  const bool has_fixed_queue = !setup.start.queue.empty() && setup.start.pattern.empty();
  if (!has_fixed_queue || Game(setup).over()) throw Error("its position cannot be played");
  saved.mistake.rules = setup.rules;
  saved.mistake.position = setup.start;
  return saved;
}

// Throws an Error if the line is damaged or of an unknown kind.
void parse_progress_line(std::string_view line, PracticeProgress& progress) {
  const std::string_view kind = take_word(line);
  if (kind == "drill") {
    const std::string name(take_word(line));
    const std::vector<int> counts = parse_counts(line, 5);
    progress.drills[name] = {.tries = counts[0],
                             .solved = counts[1],
                             .streak = counts[2],
                             .best_streak = counts[3],
                             .points = counts[4]};
  } else if (kind == "daily") {
    const std::vector<int> counts = parse_counts(line, 3);
    progress.daily = {.day = counts[0], .tried = counts[1], .solved = counts[2]};
  } else if (kind == "mistake") {
    progress.mistakes.push_back(parse_mistake(line));
  } else {
    throw Error("unknown kind of line");
  }
}

// Returns the counts with a space before each.
std::string format_counts(std::initializer_list<int> counts) {
  std::string text;
  for (const int count : counts) text += " " + std::to_string(std::min(count, kMaxCount));
  return text;
}

std::string format_drill_line(const std::string& name, const DrillRecord& record) {
  const std::string counts = format_counts(
      {record.tries, record.solved, record.streak, record.best_streak, record.points});
  return "drill " + name + counts + "\n";
}

std::string format_mistake_line(const SavedMistake& saved) {
  const Rules& rules = *saved.mistake.rules;
  const StartPosition& position = saved.mistake.position;
  const std::string counts = format_counts({saved.streak, saved.due_day, saved.mistake.spin_lines});
  const std::string hold = position.held ? std::string{letter_of(*position.held)} : kEmptyField;
  std::string board = format_board(rules, position.board);
  if (board.empty()) board = kEmptyField;
  return joined({"mistake" + counts, rules.name, hold, format_queue(position.queue), board}, " ") +
         "\n";
}

}  // namespace

void DrillRecord::add_try(bool success, int grade_count) {
  ++tries;
  if (success) {
    ++solved;
    ++streak;
    ++points;
  } else {
    streak = 0;
    --points;
  }
  best_streak = std::max(best_streak, streak);
  points = std::clamp(points, 0, grade_count * kPointsPerGrade - 1);
}

DrillRecord PracticeProgress::drill_record(std::string_view drill_name) const {
  const auto found = drills.find(drill_name);
  return found == drills.end() ? DrillRecord{} : found->second;
}

std::vector<Mistake> PracticeProgress::due_mistakes(int day) const {
  std::vector<Mistake> due;
  for (const SavedMistake& saved : mistakes) {
    const bool clock_went_back = saved.due_day > day + kRepeatIntervals.back();
    if (saved.due_day <= day || clock_went_back) due.push_back(saved.mistake);
  }
  return due;
}

void PracticeProgress::add_mistake(const Mistake& mistake, int today) {
  std::erase_if(mistakes, [&](const SavedMistake& saved) { return saved.mistake == mistake; });
  if (mistakes.size() >= kMaxMistakes) {
    // To make room, drop the oldest mistake that has no streak, or else the oldest of all.
    const auto unsolved = std::find_if(mistakes.begin(), mistakes.end(),
                                       [](const SavedMistake& saved) { return saved.streak == 0; });
    mistakes.erase(unsolved != mistakes.end() ? unsolved : mistakes.begin());
  }
  mistakes.push_back({.mistake = mistake, .due_day = today});
}

void PracticeProgress::reschedule_mistake(const Mistake& mistake, bool success, int today) {
  const auto saved = std::find_if(mistakes.begin(), mistakes.end(), [&](const SavedMistake& other) {
    return other.mistake == mistake;
  });
  if (saved == mistakes.end()) return;
  if (!success) {
    saved->due_day = today;
    saved->streak = 0;
  } else if (saved->streak < std::ssize(kRepeatIntervals)) {
    saved->due_day = today + kRepeatIntervals[saved->streak];
    ++saved->streak;
  } else {
    mistakes.erase(saved);
  }
}

PracticeProgress PracticeProgress::parse(std::string_view text) {
  PracticeProgress progress;
  progress.unreadable_lines = read_record_lines(
      text, kProgressHeader, [&](std::string_view line) { parse_progress_line(line, progress); });
  return progress;
}

std::string PracticeProgress::format() const {
  std::string text = kProgressHeader.line() + unreadable_lines;
  for (const auto& [name, record] : drills) text += format_drill_line(name, record);
  if (daily.tried > 0)
    text += "daily" + format_counts({daily.day, daily.tried, daily.solved}) + "\n";
  for (const SavedMistake& saved : mistakes) text += format_mistake_line(saved);
  return text;
}

}  // namespace blocks
