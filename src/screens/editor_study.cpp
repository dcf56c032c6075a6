#include "screens/editor_study.hpp"

#include "view/study.hpp"

namespace blocks {
namespace {

StudyRequest editor_study_request(const EditorState& state, std::size_t memo_bytes) {
  StudyRequest request{.rules = state.rules,
                       .start = state.playable_position(),
                       .patterns = patterns_of(state.position),
                       .memo_bytes = memo_bytes,
                       .minimal = true};
  request.heights = Solver(*state.rules).heights_for(request.first_position());
  return request;
}

}  // namespace

EditorStudy::EditorStudy(const EditorState& state, std::size_t memo_bytes)
    : state_(state), study_(std::make_shared<Study>(editor_study_request(state, memo_bytes))) {}

bool EditorStudy::think() {
  const std::string progress_before = progress_text();
  try {
    study_->think();
  } catch (const Error& error) {
    error_ = error.what();
  }
  if (done()) list_solutions();
  return done() || progress_text() != progress_before;
}

void EditorStudy::list_solutions() {
  listed_ = shows_all_ ? study_->all() : study_->minimal();
  page_ = 0;
}

void EditorStudy::switch_list() {
  if (!has_solutions()) return;
  shows_all_ = !shows_all_;
  list_solutions();
}

void EditorStudy::turn_page(int offset) {
  if (has_solutions()) page_ = wrapped_index(page_, offset, std::ssize(listed_));
}

// The numbers are rounded, so that the screen is not redrawn after every slice.
std::string EditorStudy::progress_text() const {
  constexpr std::int64_t kSolutionsPerUpdate = 100;
  const Survey& survey = study_->survey();
  if (!survey.done())
    return "Solving, " + std::to_string(100 * survey.queues_tried() / survey.queues_to_try()) + "%";
  if (study_->stage() == Study::Stage::Minimising) return "Choosing the fewest";
  const std::int64_t found = std::ssize(study_->solutions());
  if (found < kSolutionsPerUpdate) return "Finding solutions";
  return "Found " + with_commas(found - found % kSolutionsPerUpdate) + " so far";
}

TextRows EditorStudy::survey_rows() const {
  const Survey& survey = study_->survey();
  const std::vector<int>& heights = study_->request().heights;
  TextRows rows = {stat_row("chance", queue_percent(survey.solved(), survey.total()),
                            survey.solved() > 0 ? Tone::Good : Tone::Warn)};
  for (std::size_t i = 0; i + 1 < heights.size(); ++i) {
    rows.push_back(
        stat_row("within " + count_with_noun(heights[i] + state_.full_row_count(), "row"),
                 queue_percent(survey.solved_within()[i], survey.total()), Tone::Text));
  }
  append(rows, wrapped_rows(
                   with_commas(survey.solved()) + " of " + with_commas(survey.total()) + " queues",
                   StudyPanel::kWidth));
  if (state_.rules->half_turn) rows.push_back({"with 180 rotations", Tone::Dim});
  return rows;
}

TextRows EditorStudy::solution_rows() const {
  const std::int64_t queue_count = listed_[page_]->queue_count;
  const auto list_row = [](const char* name, std::int64_t count, bool shown) {
    return TextRow{name, shown ? Tone::Accent : Tone::Dim, with_commas(count),
                   shown ? Tone::Accent : Tone::Text, TextRow::Align::Justified};
  };
  const bool proved = study_->minimal_is_proved();
  TextRows rows = {list_row(proved ? "minimal set" : "smallest found",
                            std::ssize(study_->minimal()), !shows_all_),
                   list_row("all solutions", std::ssize(study_->solutions()), shows_all_),
                   {},
                   stat_row("this solution", queue_percent(queue_count, study_->survey().total()))};
  append(rows, wrapped_rows(with_commas(queue_count) + (queue_count == 1 ? " queue" : " queues"),
                            StudyPanel::kWidth));
  return rows;
}

StudyPanel EditorStudy::panel() const {
  const Survey& survey = study_->survey();
  if (!survey.done()) return {.rows = {{progress_text()}}, .summary = {progress_text()}};

  StudyPanel panel{.rows = survey_rows(),
                   .summary = {queue_percent(survey.solved(), survey.total()) + " clear"}};
  TextRows details;
  if (!done()) {
    details = {{progress_text()}};
    panel.summary.first += "; searching";
  } else if (has_solutions()) {
    const Solution& solution = *listed_[page_];
    details = solution_rows();
    panel.solution = {study_->drawing(solution, state_.position.board),
                      std::to_string(page_ + 1) + "/" + std::to_string(listed_.size())};
    panel.summary.first += "; this " + queue_percent(solution.queue_count, survey.total());
  } else if (!error_.empty()) {
    details = wrapped_rows("Not listed: " + error_ + ".", StudyPanel::kWidth, Tone::Warn);
  } else if (study_->request().heights.empty()) {
    details = wrapped_rows("These pieces cannot fill any number of rows exactly.",
                           StudyPanel::kWidth, Tone::Warn);
  }
  if (!details.empty()) panel.rows.emplace_back();
  append(panel.rows, details);
  return panel;
}

std::string EditorStudy::fumen() const {
  return fumen_of_boards(*state_.rules,
                         captioned_solutions(*study_, listed_, state_.position.board));
}

}  // namespace blocks
