#include "search/planner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace blocks {
namespace {

// Orders nodes from best to worst. Ties are broken so that every standard library sorts alike.
constexpr auto kIsBetterNode = [](const auto& a, const auto& b) {
  if (a.value != b.value) return a.value > b.value;
  if (a.first_move != b.first_move) return a.first_move < b.first_move;
  if (a.held != b.held) return a.held < b.held;
  return a.stack.grid.columns < b.stack.grid.columns;
};

// Returns the distance to the next T from each index of the queue, and from two indexes past its
// end. A T beyond the previews is assumed to come one bag after the last visible T.
std::vector<int> distances_to_t(const std::vector<Shape>& queue) {
  const int size = static_cast<int>(queue.size());
  int next_t = size + 1;
  for (int i = 0; i < size; ++i) {
    if (queue[i] == Shape::T) next_t = std::max(i + kShapes, size + 1);
  }
  std::vector<int> distances(size + 2);
  for (int i = size + 1; i >= 0; --i) {
    if (i < size && queue[i] == Shape::T) next_t = i;
    distances[i] = next_t - i;
  }
  return distances;
}

// Under rules with a surge, a single sends an attack if it ends a long run of back-to-backs.
bool has_surge(const Rules& rules) {
  constexpr int kLongRun = 10;
  return attack_of(rules, {.lines = 1, .broken_back_to_backs = kLongRun}) > 0;
}

// Where any spin adds to the surge, an overhang is a place to spin a piece into. So it wins back a
// third of what its hole costs.
int all_spin_overhang_weight(const Weights& weights) {
  const int hole =
      weights.holes + weights.rows_with_holes + weights.hole_depth + 2 * weights.column_transitions;
  return -hole / 3;
}

}  // namespace

Planner::Planner(Position position, SearchLimits limits, std::vector<Move> allowed_first_moves,
                 const Weights* weights)
    : position_(std::move(position)),
      limits_(limits),
      allowed_first_moves_(std::move(allowed_first_moves)),
      weights_(weights != nullptr ? *weights : weights_for(position_.strategy)),
      builds_surge_(weights_.back_to_back_active > 0 && has_surge(*position_.rules)),
      random_(limits.seed),
      queue_{position_.piece.shape},
      beam_{{position_.stack, position_.chain, position_.held}} {
  queue_.insert(queue_.end(), position_.previews.begin(), position_.previews.end());
  pieces_until_t_ = distances_to_t(queue_);
  if (position_.gravity == Gravity::Gradual) weights_.climbs = 0;
  if (builds_surge_) weights_.overhangs = all_spin_overhang_weight(weights_);
  limits_.depth = std::min(limits_.depth, static_cast<int>(queue_.size()));
}

void Planner::think() {
  if (done_) return;
  expand(beam_[expanded_count_++]);
  if (expanded_count_ == beam_.size()) advance_depth();
}

Planner& Planner::finish() {
  while (!done_) think();
  return *this;
}

// Tries the next piece of the queue, and then the piece that hold would bring in.
void Planner::expand(const Node& node) {
  const Rules& rules = *position_.rules;
  const bool is_root = depth_ == 0;
  const bool queue_has_piece = node.queue_index < std::ssize(queue_);
  Node parent = node;
  ++parent.queue_index;
  if (queue_has_piece) {
    const Piece piece = is_root ? position_.piece : spawned(rules, queue_[node.queue_index]);
    // A tapped piece can spawn in the stack. It must then be played, but no plan may count on it.
    const bool must_play = is_root && position_.tapping;
    if (!must_play && node.stack.grid.overlaps(cells(rules, piece))) return;
    add_children(parent, piece, /*hold=*/false);
  }

  const bool can_hold = is_root ? position_.can_hold : rules.hold;
  if (!can_hold) return;
  parent.held = queue_has_piece ? std::optional(queue_[node.queue_index]) : std::nullopt;
  if (!node.held && parent.queue_index >= std::ssize(queue_)) return;
  // Swapping two pieces of the same shape would only repeat the moves above.
  if (node.held == parent.held && allowed_first_moves_.empty()) return;
  const Piece from_hold = spawned(rules, node.held ? *node.held : queue_[parent.queue_index++]);
  if (!node.stack.grid.overlaps(cells(rules, from_hold)))
    add_children(parent, from_hold, /*hold=*/true);
}

void Planner::add_children(const Node& parent, const Piece& piece, bool hold) {
  const Rules& rules = *position_.rules;
  if (depth_ == 0 && !allowed_first_moves_.empty()) {
    placements_.clear();
    for (const Move& move : allowed_first_moves_) {
      if (move.hold == hold) placements_.push_back(move.placement);
    }
  } else if (const std::optional<TapTiming>& tapping = position_.tapping) {
    const TapTiming timing = depth_ == 0 ? *tapping : tapping->of_next_piece();
    find_tapped_placements(rules, parent.stack.grid, piece, timing, placements_);
  } else {
    find_placements(rules, parent.stack.grid, piece, position_.gravity, placements_);
  }
  for (const Placement& placement : placements_) {
    Node child = make_child(parent, placement);
    if (depth_ == 0) {
      const int noise = random_.below(limits_.noise + 1);
      child.reward -= noise;
      child.value -= noise;
      child.first_move = static_cast<int>(first_moves_.size());
      first_moves_.push_back({hold, placement});
    }
    add_to_next_beam(child);
  }
}

