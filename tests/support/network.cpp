#include "tests/support/network.hpp"

#include <algorithm>
#include <utility>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

class MadeUpStream : public Stream {
 public:
  using PipePtr = std::shared_ptr<Network::Pipe>;
  MadeUpStream(Network& network, PipePtr out, PipePtr in)
      : network_(network), out_(std::move(out)), in_(std::move(in)) {}
  ~MadeUpStream() override { out_->closed = true; }
  MadeUpStream(const MadeUpStream&) = delete;
  MadeUpStream& operator=(const MadeUpStream&) = delete;

  std::size_t write(std::string_view bytes) override {
    bytes = bytes.substr(0, some_of(bytes.size()));
    const Ms delay = network_.delay + network_.random.below(network_.jitter + 1);
    if (!out_->closed && !out_->silent)
      out_->on_its_way.emplace_back(network_.now + delay * kMillisecond, bytes);
    out_->bytes += bytes.size();
    return bytes.size();
  }

  std::string read() override {
    std::string bytes;
    auto& queue = in_->on_its_way;
    while (!queue.empty() && queue.front().first <= network_.now && bytes.size() < 4096) {
      std::string& next = queue.front().second;
      const std::size_t count = std::min(some_of(next.size()), 4096 - bytes.size());
      bytes += next.substr(0, count);
      if (!next.erase(0, count).empty()) break;
      queue.pop_front();
    }
    if (bytes.empty() && queue.empty() && in_->closed && !in_->silent) fail("it closed");
    return bytes;
  }

 private:
  std::size_t some_of(std::size_t count) {
    return network_.splits && network_.random.below(3) == 0
               ? 1 + network_.random.below(static_cast<int>(count))
               : count;
  }

  Network& network_;
  PipePtr out_;
  PipePtr in_;
};

class MadeUpDoor : public Acceptor {
 public:
  explicit MadeUpDoor(std::deque<StreamPtr>& callers) : callers_(callers) {}

  StreamPtr accept() override {
    if (callers_.empty()) return nullptr;
    StreamPtr first = std::move(callers_.front());
    callers_.pop_front();
    return first;
  }

 private:
  std::deque<StreamPtr>& callers_;
};

}  // namespace

StreamPtr Network::dial() {
  const auto there = pipes.emplace_back(std::make_shared<Pipe>());
  const auto back = pipes.emplace_back(std::make_shared<Pipe>());
  auto far_end = std::make_unique<MadeUpStream>(*this, back, there);
  if (!down) at_the_door.push_back(std::move(far_end));
  return std::make_unique<MadeUpStream>(*this, there, back);
}

std::unique_ptr<Host> Network::host() {
  return std::make_unique<Host>(std::make_unique<MadeUpDoor>(at_the_door), "CODE");
}

std::unique_ptr<Guest> Network::guest(const std::string& code, bool watching) {
  return std::make_unique<Guest>(Guest::Call{.dial = [this](bool) { return dial(); },
                                             .whom = "there",
                                             .code = code,
                                             .token = "T" + std::to_string(++guests_),
                                             .watching = watching});
}

void Network::cut(Cut how) {
  for (const auto& pipe : pipes) {
    pipe->on_its_way.clear();
    (how == Cut::Silent ? pipe->silent : pipe->closed) = true;
  }
}

void Masher::play(const Controls& controls) {
  constexpr std::array kQuad = {Action::Clockwise, Action::RightWall, Action::HardDrop};
  const Match& match = controls.match();
  if (match.time() < due_) return;
  due_ = match.time() + 1 + random_.below(slowest_);
  if (std::exchange(round_, match.round()) != match.round()) pressed_ = 0;
  if (match.countdown() > 0) return;
  const Action any =
      random_.below(3) == 0 ? Action::HardDrop : static_cast<Action>(random_.below(kActions));
  controls.press(pressed_ < 2 * kQuad.size() ? kQuad[pressed_ % kQuad.size()] : any, Stroke::Press);
  ++pressed_;
}

Setup quick_match(int rounds) {
  return make_setup({{"mode", "versus"},
                     {"rounds", std::to_string(rounds)},
                     {"player-name", "Host"},
                     {"queue", "II"},
                     {"board", tower("#########.", 9).joined()}});
}

}  // namespace blocks
