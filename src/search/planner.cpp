#include "search/planner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace blocks {
namespace {

constexpr int kLost = -kWon;

constexpr auto kBetter = [](const auto& a, const auto& b) {
  if (a.value != b.value) return a.value > b.value;
  if (a.move != b.move) return a.move < b.move;  // a total order, so every library sorts alike
  if (a.held != b.held) return a.held < b.held;
  return a.stack.grid.columns < b.stack.grid.columns;
};

// From each place in the queue, and from past its end. Where none is in sight, the next should come
// a bag after the last.
std::vector<int> waits_for_t(const std::vector<Shape>& queue) {
  const int size = static_cast<int>(queue.size());
  int next = size + 1;
  for (int i = 0; i < size; ++i)
    next = queue[i] == Shape::T ? std::max(i + kShapes, size + 1) : next;
  std::vector<int> waits(size + 2);
  for (int i = size + 1; i >= 0; --i) {
    if (i < size && queue[i] == Shape::T) next = i;
    waits[i] = next - i;
  }
  return waits;
}

}  // namespace

Planner::Planner(Position position, SearchLimits limits, std::vector<Move> only,
                 const Weights* weights)
    : position_(std::move(position)),
      limits_(limits),
      only_(std::move(only)),
      weights_(weights != nullptr ? *weights : weights_for(position_.strategy)),
      random_(limits.seed),
      queue_{position_.piece.shape},
      beam_{{position_.stack, position_.chain, position_.held}} {
  queue_.insert(queue_.end(), position_.previews.begin(), position_.previews.end());
  t_waits_ = waits_for_t(queue_);
  if (position_.gravity == Gravity::Gradual) weights_.valley = 0;
  limits_.depth = std::min(limits_.depth, static_cast<int>(queue_.size()));
}

void Planner::think() {
  if (done_) return;
  expand(beam_[expanded_++]);
  if (expanded_ == beam_.size()) next_step();
}

Planner& Planner::finish() {
  while (!done_) think();
  return *this;
}

void Planner::expand(const Node& node) {
  const Rules& rules = *position_.rules;
  const bool first = depth_ == 0;
  const bool known = node.next < std::ssize(queue_);
  Node from = node;
  ++from.next;
  if (known) {
    const Piece piece = first ? position_.piece : spawned(rules, queue_[node.next]);
    if (node.stack.grid.overlaps(cells(rules, piece))) return;
    try_piece(from, piece, false);
  }
  if (first ? !position_.can_hold : !rules.hold) return;
  from.held = known ? std::optional(queue_[node.next]) : std::nullopt;
  if (!node.held && from.next >= std::ssize(queue_)) return;
  const Shape other = node.held ? *node.held : queue_[from.next++];
  if (node.held == from.held && only_.empty()) return;  // the same moves again
  if (!node.stack.grid.overlaps(cells(rules, spawned(rules, other)))) {
    try_piece(from, spawned(rules, other), true);
  }
}

void Planner::try_piece(const Node& node, const Piece& piece, bool hold) {
  if (depth_ > 0 || only_.empty()) {
    find_placements(*position_.rules, node.stack.grid, piece, position_.gravity, placements_);
  } else {
    placements_.clear();
    for (const Move& move : only_) {
      if (move.hold == hold) placements_.push_back(move.placement);
    }
  }
  for (const Placement& placement : placements_) {
    Node child = after(node, placement);
    if (depth_ == 0) {
      const int slip = random_.below(limits_.noise + 1);
      child.reward -= slip;
      child.value -= slip;
      child.move = static_cast<int>(moves_.size());
      moves_.push_back({hold, placement});
    }
    offer(child);
  }
}

Planner::Node Planner::after(const Node& node, const Placement& placement) const {
  const Rules& rules = *position_.rules;
  const auto points = cells(rules, placement.piece);
  Node child = node;
  Stack& stack = child.stack;
  const Column rows = stack.grid.fill(points);
  const int top = height_of(stack.grid, rules.width);

  Clear clear{rows == 0 ? 0 : std::popcount(rows), placement.spin, top == 0};
  child.chain.extend(clear);
  if (rows != 0) {
    const int attack = attack_of(clear);
    const int dug = std::popcount(rows >> (kFloorBit - stack.garbage));
    stack.garbage -= dug;
    stack.incoming = std::max(stack.incoming - attack, 0);
    child.lines += position_.digging ? dug : clear.lines;
    const int gain = weights_.attack * attack + weights_.dug * dug + weights_.combo * clear.combo;
    child.reward += weights_.lines * clear.lines + gain +
                    gain * weights_.haste * (limits_.depth - 1 - depth_) / 100;
    if (!child.chain.difficult) child.reward += weights_.plain_clear;
    if (child.chain.difficult && clear.lines == 1) child.reward += weights_.spin_single;
  }
  child.reward += weights_.landing * (2 * (kRows - 1) - points.front().y - points.back().y);
  if (placement.piece.shape == Shape::T && (rows == 0 || clear.spin != Spin::Full)) {
    child.reward += weights_.wasted_t;
  }
  if (top > kRows || (rows == 0 && points.back().y < rules.spawn_rows)) child.reward += kLost;

  const int t_wait = child.held == Shape::T ? 0 : t_waits_[child.next];
  child.value = child.reward + evaluate(stack, rules.width, weights_, t_wait);
  child.value += weights_.combo_alive * std::min(child.chain.clears, 4);
  if (child.held == Shape::I) child.value += weights_.holds_i;
  if (child.chain.difficult) child.value += weights_.chain_alive;
  if (child.held == Shape::T) child.value += weights_.holds_t;
  if (position_.lines_left > 0 && child.lines >= position_.lines_left) child.value += kWon;
  return child;
}

// Many orders of the same pieces make the same stack. Only the best way there keeps its place.
void Planner::offer(const Node& node) {
  const bool full = std::ssize(children_) == limits_.width;
  if (full && !kBetter(node, children_.front())) return;
  const auto twin = std::find_if(children_.begin(), children_.end(), [&](const Node& other) {
    return other.value - other.reward == node.value - node.reward && other.held == node.held &&
           other.stack.grid == node.stack.grid;
  });
  if (twin != children_.end()) {
    if (!kBetter(node, *twin)) return;
    *twin = node;
    std::make_heap(children_.begin(), children_.end(), kBetter);
    return;
  }
  children_.push_back(node);
  std::push_heap(children_.begin(), children_.end(), kBetter);
  if (!full) return;
  std::pop_heap(children_.begin(), children_.end(), kBetter);
  children_.pop_back();
}

void Planner::next_step() {
  if (children_.empty()) {  // every line of play tops out; the last to do so stays the best
    best_value_ += kLost;
    done_ = true;
    return;
  }
  std::sort_heap(children_.begin(), children_.end(), kBetter);
  beam_.swap(children_);
  children_.clear();
  expanded_ = 0;
  best_move_ = beam_.front().move;
  best_value_ = beam_.front().value;
  done_ = ++depth_ == limits_.depth || best_value_ > kWon / 2;
}

}  // namespace blocks
