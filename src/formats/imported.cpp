#include "formats/imported.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace blocks {
namespace {

using StepKind = ImportedStep::Kind;

// A StepWriter turns one side of a round into inputs, with times from the start of the round.
class StepWriter {
 public:
  StepWriter(const ImportedGame& game, int side)
      : game_(game), side_(static_cast<std::uint8_t>(side)) {}

  std::vector<Input> write() {
    deal_ahead();
    add_garbage(game_.garbage);
    add_step(StepKind::Start);
    for (const ImportedPiece& piece : game_.pieces) add_piece(piece);
    wait_until(game_.duration);
    add_step(StepKind::End, {static_cast<int>(game_.ending)});
    return inputs_;
  }

 private:
  void add_piece(const ImportedPiece& piece) {
    auto movement = piece.movements.begin();
    const auto add_movements_before = [&](Ms time) {
      for (; movement != piece.movements.end() && movement->time < time; ++movement) {
        wait_until(movement->time);
        add_move(movement->piece);
      }
    };
    for (const ImportedPiece::KeyPress& key : piece.keys) {
      add_movements_before(key.time);
      wait_until(key.time);
      inputs_.push_back({time_, side_, key.action});
    }
    add_movements_before(piece.lock_time);
    wait_until(piece.lock_time);
    ++pieces_locked_;
    deal_ahead();
    add_garbage(piece.garbage);
    add_move(piece.locked);
    add_step(StepKind::Lock,
             {static_cast<int>(piece.spin), std::min(piece.attack, kMaxImportedRows),
              std::min(piece.sent, kMaxImportedRows), piece.score});
  }

  // The queue must reach the last preview even if the next piece is put into an empty hold.
  void deal_ahead() {
    const std::size_t needed =
        std::min(pieces_locked_ + Engine::kMaxPreviews + 2, game_.queue.size());
    for (; dealt_ < needed; ++dealt_)
      add_step(StepKind::Deal, {static_cast<int>(game_.queue[dealt_])});
  }

  void add_garbage(const std::vector<int>& holes) {
    for (const int hole : holes) add_step(StepKind::Rise, {hole});
  }

  void add_move(const Piece& piece) {
    if (piece.y >= kHighestImportedRow) add_step(StepKind::Move, {piece.turn, piece.x, piece.y});
  }

  void wait_until(Ms time) {
    const auto& incoming = game_.incoming;
    for (; next_incoming_ < incoming.size() && incoming[next_incoming_].time <= time;
         ++next_incoming_) {
      time_ = std::max(time_, incoming[next_incoming_].time);
      add_step(StepKind::Incoming, {std::min(incoming[next_incoming_].rows, kMaxImportedRows)});
    }
    time_ = std::max(time_, time);
  }

  void add_step(StepKind kind, const std::array<int, 4>& values = {}) {
    inputs_.push_back(
        {.time = time_, .side = side_, .kind = Input::Kind::Step, .step = {kind, values}});
  }

  const ImportedGame& game_;
  std::uint8_t side_;
  std::vector<Input> inputs_;
  Ms time_ = 0;
  std::size_t pieces_locked_ = 0;
  std::size_t dealt_ = 0;
  std::size_t next_incoming_ = 0;
};

// Plays the games as the match's current round, and records the inputs that the match accepts.
void play_round(const std::vector<ImportedGame>& games, Match& match, Replay& replay) {
  const Ms set_up_time = std::max(match.time(), 0);
  const Ms start_time = match.time() + match.countdown();
  std::vector<Input> inputs;
  for (int side = 0; side < match.sides(); ++side) {
    bool started = false;
    for (Input input : StepWriter(games[side], side).write()) {
      input.time = started ? start_time + std::min(input.time, kMaxGameTime) : set_up_time;
      if (input.kind == Input::Kind::Step && input.step.kind == StepKind::Start) started = true;
      inputs.push_back(input);
    }
  }
  std::stable_sort(inputs.begin(), inputs.end(),
                   [](const Input& a, const Input& b) { return a.time < b.time; });
  for (const Input& input : inputs) {
    if (match.apply(input)) replay.inputs.push_back(input);
  }
}

bool played_as_imported(const std::vector<ImportedGame>& games, const Match& match) {
  for (int side = 0; side < match.sides(); ++side) {
    int lines = 0;
    for (const ImportedPiece& piece : games[side].pieces) lines += piece.lines;
    const Stats stats = match.game(side).stats();
    if (stats.pieces != std::ssize(games[side].pieces) || stats.lines != lines) return false;
  }
  return true;
}

// A refused round is played without pieces, so that the rounds keep the numbers of the file.
void add_round(ImportedRound& round, Match& match, Replay& replay) {
  if (round.refusal.empty()) {
    const Match match_before = match;
    const std::size_t inputs_before = replay.inputs.size();
    play_round(round.games, match, replay);
    if (played_as_imported(round.games, match)) return;
    round = {.refusal = "its stack cannot be followed on a board of 22 rows"};
    match = match_before;
    replay.inputs.resize(inputs_before);
  }
  play_round(std::vector<ImportedGame>(match.sides()), match, replay);
}

Setup setup_of(const ImportedMatch& imported) {
  if (imported.rounds.empty()) throw Error("it has no rounds");
  Fields fields = {{"mode", imported.mode},
                   {"rules", imported.rules},
                   {"source", imported.source},
                   {"source-rounds", std::to_string(imported.rounds.size())}};
  if (!imported.date.empty()) fields["source-date"] = imported.date;
  if (imported.lines > 0) fields["lines"] = std::to_string(imported.lines);
  if (imported.players.size() > 1) fields["opponent"] = "human";
  Setup setup = make_setup(fields);
  for (int side = 0; side < setup.sides(); ++side) {
    setup.players[side].name = usable_name(imported.players[side].name);
    if (!imported.players[side].can_rotate_180) setup.players[side].unbound.add(Action::HalfTurn);
  }
  return setup;
}

}  // namespace

std::string imported_date(std::int64_t time) {
  constexpr std::int64_t kYear10000 = 253'402'300'800;
  return time > 0 && time < kYear10000 ? format_utc(time, "%Y-%m-%dT%H:%M:%SZ") : "";
}

Replay replay_of(ImportedMatch& imported) {
  Replay replay{setup_of(imported)};
  Match match(replay.setup);
  for (ImportedRound& round : imported.rounds) {
    if (match.round_over()) match.advance_to(match.time() + Match::kRoundBreak);
    add_round(round, match, replay);
  }
  const auto is_refused = [](const ImportedRound& round) { return !round.refusal.empty(); };
  if (std::all_of(imported.rounds.begin(), imported.rounds.end(), is_refused))
    throw Error((imported.rounds.size() > 1 ? "every round is refused; in the first, " : "") +
                imported.rounds.front().refusal);

  if (replay.setup.mode->versus())
    replay.setup.rounds = std::clamp(std::max(match.wins(0), match.wins(1)), 1, kMaxRounds);
  replay.duration = match.time();
  replay.result = result_of(match);
  return replay;
}

}  // namespace blocks
