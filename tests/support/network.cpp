// The streams and the acceptor of the fake network, and the key masher.
#include "tests/support/network.hpp"

#include <algorithm>
#include <utility>

#include "tests/support/boards.hpp"

namespace blocks {
namespace {

class FakeStream : public Stream {
 public:
  using PipePtr = std::shared_ptr<FakeNetwork::Pipe>;
  FakeStream(FakeNetwork& network, PipePtr out, PipePtr in)
      : network_(network), out_(std::move(out)), in_(std::move(in)) {}
  ~FakeStream() override { out_->closed = true; }
  FakeStream(const FakeStream&) = delete;
  FakeStream& operator=(const FakeStream&) = delete;

  std::size_t write(std::string_view bytes) override {
    bytes = bytes.substr(0, transfer_size(bytes.size()));
    const Ms delay = network_.delay + network_.extra_delay[out_->client] +
                     network_.random.below(network_.jitter + 1);
    if (!out_->closed && !out_->silent)
      out_->in_transit.push_back({network_.now + delay * kMillisecond, std::string(bytes)});
    out_->bytes_written += bytes.size();
    return bytes.size();
  }

  std::string read() override {
    constexpr std::size_t kMaxRead = 4096;
    std::string bytes;
    if (network_.now < network_.stalled_until) return bytes;
    auto& packets = in_->in_transit;
    while (!packets.empty() && packets.front().arrival <= network_.now && bytes.size() < kMaxRead) {
      std::string& packet = packets.front().bytes;
      const std::size_t count = std::min(transfer_size(packet.size()), kMaxRead - bytes.size());
      bytes += packet.substr(0, count);
      packet.erase(0, count);
      if (!packet.empty()) break;
      packets.pop_front();
    }
    if (bytes.empty() && packets.empty() && in_->closed && !in_->silent) fail("it closed");
    return bytes;
  }

 private:
  // On a network that splits data, a third of all transfers are cut short.
  std::size_t transfer_size(std::size_t available) {
    const bool split_here = network_.splits && network_.random.below(3) == 0;
    return split_here ? 1 + network_.random.below(static_cast<int>(available)) : available;
  }

  FakeNetwork& network_;
  PipePtr out_;
  PipePtr in_;
};

class FakeAcceptor : public Acceptor {
 public:
  explicit FakeAcceptor(std::deque<StreamPtr>& waiting) : waiting_(waiting) {}

  StreamPtr accept() override {
    if (waiting_.empty()) return nullptr;
    StreamPtr first = std::move(waiting_.front());
    waiting_.pop_front();
    return first;
  }

 private:
  std::deque<StreamPtr>& waiting_;
};

}  // namespace

StreamPtr FakeNetwork::connect(int client) {
  const auto to_host = pipes.emplace_back(std::make_shared<Pipe>());
  const auto to_client = pipes.emplace_back(std::make_shared<Pipe>());
  to_host->client = client;
  to_client->client = client;
  // If the network is down, the host's end is destroyed here, which closes the connection.
  auto host_end = std::make_unique<FakeStream>(*this, to_client, to_host);
  if (!down && !unreachable.contains(client)) unaccepted.push_back(std::move(host_end));
  return std::make_unique<FakeStream>(*this, to_host, to_client);
}

std::unique_ptr<Host> FakeNetwork::host() {
  return std::make_unique<Host>(std::make_unique<FakeAcceptor>(unaccepted), "CODE");
}

std::unique_ptr<Guest> FakeNetwork::guest(const std::string& code, bool watching) {
  ++guest_count_;
  return std::make_unique<Guest>(
      Guest::Options{.open_stream = [this, client = guest_count_](bool) { return connect(client); },
                     .host_name = "there",
                     .code = code,
                     .token = "T" + std::to_string(guest_count_),
                     .watching = watching});
}

void FakeNetwork::cut(Cut how) {
  for (int client = 0; client <= guest_count_; ++client) cut_client(client, how);
}

void FakeNetwork::cut_client(int number, Cut how) {
  for (const auto& pipe : pipes) {
    if (pipe->client != number) continue;
    pipe->in_transit.clear();
    if (how == Cut::Silent) {
      pipe->silent = true;
    } else {
      pipe->closed = true;
    }
  }
}

void Masher::play(const SideControls& controls) {
  constexpr std::array kQuadKeys = {Action::Clockwise, Action::RightWall, Action::HardDrop};
  const Match& match = controls.match();
  if (match.time() < due_) return;
  due_ = match.time() + 1 + random_.below(max_interval_);
  if (match.round() != round_) {
    round_ = match.round();
    keys_this_round_ = 0;
  }
  if (match.countdown() > 0) return;
  // Extra hard drops make the masher top out quickly.
  const Action random_key =
      random_.below(3) == 0 ? Action::HardDrop : static_cast<Action>(random_.below(kActions));
  const bool opening = keys_this_round_ < match.setup().start.queue.size() * kQuadKeys.size();
  const Action key = opening ? kQuadKeys[keys_this_round_ % kQuadKeys.size()] : random_key;
  controls.press(key, Stroke::Press);
  ++keys_this_round_;
}

Setup quick_match(int rounds) {
  return make_setup({{"mode", "versus"},
                     {"rounds", std::to_string(rounds)},
                     {"player-name", "Host"},
                     {"queue", "II"},
                     {"board", tower("#########.", 9).notation()}});
}

Setup surge_match(int rounds) {
  Setup setup = quick_match(rounds);
  setup.rules = &rules_named("league");
  setup.start.queue = parse_queue("IIIIII");
  setup.start.board = parse_board(*setup.rules, tower("#########.", 21).notation());
  return setup;
}

}  // namespace blocks
