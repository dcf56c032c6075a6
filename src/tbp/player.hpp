// Another program's bot in a seat, by the Tetris Bot Protocol; see docs/bots.md.
//
// It is not trusted. Whatever it does wrong ends in a forfeit, with a complaint that says why.
#pragma once

#include "base/stream.hpp"
#include "live/player.hpp"
#include "search/key_scheduler.hpp"
#include "tbp/messages.hpp"

namespace blocks {

// Only ever from the command line: no file can name a command.
struct TbpBotOptions {
  std::string command;
  Ms pace = 0;      // for each piece
  Ms thinking = 0;  // of real time, before it is asked for each
};

class TbpPlayer final : public Player {
 public:
  static constexpr Micros kTimeToStart = 10 * kSecond;
  static constexpr Micros kTimeToAnswer = 2 * kSecond;
  static constexpr std::size_t kMaxForAPiece = 256 << 10;  // bytes

  TbpPlayer(StreamPtr stream, TbpBotOptions bot, std::function<Micros()> clock = clock_now);
  ~TbpPlayer() override;

  void play(const Controls& controls) override;
  Ms due() const override { return due_; }
  bool is_late() const override { return late_; }
  std::optional<Watch> watch() const override;
  void on_event(const Event& event, Ms now) override;
  bool think() override;
  void pause() override;
  void match_ended() override;
  std::string forfeit_reason() const override { return forfeit_reason_; }

 private:
  enum class Phase { Launched, Introduced, Ready, Asked, Answered };

  void send(const std::string& line);
  void hear(const json::Value& heard);
  void fail(const std::string& why);
  void stop_thinking();
  void tell_of_new_piece(const Controls& controls);
  void ask(const Controls& controls);
  void take_answer(const Game& game);
  void take_on(const Game& game, const Move& move);

  StreamPtr stream_;  // null once it has failed
  TbpBotOptions bot_;
  std::function<Micros()> clock_;
  std::string unsent_;
  std::string unread_;
  std::size_t read_for_piece_ = 0;
  std::string name_ = "the outside bot";
  std::string forfeit_reason_;

  Phase phase_ = Phase::Launched;
  Micros since_;           // it was last told or asked something, or the game went on
  bool thinking_ = false;  // between a start and a stop
  bool standing_by_ = false;
  bool dismissed_ = false;
  std::vector<Placement> answer_;
  int empty_answers_ = 0;
  bool outdated_ = false;  // the question was about a piece that has since locked

  std::array<int, 2> piece_{-1, -1};  // the round and the piece
  Ms seen_ = 0;                       // by the game's clock
  bool had_held_ = false;
  std::optional<Placement> suggested_;  // for as long as the game has gone just as it would expect
  std::optional<KeyScheduler> scheduler_;
  Ms due_ = kNoTime;
  bool late_ = false;
};

class LiveMatch;
void seat_tbp_bot(LiveMatch& live, const TbpBotOptions& bot);  // on the second side

}  // namespace blocks
