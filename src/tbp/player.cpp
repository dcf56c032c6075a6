#include "tbp/player.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/socket.hpp"
#include "coach/moves.hpp"
#include "live/live_match.hpp"

namespace blocks {

TbpPlayer::TbpPlayer(StreamPtr stream, TbpBotOptions bot, std::function<Micros()> clock)
    : stream_(std::move(stream)),
      bot_(std::move(bot)),
      clock_(std::move(clock)),
      since_(clock_()) {}

TbpPlayer::~TbpPlayer() {
  match_ended();
  if (stream_ && phase_ >= Phase::Ready) stream_->finish(kSecond / kFramesPerSecond);
}

// ---- The wire ----

void TbpPlayer::send(const std::string& line) {
  if (!stream_) return;
  unsent_ += line;
  unsent_.erase(0, stream_->write(unsent_));
  if (unsent_.size() > kMaxForAPiece) fail("it reads nothing");
}

std::optional<Watch> TbpPlayer::watch() const {
  std::vector<Watch> watches;
  if (stream_ && phase_ == Phase::Asked) stream_->watch(watches, Watch::For::Reading);
  return watches.empty() ? std::nullopt : std::optional(watches[0]);
}

bool TbpPlayer::think() try {
  if (!stream_ || dismissed_ || standing_by_) return false;
  if (!unsent_.empty()) send("");
  const std::string bytes = stream_ ? stream_->read() : "";
  if ((read_for_piece_ += bytes.size()) > kMaxForAPiece) throw Error("it floods its output");
  unread_ += bytes;
  std::string_view rest = unread_;
  while (rest.find('\n') != std::string_view::npos) {
    const std::string_view line = trimmed(take_until(rest, '\n'));
    if (!line.empty()) hear(json::parse(line));
  }
  unread_.erase(0, unread_.size() - rest.size());
  if (!stream_ || !bytes.empty()) return true;
  if (!stream_->failure().empty())
    throw Error("it has crashed or quit (" + stream_->failure() + ")");
  const Micros waited = clock_() - since_;
  if (phase_ < Phase::Ready && waited > kTimeToStart)
    throw Error("it hangs: it was not ready in 10 s");
  if (phase_ == Phase::Asked && waited > kTimeToAnswer)
    throw Error("it hangs: it gave no answer in 2 s");
  return false;
} catch (const Error& error) {
  fail(error.what());
  return false;
}

void TbpPlayer::hear(const json::Value& heard) {
  const std::string& type = heard["type"].text();
  if (type == "error") throw Error("it refuses to play: " + in_quotes(heard["reason"].spelling));
  if (type == "info" && phase_ == Phase::Launched) {
    const std::string name =
        clipped(printable(heard["name"].spelling.substr(0, kMaxNameBytes)), kMaxNameWidth);
    if (const std::string tidy(trimmed(decode_text(name).text)); !tidy.empty()) name_ = tidy;
    send(tbp::message("rules", {{"randomizer", json::text("seven_bag")}}));
    phase_ = Phase::Introduced;
  } else if (type == "ready" && phase_ == Phase::Introduced) {
    phase_ = Phase::Ready;
  } else if (type == "suggestion" && phase_ == Phase::Asked) {
    answer_.clear();
    for (const json::Value& move : heard["moves"].array()) answer_.push_back(tbp::read_move(move));
    phase_ = Phase::Answered;
  }
}

void TbpPlayer::fail(const std::string& why) {
  if (forfeit_reason_.empty()) forfeit_reason_ = name_ + " forfeits: " + printable(why);
  stream_.reset();
}

// ---- The game ----

void TbpPlayer::stop_thinking() {
  if (std::exchange(thinking_, false)) send(tbp::message("stop"));
}

// It may not heed the word, so it is frozen too. A question on its way is answered afterwards.
void TbpPlayer::pause() {
  stop_thinking();
  if (stream_ && !dismissed_) stream_->freeze(true);
  standing_by_ = true;
}

void TbpPlayer::match_ended() {
  stop_thinking();
  if (!std::exchange(dismissed_, true)) {
    send(tbp::message("quit"));
    if (stream_) stream_->freeze(false);
  }
  late_ = false;
}

void TbpPlayer::on_event(const Event& event, Ms /*now*/) {
  const auto* lock = event.as<Locked>();
  const bool surprise =
      lock != nullptr && suggested_ && lock->placed.clear.spin != suggested_->spin;
  if (surprise || event.as<GarbageRaised>() != nullptr) suggested_.reset();
}

void TbpPlayer::play(const Controls& controls) {
  const Match& match = controls.match();
  if (std::exchange(standing_by_, false)) {
    since_ = clock_();
    if (stream_) stream_->freeze(false);
  }
  due_ = kNoTime;
  late_ = false;
  if (match.over() || match.time() < 0) return;
  if (!stream_) return controls.forfeit();
  if (phase_ >= Phase::Introduced) controls.set_name(name_);
  if (match.round_over() || match.countdown() > 0) return stop_thinking();
  const Game& game = controls.game();
  if (piece_ != std::array{match.round(), game.engine().pieces()}) tell_of_new_piece(controls);
  if (phase_ == Phase::Answered) take_answer(game);
  if (!scheduler_) return ask(controls);
  while (!scheduler_->done() && scheduler_->wait(game) == 0)
    controls.press(scheduler_->take_key(), Stroke::Press);
  due_ = match.time() + (scheduler_->done() ? 0 : scheduler_->wait(game));
}

// The protocol has no word for garbage, or for a move that went otherwise, but a new start.
void TbpPlayer::tell_of_new_piece(const Controls& controls) {
  const Engine& engine = controls.game().engine();
  piece_ = {controls.match().round(), engine.pieces()};
  if (thinking_ && suggested_) {
    send(tbp::message("play", {{"move", tbp::move_json(*suggested_)}}));
    for (const Shape shape : engine.previews().last(engine.held() && !had_held_ ? 2 : 1))
      send(tbp::message("new_piece", {{"piece", tbp::shape_json(shape)}}));
    since_ = clock_();
  } else {
    stop_thinking();
  }
  outdated_ = phase_ >= Phase::Asked;
  seen_ = controls.game().time();
  had_held_ = engine.held().has_value();
  read_for_piece_ = 0;
  empty_answers_ = 0;
  suggested_.reset();
  scheduler_.reset();
}

void TbpPlayer::ask(const Controls& controls) {
  constexpr Micros kBeforeAskingAgain = 50 * kMillisecond;
  if (phase_ == Phase::Ready && !std::exchange(thinking_, true)) {
    send(tbp::start_message(controls.match(), controls.side()));
    since_ = clock_();
  }
  const Game& game = controls.game();
  const Ms early =
      time_standing(game, std::max(seen_ + std::min(bot_.thinking, bot_.pace) - game.time(), 0));
  late_ = early == 0;
  if (!late_) due_ = controls.match().time() + early;
  const Micros thought = empty_answers_ > 0 ? kBeforeAskingAgain : bot_.thinking * kMillisecond;
  if (!late_ || phase_ != Phase::Ready || clock_() - since_ < thought) return;
  send(tbp::message("suggest"));
  since_ = clock_();
  phase_ = Phase::Asked;
}

// Some bots have nothing to say just after a start. And none knows quite where this well ends, so
// near the top one that has no move loses only the round.
void TbpPlayer::take_answer(const Game& game) {
  constexpr int kMaxEmptyAnswers = 20;
  constexpr int kNearTheTop = 17;
  phase_ = Phase::Ready;
  if (std::exchange(outdated_, false) || (answer_.empty() && ++empty_answers_ < kMaxEmptyAnswers))
    return;
  const Position position = position_of(game.engine());
  const std::vector<Move> moves = moves_in(position);
  const Rules& rules = *position.rules;
  for (const Placement& wanted : answer_) {
    for (Move move : moves) {
      if (move.placement.piece.shape != wanted.piece.shape ||
          cells(rules, move.placement.piece) != cells(rules, wanted.piece))
        continue;
      if (keys_for(game.engine(), {move.hold, wanted})) move.placement.spin = wanted.spin;
      suggested_ = wanted;
      return take_on(game, move);
    }
  }
  if (height_of(position.stack.grid, rules.width) >= kNearTheTop)
    return take_on(game, {false, {landed(rules, game.engine().board(), position.piece)}});
  fail(answer_.empty() ? "it suggests no move"
                       : "it suggests an illegal move, " + tbp::move_json(answer_[0]));
}

// The keys share what is left of the piece's time.
void TbpPlayer::take_on(const Game& game, const Move& move) {
  const Keys keys = keys_for(game.engine(), move).value_or(Keys{Action::HardDrop});
  const auto count = static_cast<int>(keys.size());
  const Ms between = std::max(seen_ + bot_.pace - game.time(), 0) / count;
  scheduler_.emplace(move, keys, seen_ + bot_.pace - (count - 1) * between, between);
}

void seat_tbp_bot(LiveMatch& live, const TbpBotOptions& bot) {
  live.seat(1, std::make_unique<TbpPlayer>(run_as_stream(bot.command, false), bot));
}

}  // namespace blocks