Planner::Node Planner::make_child(const Node& parent, const Placement& placement) const {
  const Rules& rules = *position_.rules;
  const auto points = cells(rules, placement.piece);
  Node child = parent;
  const Column cleared_rows = child.stack.grid.fill(points);
  const bool cleared = cleared_rows != 0;
  const int height = height_of(child.stack.grid, rules.width);

  Clear clear{.lines = cleared ? std::popcount(cleared_rows) : 0,
              .spin = placement.spin,
              .perfect = height == 0,
              .garbage_lines = cleared ? count_bottom_rows(cleared_rows, parent.stack.garbage) : 0};
  child.chain.extend(clear, rules.perfect_is_difficult);
  if (cleared) apply_clear(child, clear);

  const int landing_half_rows = 2 * (kRows - 1) - points.front().y - points.back().y;
  child.reward += weights_.landing_height * landing_half_rows;
  const Spin least_useful_spin = builds_surge_ ? Spin::Mini : Spin::Full;
  if (placement.piece.shape == Shape::T && (!cleared || clear.spin < least_useful_spin))
    child.reward += weights_.wasted_t;
  const bool locked_out = rules.lock_out && !cleared && points.back().y < rules.spawn_rows;
  if (height > kRows || locked_out) child.reward -= kGoalValue;

  child.value = child.reward + score_position(child);
  return child;
}

// Updates a node's garbage, goal and reward for a move that cleared lines.
inline void Planner::apply_clear(Node& node, const Clear& clear) const {
  Stack& stack = node.stack;
  const int attack = attack_of(*position_.rules, clear);
  const int garbage_lines = clear.garbage_lines;
  stack.garbage -= garbage_lines;
  stack.incoming = std::max(stack.incoming - attack, 0);
  node.lines_towards_goal += position_.digging ? garbage_lines : clear.lines;

  const int gain = weights_.attack * attack + weights_.garbage_lines * garbage_lines +
                   weights_.combo * clear.combo;
  const int moves_left = limits_.depth - 1 - depth_;
  const int early_bonus = gain * weights_.early_bonus_percent * moves_left / 100;
  node.reward += weights_.lines * clear.lines + gain + early_bonus;
  if (!node.chain.difficult) node.reward += weights_.burn;
  if (node.chain.difficult && clear.lines == 1) node.reward += weights_.t_spin_single;
}

inline int Planner::score_position(const Node& node) const {
  constexpr int kMaxComboLength = 4;
  const int pieces_until_t = node.held == Shape::T ? 0 : pieces_until_t_[node.queue_index];
  int score = evaluate(node.stack, position_.rules->width, weights_, pieces_until_t);
  score += weights_.combo_length * std::min(node.chain.clears, kMaxComboLength);
  if (node.chain.difficult) score += weights_.back_to_back_active;
  if (builds_surge_) score += score_surge(node);
  if (node.held == Shape::I) score += weights_.i_in_hold;
  if (node.held == Shape::T) score += weights_.t_in_hold;
  if (position_.lines_left > 0 && node.lines_towards_goal >= position_.lines_left)
    score += kGoalValue;
  return score;
}

// Each back-to-back adds a row to the surge, and keeping that row is worth more than sending it,
// because the run can go on. Near the top it is worth nothing until it is sent.
int Planner::score_surge(const Node& node) const {
  constexpr int kAttacksPerSurgeRow = 2;
  const int height = height_of(node.stack.grid, position_.rules->width) + node.stack.incoming;
  if (kRows - height < kMinFreeRowsToAttack) return 0;
  return kAttacksPerSurgeRow * weights_.attack * node.chain.back_to_backs;
}

void Planner::add_to_next_beam(const Node& node) {
  const bool full = std::ssize(next_beam_) == limits_.width;
  if (full && !kIsBetterNode(node, next_beam_.front())) return;

  // Different orders of moves often reach the same position, and only the best order stays in the
  // beam. The positions' scores are compared first, because that is cheap.
  const auto same_position = [&](const Node& other) {
    return other.value - other.reward == node.value - node.reward && other.held == node.held &&
           other.stack.grid == node.stack.grid;
  };
  const auto duplicate = std::find_if(next_beam_.begin(), next_beam_.end(), same_position);
  if (duplicate != next_beam_.end()) {
    if (!kIsBetterNode(node, *duplicate)) return;
    *duplicate = node;
    std::make_heap(next_beam_.begin(), next_beam_.end(), kIsBetterNode);
    return;
  }

  next_beam_.push_back(node);
  std::push_heap(next_beam_.begin(), next_beam_.end(), kIsBetterNode);
  if (full) {
    std::pop_heap(next_beam_.begin(), next_beam_.end(), kIsBetterNode);
    next_beam_.pop_back();
  }
}

void Planner::advance_depth() {
  if (next_beam_.empty()) {
    // Every sequence tops out here, so the best move of the previous depth stands.
    best_value_ -= kGoalValue;
    done_ = true;
    return;
  }
  std::sort_heap(next_beam_.begin(), next_beam_.end(), kIsBetterNode);
  beam_.swap(next_beam_);
  next_beam_.clear();
  expanded_count_ = 0;
  best_move_ = beam_.front().first_move;
  best_value_ = beam_.front().value;
  ++depth_;
  const bool reached_goal = best_value_ > kGoalValue / 2;
  done_ = depth_ == limits_.depth || reached_goal;
}

}  // namespace blocks
