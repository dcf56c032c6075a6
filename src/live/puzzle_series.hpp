// One puzzle after another, and the record of how they went: a drill, the daily set, a player's
// mistakes, the lesson or a quiz.
#pragma once

#include <memory>

#include "practice/drills.hpp"
#include "store/practice.hpp"

namespace blocks {

class Course {
 public:
  Course() = default;
  virtual ~Course() = default;
  Course(const Course&) = delete;
  Course& operator=(const Course&) = delete;

  virtual std::optional<Puzzle> next() = 0;  // nothing at its end
  virtual void tried(bool /*solved*/) {}     // the first try at the latest puzzle is over

  struct Report {
    std::string title;
    std::string label{};  // of its one large figure
    std::string figure{};
    std::vector<std::array<std::string, 2>> small{};  // labels and figures
    std::string closing{};                            // to say at its end
  };
  virtual Report report() const = 0;
};
using CoursePtr = std::unique_ptr<Course>;

std::vector<std::string_view> drill_names();  // every drill, and "daily", "mistakes" and "lesson"

CoursePtr drill_course(const Drill& drill, PracticeKeeper& practice, std::uint64_t seed,
                       std::vector<Spot> weak_spots);
CoursePtr daily_course(PracticeKeeper& practice, int day);
CoursePtr mistakes_course(PracticeKeeper& practice, int day);
CoursePtr lesson_course();
CoursePtr quiz_course(Puzzle quiz);

}  // namespace blocks
