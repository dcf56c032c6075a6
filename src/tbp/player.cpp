#include "tbp/player.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "coach/advice.hpp"
#include "coach/moves.hpp"
#include "live/live_match.hpp"

namespace blocks {
namespace {

constexpr Micros kStartTimeout = 10 * kSecond;
constexpr Micros kSuggestionTimeout = 2 * kSecond;
constexpr std::size_t kMaxBytesPerPiece = 256 << 10;

// A bot's output is bounded by kMaxBytesPerPiece, and the JSON parser limits the length of a line.
constexpr LineLimits kBotLimits{.line_bytes = LineLimits::kUnlimited,
                                .bytes_per_second = LineLimits::kUnlimited,
                                .unsent_bytes = kMaxBytesPerPiece};

// Returns the legal move that fills the same cells as the placement, if there is such a move.
std::optional<Move> find_legal_move(const Rules& rules, const std::vector<Move>& legal_moves,
                                    const Placement& placement) {
  for (const Move& move : legal_moves) {
    const Piece& piece = move.placement.piece;
    if (piece.shape == placement.piece.shape &&
        cells(rules, piece) == cells(rules, placement.piece))
      return move;
  }
  return std::nullopt;
}

// TBP cannot describe kicks or gravity, so a bot assumes SRS and a piece that waits at its spawn.
bool is_legal_as_bots_assume(Position position, const Placement& placement) {
  const Rules& guideline = row_named(all_rule_sets(), "guideline");
  position.rules = &guideline;
  position.piece = spawned(guideline, position.piece.shape);
  position.gravity = Gravity::Gradual;
  return find_legal_move(guideline, legal_moves(position), placement).has_value();
}

}  // namespace

TbpPlayer::TbpPlayer(StreamPtr stream, TbpBotOptions options, std::function<Micros()> clock)
    : options_(std::move(options)), clock_(std::move(clock)), wait_start_(clock_()) {
  connection_.emplace(std::move(stream), wait_start_, kBotLimits);
}

TbpPlayer::~TbpPlayer() {
  // The bot gets one frame in which to obey `quit`, and is then killed.
  constexpr Micros kQuitTimeout = kSecond / kFramesPerSecond;
  match_ended();
  if (connection_ && phase_ >= Phase::Ready) connection_->finish(kQuitTimeout);
}

// ---- The connection ----

void TbpPlayer::send(const std::string& message) {
  if (!connection_) return;
  connection_->send(message);
  flush();
}

void TbpPlayer::flush() {
  connection_->flush();
  if (connection_->send_buffer_full()) fail("it does not read its input");
}

std::optional<Watch> TbpPlayer::watch() const {
  if (!connection_ || phase_ != Phase::AwaitingSuggestion) return std::nullopt;
  // A Player has only one watch. The first that the connection adds is the watch for reading.
  std::vector<Watch> watches;
  connection_->add_watches(watches);
  if (watches.empty()) return std::nullopt;
  return watches.front();
}

bool TbpPlayer::think() {
  if (!connection_ || quit_sent_ || paused_) return false;
  flush();
  if (!connection_) return true;
  try {
    if (read_messages()) return true;
    check_for_crash_or_timeout();
  } catch (const Error& error) {
    fail(error.what());
  }
  return false;
}

// Returns whether any output had arrived. Throws an Error if the bot is at fault.
bool TbpPlayer::read_messages() {
  const std::size_t byte_count = connection_->read(clock_());
  bytes_read_this_piece_ += byte_count;
  if (bytes_read_this_piece_ > kMaxBytesPerPiece) throw Error("it sends too much output");
  // Handling a message can make the bot fail, which closes the connection.
  while (connection_) {
    const std::optional<std::string> line = connection_->take_line();
    if (!line) break;
    if (!trimmed(*line).empty()) handle_line(trimmed(*line));
  }
  return byte_count > 0 || !connection_;
}

void TbpPlayer::check_for_crash_or_timeout() const {
  if (const std::string failure = connection_->failure(); !failure.empty())
    throw Error("it has crashed or quit (" + failure + ")");
  const Micros waited = clock_() - wait_start_;
  if (phase_ < Phase::Ready && waited > kStartTimeout) throw Error("it was not ready within 10 s");
  if (phase_ == Phase::AwaitingSuggestion && waited > kSuggestionTimeout)
    throw Error("it gave no answer within 2 s");
}

// A line that is not a message, such as a banner, is skipped. So is a message that is unknown, or
// unexpected in the current phase.
void TbpPlayer::handle_line(std::string_view line) {
  json::Value message;
  std::string type;
  try {
    message = json::parse(line);
    type = message["type"].text();
  } catch (const Error& error) {
    skip_reason_ = error.what();
    return;
  }
  skip_reason_.clear();
  if (type == "error") throw Error("it refuses to play: " + in_quotes(message["reason"].content));
  if (type == "info" && phase_ == Phase::AwaitingInfo) {
    handle_info(message);
  } else if (type == "ready" && phase_ == Phase::AwaitingReady) {
    phase_ = Phase::Ready;
  } else if (type == "suggestion" && phase_ == Phase::AwaitingSuggestion) {
    handle_suggestion(message);
  }
}

void TbpPlayer::handle_suggestion(const json::Value& suggestion) {
  suggestion_.clear();
  for (const json::Value& move : suggestion["moves"].array()) {
    try {
      suggestion_.push_back(tbp::parse_move(move));
    } catch (const Error& error) {
      skip_reason_ = error.what();
    }
  }
  phase_ = Phase::Answered;
}

void TbpPlayer::handle_info(const json::Value& info) {
  const std::string name = usable_name(info["name"].content);
  if (!name.empty()) name_ = name;
  phase_ = Phase::InfoReceived;
}

// Closes the connection, which kills the bot. The forfeit itself happens in the next play().
void TbpPlayer::fail(const std::string& reason) {
  if (failure_.empty())
    failure_ = printable(skip_reason_.empty() ? reason : reason + "; " + skip_reason_);
  connection_.reset();
}

std::string TbpPlayer::forfeit_reason() const {
  return failure_.empty() ? "" : name_ + " forfeits: " + failure_;
}

std::string TbpPlayer::start_failure() const {
  if (failure_.empty() || phase_ >= Phase::Ready) return "";
  return "the bot " + in_quotes(options_.command) + " did not start: " + failure_;
}

// ---- The game ----

void TbpPlayer::send_stop() {
  if (!start_sent_) return;
  start_sent_ = false;
  send(tbp::message("stop"));
}

// A bot may ignore `stop`, so its process is suspended as well. If a suggestion has been
// requested, it is read after the pause.
void TbpPlayer::pause() {
  send_stop();
  if (connection_ && !quit_sent_) connection_->stream().set_suspended(true);
  paused_ = true;
}

void TbpPlayer::match_ended() {
  send_stop();
  late_ = false;
  if (quit_sent_) return;
  quit_sent_ = true;
  send(tbp::message("quit"));
  if (connection_) connection_->stream().set_suspended(false);
}

void TbpPlayer::on_event(const Event& event, Ms /*now*/) {
  if (!expected_placement_) return;
  const auto* lock = event.as<Locked>();
  const bool spin_differs = lock != nullptr && lock->placed.clear.spin != expected_placement_->spin;
  const bool garbage_arrived = event.as<GarbageRaised>() != nullptr;
  if (spin_differs || garbage_arrived) expected_placement_.reset();
}

void TbpPlayer::play(const SideControls& controls) {
  if (paused_) {
    paused_ = false;
    wait_start_ = clock_();
    if (connection_) connection_->stream().set_suspended(false);
  }
  next_action_time_ = kNoTime;
  late_ = false;
  const Match& match = controls.match();
  if (phase_ == Phase::InfoReceived) {
    send(tbp::rules_message(match.setup()));
    phase_ = Phase::AwaitingReady;
  }
  if (match.over() || match.time() < 0) return;
  if (!connection_) {
    controls.forfeit();
    return;
  }
  if (phase_ > Phase::AwaitingInfo) controls.set_name(name_);
  if (match.round_over() || match.countdown() > 0) {
    send_stop();
    return;
  }

  const Game& game = controls.game();
  if (match.round() != round_ || game.engine().pieces() != piece_count_) handle_new_piece(controls);
  if (phase_ == Phase::Answered) use_suggestion(game);
  if (!scheduler_) {
    request_suggestion(controls);
    return;
  }
  while (!scheduler_->done() && scheduler_->time_until_next_key(game) == 0)
    controls.press(scheduler_->pop_key(), Stroke::Press);
  next_action_time_ =
      match.time() + (scheduler_->done() ? 0 : scheduler_->time_until_next_key(game));
}

// If the last piece went as the bot expects, the bot is sent that move and the new previews.
// TBP has no message for garbage or for a move that went differently. In those cases the bot is
// stopped, and request_suggestion() restarts it from the actual position.
void TbpPlayer::handle_new_piece(const SideControls& controls) {
  const Engine& engine = controls.game().engine();
  if (start_sent_ && expected_placement_) {
    send(tbp::message("play", {{"move", tbp::move_json(*expected_placement_)}}));
    // The first hold takes an extra piece from the queue.
    const int new_previews = hold_was_empty_ && engine.held() ? 2 : 1;
    for (const Shape shape : engine.previews().last(new_previews))
      send(tbp::message("new_piece", {{"piece", tbp::shape_json(shape)}}));
    wait_start_ = clock_();
  } else {
    send_stop();
  }
  round_ = controls.match().round();
  piece_count_ = engine.pieces();
  piece_start_ = controls.game().time();
  hold_was_empty_ = !engine.held();
  bytes_read_this_piece_ = 0;
  suggestion_outdated_ = phase_ >= Phase::AwaitingSuggestion;
  empty_suggestions_ = 0;
  expected_placement_.reset();
  scheduler_.reset();
}

// Starts the bot if necessary, and sends `suggest` once the bot has had its thinking time.
void TbpPlayer::request_suggestion(const SideControls& controls) {
  constexpr Micros kRetryDelay = 50 * kMillisecond;
  if (phase_ < Phase::Ready) {
    late_ = true;
    return;
  }
  if (phase_ == Phase::Ready && !start_sent_) {
    start_sent_ = true;
    send(tbp::start_message(controls.match(), controls.side()));
    wait_start_ = clock_();
  }

  // The move is needed when the thinking time or the pace has run out in game time, or sooner if
  // gravity is about to move the piece.
  const Game& game = controls.game();
  const Ms needed_at = piece_start_ + std::min(options_.think_time, options_.pace);
  const Ms time_left = time_until_fall(game, std::max(needed_at - game.time(), 0));
  if (time_left != 0) {
    next_action_time_ = controls.match().time() + time_left;
    return;
  }
  late_ = true;

  const Micros delay = empty_suggestions_ > 0 ? kRetryDelay : options_.think_time * kMillisecond;
  if (phase_ != Phase::Ready || clock_() - wait_start_ < delay) return;
  send(tbp::message("suggest"));
  wait_start_ = clock_();
  phase_ = Phase::AwaitingSuggestion;
}

// Schedules the first legal move in the suggestion. If it schedules nothing, the bot either is
// asked again or forfeits.
void TbpPlayer::use_suggestion(const Game& game) {
  constexpr int kMaxEmptySuggestions = 20;
  constexpr int kNearTopHeight = 17;
  phase_ = Phase::Ready;
  if (suggestion_outdated_) {
    suggestion_outdated_ = false;
    return;
  }
  if (suggestion_.empty()) {
    // Some bots have no move yet just after `start`.
    ++empty_suggestions_;
    if (empty_suggestions_ < kMaxEmptySuggestions) return;
  }

  Position position = position_of(game.engine());
  position.gravity = game.engine().gravity();
  const Rules& rules = *position.rules;
  const std::vector<Move> moves = legal_moves(position);
  for (const Placement& placement : suggestion_) {
    std::optional<Move> move = find_legal_move(rules, moves, placement);
    if (!move) continue;
    // The bot's choice of spin is used if some sequence of keys achieves it.
    if (keys_for(game.engine(), {move->hold, placement})) move->placement.spin = placement.spin;
    expected_placement_ = placement;
    schedule_keys(game, *move);
    return;
  }

  if (height_of(position.stack.grid, rules.width) >= kNearTopHeight) {
    // A bot cannot know exactly where this well ends. So near the top the piece is simply dropped,
    // and the bot loses at most the round.
    const Piece dropped = landed(rules, game.engine().board(), position.piece);
    schedule_keys(game, {.hold = false, .placement = {dropped}});
  } else if (suggestion_.empty()) {
    fail("it suggests no move");
  } else if (is_legal_as_bots_assume(position, suggestion_[0])) {
    // The bot could not have known that these rules forbid its move, so the coach moves for it.
    schedule_keys(game, best_clean_move(position));
  } else {
    fail("it suggests an illegal move, " + tbp::move_json(suggestion_[0]));
  }
}

// The keys are spread evenly over the rest of the piece's time, so the last key lands on the pace.
void TbpPlayer::schedule_keys(const Game& game, const Move& move) {
  const Keys keys = keys_for(game.engine(), move).value_or(Keys{Action::HardDrop});
  const auto key_count = static_cast<int>(keys.size());
  const Ms last_key_time = piece_start_ + options_.pace;
  const Ms interval = std::max(last_key_time - game.time(), 0) / key_count;
  const Ms first_key_time = last_key_time - (key_count - 1) * interval;
  scheduler_.emplace(move, keys, first_key_time, interval);
}

void set_tbp_opponent(LiveMatch& live, const TbpBotOptions& options, TerminalUse terminal_use) {
  StreamPtr stream = open_command_stream(options.command, terminal_use);
  live.set_player(1, std::make_unique<TbpPlayer>(std::move(stream), options));
}

}  // namespace blocks
