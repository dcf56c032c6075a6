// Formats what `blocks solve` found out with --failing, --saves, --all and --minimal.
#include "search/study.hpp"

#include "cli/reports.hpp"
#include "formats/notation.hpp"
#include "view/study.hpp"

namespace blocks {
namespace {

std::vector<std::string> queue_columns(const std::vector<std::string>& queues) {
  constexpr std::size_t kLineWidth = 79;
  std::vector<std::string> lines;
  for (const std::string& queue : queues) {
    if (lines.empty() || lines.back().size() + 1 + queue.size() > kLineWidth)
      lines.emplace_back(" ");
    lines.back() += " " + queue;
  }
  return lines;
}

std::string failing_text(const Survey& survey) {
  if (survey.failing().empty()) return "\nNo queue fails.\n";
  std::string text = "\nThe queues that fail:\n";
  for (const std::string& line : queue_columns(survey.failing())) text += line + "\n";
  return text;
}

std::string saves_text(const Survey& survey) {
  std::string text = "\nThe queues that can save each piece:\n";
  for (const Shape shape : parse_queue(kShapeLetters)) {
    text += std::string("  ") + letter_of(shape) + "  " +
            queue_share(survey.saves(shape), survey.total()) + "\n";
  }
  return text;
}

std::string minimal_heading(const Study& study) {
  const std::string count = with_commas(std::ssize(study.minimal())) + " of the " +
                            with_commas(std::ssize(study.solutions()));
  if (study.minimal_is_proved())
    return "\nThe fewest solutions that solve every solvable queue, " + count + ":\n";
  return "\nThe fewest solutions found that solve every solvable queue, " + count +
         ".\nThe search stopped before it could prove that there is no smaller set.\n";
}

std::string solutions_json(const Study& study, const std::vector<const Solution*>& solutions,
                           const Board& drawn_board) {
  return json_array_of(solutions, [&](const Solution* solution) {
    const Board drawing = study.drawing(*solution, drawn_board);
    return json::object({{"board", json::text(format_board(*study.request().rules, drawing))},
                         {"queues", json::number(solution->queue_count)}});
  });
}

}  // namespace

std::string study_text(const Study& study, const Board& drawn_board) {
  const StudyRequest& request = study.request();
  const auto drawings = [&](const std::vector<const Solution*>& solutions) {
    return boards_text(*request.rules, captioned_solutions(study, solutions, drawn_board));
  };
  std::string text;
  if (request.failing) text += failing_text(study.survey());
  if (request.saves) text += saves_text(study.survey());
  if (study.solutions().empty()) return text;
  if (request.solutions) {
    text += "\nEvery solution, " + with_commas(std::ssize(study.solutions())) + " in all:\n" +
            drawings(study.all());
  }
  if (request.minimal) text += minimal_heading(study) + drawings(study.minimal());
  return text;
}

json::Members study_json(const Study& study, const Board& drawn_board) {
  const StudyRequest& request = study.request();
  json::Members members;
  if (request.failing)
    members.emplace_back("failing", json_array_of(study.survey().failing(), json::text));
  if (request.saves) {
    json::Members saves;
    for (int index = 0; index < kShapes; ++index) {
      saves.emplace_back(kShapeLetters.substr(index, 1),
                         json::number(study.survey().saves(static_cast<Shape>(index))));
    }
    members.emplace_back("saves", json::object(saves));
  }
  if (request.solutions)
    members.emplace_back("solutions", solutions_json(study, study.all(), drawn_board));
  if (request.minimal) {
    members.emplace_back("minimal", solutions_json(study, study.minimal(), drawn_board));
    members.emplace_back("minimal_proved", json::boolean(study.minimal_is_proved()));
  }
  return members;
}

}  // namespace blocks
