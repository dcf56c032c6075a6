#include "formats/tetrio_garbage.hpp"

#include "formats/foreign_well.hpp"

namespace blocks::tetrio {
namespace {

constexpr std::int64_t kModulus = 2'147'483'647;

// Takes the same number of rows from both, until one of them has none.
void offset_rows(int& first, int& second) {
  const int rows = std::min(first, second);
  first -= rows;
  second -= rows;
}

}  // namespace

Generator::Generator(std::int64_t seed) : state_(seed % kModulus) {
  if (state_ <= 0) state_ += kModulus - 1;
  // One negative seed would leave the state at 0, where every draw is below 0.
  state_ = std::max<std::int64_t>(state_, 1);
}

double Generator::draw() {
  state_ = state_ * 16807 % kModulus;
  return static_cast<double>(state_ - 1) / static_cast<double>(kModulus - 1);
}

void GarbageQueue::receive(Packet packet) {
  // Attacks that crossed on the network cancel each other.
  while (packet.acknowledged && packet.rows > 0 && !in_flight_.empty()) {
    Sent& oldest = in_flight_.front();
    const bool was_received = oldest.number <= *packet.acknowledged;
    if (!was_received) offset_rows(oldest.rows, packet.rows);
    if (was_received || oldest.rows == 0) in_flight_.pop_front();
  }
  if (packet.rows > 0) waiting_.push_back({packet});
  constexpr std::size_t kMaxWaitingPackets = 500;
  if (waiting_.size() > kMaxWaitingPackets)
    throw Error("over " + std::to_string(kMaxWaitingPackets) + " attacks are waiting at once");
}

void GarbageQueue::confirm(int id, int frame) {
  // Packets become ready only at the end of a frame, so the least delay is 1.
  for (Waiting& waiting : waiting_) {
    if (waiting.packet.id == id && !waiting.ready_frame)
      waiting.ready_frame = frame + std::max(options_->garbage_delay, 1);
  }
}

int GarbageQueue::cancel_with(int attack, bool in_opener) {
  if (attack == 0) return 0;
  int opener_bonus = in_opener && waiting_rows() >= rows_sent_ ? attack : 0;
  for (Waiting& waiting : waiting_) {
    offset_rows(attack, waiting.packet.rows);
    offset_rows(opener_bonus, waiting.packet.rows);
    if (waiting.packet.rows > 0) break;
    if (options_->cancelling_moves_hole) finish_packet();
  }
  remove_empty_packets();
  if (attack > 0) in_flight_.push_back({++packets_sent_, attack});
  rows_sent_ += attack;
  return attack;
}

std::vector<int> GarbageQueue::take_ready_rows(int frame) {
  const int cap = std::min(options_->garbage_cap, ForeignWell::kHeight);
  std::vector<int> holes;
  for (auto& [packet, ready_frame] : waiting_) {
    if (!ready_frame || *ready_frame > frame) continue;
    for (; packet.rows > 0 && std::ssize(holes) < cap; --packet.rows)
      holes.push_back(packet.hole ? *packet.hole : next_hole());
    if (packet.rows == 0) finish_packet();
  }
  remove_empty_packets();
  return holes;
}

int GarbageQueue::waiting_rows() const {
  int rows = 0;
  for (const Waiting& waiting : waiting_) rows += waiting.packet.rows;
  return rows;
}

// TETR.IO draws a number even when the chance is 0, and every later hole depends on that.
int GarbageQueue::next_hole() {
  if (!hole_ || (generator_.draw() < options_->messiness_within && !hole_is_unused_)) move_hole();
  hole_is_unused_ = false;
  return *hole_;
}

void GarbageQueue::move_hole() {
  hole_ = generator_.below(ForeignWell::kWidth);
  hole_is_unused_ = true;
}

void GarbageQueue::finish_packet() {
  if (generator_.draw() < options_->messiness_between) move_hole();
}

void GarbageQueue::remove_empty_packets() {
  std::erase_if(waiting_, [](const Waiting& waiting) { return waiting.packet.rows == 0; });
}

}  // namespace blocks::tetrio
