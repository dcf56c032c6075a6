#include "practice/solution_drill.hpp"

namespace blocks {
namespace {

class SolutionSeries : public PuzzleSeries {
 public:
  SolutionSeries(std::shared_ptr<const Study> study, std::uint64_t seed)
      : study_(std::move(study)), set_(study_->minimal()), levels_(set_.size()), random_(seed) {}

  std::optional<Puzzle> next() override {
    const int queue = choose_queue();
    const StudyRequest& request = study_->request();
    const std::span<const Shape> shapes = study_->queues().queue(queue);
    Puzzle puzzle{.goal = Puzzle::Goal::Build,
                  .rules = request.rules,
                  .start = {.board = request.start.board,
                            .queue = {shapes.begin(), shapes.end()},
                            .held = request.start.held}};
    // Of solutions with different heights, only those that are as high as the first are asked for.
    dealt_.clear();
    for (std::size_t i = 0; i < set_.size(); ++i) {
      const auto piece_count = static_cast<int>(set_[i]->pieces.size());
      if (!set_[i]->queues.has(queue) || (!dealt_.empty() && piece_count != puzzle.max_pieces))
        continue;
      dealt_.push_back(i);
      puzzle.max_pieces = piece_count;
      puzzle.plans.push_back(drawing_of(Board{}, set_[i]->pieces));
    }
    const bool is_new = levels_[dealt_.front()] == Level::New;
    puzzle.help = is_new ? Puzzle::Help::Targets : Puzzle::Help::None;
    const std::string number = std::to_string(dealt_.front() + 1);
    puzzle.instructions = is_new ? "Learn solution " + number + ": fill the targets."
                                 : "Make the perfect clear with a solution of the set.";
    return puzzle;
  }

  // A miss sends a solution back to the start. Of several that fit, that is the commonest.
  void record_first_try(bool solved) override {
    Level& level = levels_[dealt_.front()];
    if (solved) {
      level = level == Level::New ? Level::Seen : Level::Learnt;
    } else {
      level = Level::New;
    }
    streak_ = solved ? streak_ + 1 : 0;
  }

  Summary summary() const override {
    const auto learnt = std::count(levels_.begin(), levels_.end(), Level::Learnt);
    return {.title = "Minimal set",
            .main_label = "LEFT TO LEARN",
            .main_value = std::to_string(std::ssize(set_) - learnt),
            .other_stats = {{"solutions", std::to_string(set_.size())},
                            {"streak", std::to_string(streak_)}}};
  }

 private:
  enum class Level { New, Seen, Learnt };

  int choose_queue() {
    constexpr std::size_t kSolutionsLearntAtOnce = 3;
    std::vector<std::size_t> unlearnt;
    for (std::size_t i = 0; i < set_.size() && unlearnt.size() < kSolutionsLearntAtOnce; ++i) {
      if (levels_[i] != Level::Learnt) unlearnt.push_back(i);
    }
    // The same solution twice in a row would be no test of memory.
    if (unlearnt.size() > 1 && !dealt_.empty()) std::erase(unlearnt, dealt_.front());

    BitSet queues = study_->queues().no_queues();
    if (unlearnt.empty()) {
      for (const Solution* solution : set_) queues.add_all(solution->queues);
    } else {
      // The set has no needless solution, so each has some queue to itself.
      const Solution* chosen = set_[unlearnt[random_.below(static_cast<int>(unlearnt.size()))]];
      queues = chosen->queues;
      for (const Solution* other : set_) {
        if (other != chosen) queues.remove_all(other->queues);
      }
    }
    const std::vector<int> choices = queues.members();
    return choices[random_.below(static_cast<int>(choices.size()))];
  }

  std::shared_ptr<const Study> study_;
  std::vector<const Solution*> set_;
  std::vector<Level> levels_;
  Random random_;
  // These are the indexes of the solutions that the current puzzle accepts.
  std::vector<std::size_t> dealt_;
  int streak_ = 0;
};

}  // namespace

PuzzleSeriesPtr make_solution_series(std::shared_ptr<const Study> study, std::uint64_t seed) {
  return std::make_unique<SolutionSeries>(std::move(study), seed);
}

}  // namespace blocks
