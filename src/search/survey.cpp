#include "search/survey.hpp"

#include "formats/notation.hpp"

namespace blocks {
namespace {

QueueList queues_to_survey(const StudyRequest& request) {
  // The failing queues are kept in memory.
  constexpr std::int64_t kMaxQueuesToList = 5'000'000;
  // A piece that comes too late to be played is still part of a failing queue, and is still saved.
  const bool whole_queues = request.failing || request.saves;
  const int playable = playable_length(*request.rules, request.start.held, request.max_pieces());
  return {request.patterns, whole_queues ? Dealer::kMaxGiven : playable,
          request.failing ? kMaxQueuesToList : QueueList::kMaxSize};
}

}  // namespace

Position StudyRequest::first_position() const {
  StartPosition first = start;
  first.queue = patterns.front().queue(0, Dealer::kMaxGiven);
  if (!rules->hold) first.held.reset();
  return position_of(*rules, first);
}

int StudyRequest::pieces_to_fill(int rows) const {
  std::ptrdiff_t empty_count = 0;
  for (int y = kRows - rows; y < kRows; ++y)
    empty_count +=
        std::count(start.board[y].begin(), start.board[y].begin() + rules->width, kEmpty);
  return static_cast<int>(empty_count / 4);
}

QueueList StudyRequest::queues_for_solutions() const {
  constexpr std::int64_t kMaxQueues = 1'000'000;
  return {patterns, playable_length(*rules, start.held, max_pieces()), kMaxQueues};
}

Survey::Survey(const StudyRequest& request)
    : request_(&request),
      position_(request.first_position()),
      list_(queues_to_survey(request)),
      solver_(*request.rules, request.memo_bytes),
      orders_(*request.rules),
      solved_within_(request.heights.size()) {
  start_batch();
}

void Survey::think() {
  switch (stage_) {
    case Stage::Listing:
      if (batch_->fill_from(list_)) break;
      if (request_->heights.empty()) {
        end_batch();
      } else {
        start_pass();
      }
      break;
    case Stage::Choosing: choose_queue(); break;
    case Stage::Solving:
      solver_.think();
      if (solver_.done()) stage_ = Stage::Choosing;
      if (solver_.solved()) reuse_solution();
      break;
    case Stage::Reusing:
      for (int work = 0; work < Solver::kWorkPerSlice && !orders_.done();) work += orders_.step();
      if (orders_.done()) record_solution();
      break;
  }
}

std::int64_t Survey::queues_tried() const {
  if (done_) return list_.size();
  if (stage_ == Stage::Listing) return batch_start_;
  const int passes_per_height = request_->saves ? 1 + kShapes : 1;
  const auto passes_done = static_cast<std::int64_t>(height_index_) * passes_per_height +
                           (shape_to_save_ ? 1 + static_cast<int>(*shape_to_save_) : 0);
  const int next = undecided_.first();
  const std::int64_t in_pass = next == BitSet::kNone ? batch_->size() : next;
  return batch_start_ + (passes_done * batch_->size() + in_pass) /
                            (passes_per_height * std::ssize(request_->heights));
}

void Survey::start_batch() {
  batch_start_ = list_.listed();
  batch_.emplace(*request_->rules, request_->start.held, request_->max_pieces(),
                 QueueBatch::capacity_for(list_));
  batch_solved_ = batch_->no_queues();
  batch_saves_.fill(batch_->no_queues());
  height_index_ = 0;
  stage_ = Stage::Listing;
}

void Survey::start_pass() {
  if (shape_to_save_) {
    undecided_ = batch_solved_;
    undecided_.keep_only(batch_->containing(*shape_to_save_, 1));
    undecided_.remove_all(batch_saves_[static_cast<int>(*shape_to_save_)]);
  } else {
    undecided_ = batch_->all_queues();
    undecided_.remove_all(batch_solved_);
  }
  stage_ = Stage::Choosing;
}

void Survey::choose_queue() {
  const int index = undecided_.first();
  if (index == BitSet::kNone) {
    end_pass();
    return;
  }
  undecided_.remove(index);
  const std::span<const Shape> queue = batch_->queue(index);
  position_.piece.shape = queue.front();
  position_.previews.assign(queue.begin() + 1, queue.end());
  solver_.start(position_, {request_->heights[height_index_]}, shape_to_save_);
  current_queue_ = index;
  stage_ = Stage::Solving;
}

void Survey::reuse_solution() {
  BitSet candidates = undecided_;
  candidates.add(current_queue_);
  orders_.start(position_.stack.grid, solver_.fixed_pieces(), *batch_, std::move(candidates));
  stage_ = Stage::Reusing;
}

void Survey::record_solution() {
  batch_solved_.add_all(orders_.queues());
  if (!shape_to_save_) undecided_.remove_all(orders_.queues());
  for (int index = 0; request_->saves && index < kShapes; ++index) {
    const auto shape = static_cast<Shape>(index);
    const auto played =
        std::count_if(orders_.pieces().begin(), orders_.pieces().end(),
                      [&](const FixedPiece& piece) { return piece.shape == shape; });
    batch_saves_[index].add_common(orders_.queues(),
                                   batch_->containing(shape, static_cast<int>(played) + 1));
    if (shape == shape_to_save_) undecided_.remove_all(batch_saves_[index]);
  }
  stage_ = Stage::Choosing;
}

void Survey::end_pass() {
  const int next_shape = shape_to_save_ ? static_cast<int>(*shape_to_save_) + 1 : 0;
  if (request_->saves && next_shape < kShapes) {
    shape_to_save_ = static_cast<Shape>(next_shape);
  } else {
    shape_to_save_.reset();
    solved_within_[height_index_++] += batch_->count(batch_solved_);
  }
  if (height_index_ < request_->heights.size()) {
    start_pass();
  } else {
    end_batch();
  }
}

void Survey::end_batch() {
  BitSet queues = batch_->all_queues();
  total_ += batch_->count(queues);
  for (int shape = 0; shape < kShapes; ++shape) saves_[shape] += batch_->count(batch_saves_[shape]);
  if (request_->failing) {
    queues.remove_all(batch_solved_);
    for (const int index : queues.members()) failing_.push_back(format_queue(batch_->queue(index)));
  }
  done_ = list_.done();
  if (done_) {
    std::sort(failing_.begin(), failing_.end());
  } else {
    start_batch();
  }
}

}  // namespace blocks
