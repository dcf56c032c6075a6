#include "online/spectators.hpp"

#include <algorithm>

namespace blocks {

// One whose link is down keeps its place only until someone else wants it.
Member* Spectators::place_for(const std::string& token, bool is_new) {
  for (Viewer& viewer : seats_) {
    if (viewer.token == token) return &viewer;
  }
  if (!is_new) return nullptr;
  if (seats_.size() == kMost)
    std::erase_if(seats_, [](const Viewer& viewer) { return !viewer.channel.attached(); });
  return seats_.size() == kMost ? nullptr : &seats_.emplace_back(Viewer{{token}});
}

void Spectators::show_match(std::string start, std::shared_ptr<const Lockstep> lockstep) {
  opening_ = {terms_, std::move(start)};
  lockstep_ = std::move(lockstep);
  ++matches_;
  playing_ = true;
}

void Spectators::send_home() {
  for (Viewer& viewer : seats_) {
    feed(viewer);
    viewer.channel.send("bye");
    viewer.channel.flush(0);
  }
  seats_.clear();
}

void Spectators::work(Micros now) {
  const bool due = now >= next_feed_;
  if (due) next_feed_ = now + Lockstep::kBetweenBatches;
  for (auto viewer = seats_.begin(); viewer != seats_.end();) {
    if (!hear(*viewer, now)) {
      viewer = seats_.erase(viewer);
      continue;
    }
    if (due) feed(*viewer);
    (viewer++)->channel.flush(now);
  }
}

// All that a spectator has to say is goodbye.
bool Spectators::hear(Viewer& viewer, Micros now) try {
  return viewer.channel.receive(now).empty() &&
         viewer.channel.silent_for(now) < ReliableChannel::kMaxSilence;
} catch (const Error&) {
  return false;
}

void Spectators::feed(Viewer& viewer) const {
  constexpr std::size_t kMaxOnItsWay = 24 << 10;
  constexpr int kBatches = 2;  // at a time, so that the players' next key finds the loop free
  ReliableChannel& channel = viewer.channel;
  if (channel.backlog() > kMaxOnItsWay) return;
  if (playing_ && viewer.match != matches_) {
    channel.send(opening_[0]);
    channel.send(opening_[1]);
    viewer.match = matches_;
    viewer.watching = true;
    viewer.inputs = viewer.until = 0;
    viewer.terms.clear();
  }
  if (viewer.watching && viewer.match == matches_) {
    const Match& match = lockstep_->match();
    const std::span<const Input> keys = lockstep_->keys();
    for (int i = 0; i < kBatches && (viewer.inputs < keys.size() || viewer.until <= match.time());
         ++i)
      channel.send(batch_of(keys, viewer.inputs, viewer.until, match.time() + 1));
    if (playing_ || viewer.inputs < keys.size()) return;
    channel.send(lockstep_->last_word());
    viewer.watching = false;
  }
  if (viewer.terms != terms_) channel.send(viewer.terms = terms_);
}

Micros Spectators::deadline() const { return seats_.empty() ? kNever : next_feed_; }

void Spectators::add_watches(std::vector<Watch>& watches) const {
  for (const Viewer& viewer : seats_) viewer.channel.add_watches(watches);
}

}  // namespace blocks
