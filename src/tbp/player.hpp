// Lets an external bot play one side of a match, through the Tetris Bot Protocol (TBP).
// See docs/bots.md.
#pragma once

#include "base/socket.hpp"
#include "live/player.hpp"
#include "search/key_scheduler.hpp"
#include "tbp/messages.hpp"

namespace blocks {

// These options come only from the command line, so that opening a file can never run a command.
struct TbpBotOptions {
  std::string command;
  // The bot places one piece in this much game time.
  Ms pace = 0;
  // The bot may think about each piece for this much real time before it is asked for a move.
  Ms think_time = 0;
};

// Describes the game to the bot, asks it for a move for each piece, and presses the keys that make
// the move. The bot is not trusted. If it breaks the protocol or a limit, it forfeits the match,
// and forfeit_reason() says why. A failure before the bot is ready is a start_failure().
class TbpPlayer final : public Player {
 public:
  TbpPlayer(StreamPtr stream, TbpBotOptions options, std::function<Micros()> clock = clock_now);
  ~TbpPlayer() override;

  void play(const SideControls& controls) override;
  Ms next_action_time() const override { return next_action_time_; }
  bool is_late() const override { return late_; }
  std::optional<Watch> watch() const override;
  void on_event(const Event& event, Ms now) override;
  // Reads and handles the bot's output, and checks the timeouts.
  bool think() override;
  void pause() override;
  void match_ended() override;
  std::string forfeit_reason() const override;
  std::string start_failure() const override;

 private:
  // The phases are in order. After Answered, the bot goes back to Ready.
  enum class Phase {
    AwaitingInfo,
    InfoReceived,
    AwaitingReady,
    Ready,
    AwaitingSuggestion,
    Answered
  };

  void send(const std::string& message);
  void flush();
  bool read_messages();
  void check_for_crash_or_timeout() const;
  void handle_line(std::string_view line);
  void handle_info(const json::Value& info);
  void handle_suggestion(const json::Value& suggestion);
  void fail(const std::string& reason);

  void send_stop();
  void handle_new_piece(const SideControls& controls);
  void request_suggestion(const SideControls& controls);
  void use_suggestion(const Game& game);
  void schedule_keys(const Game& game, const Move& move);

  TbpBotOptions options_;
  std::function<Micros()> clock_;
  // The connection is closed as soon as the bot fails.
  std::optional<LineStream> connection_;
  std::size_t bytes_read_this_piece_ = 0;
  std::string name_ = "the external bot";
  std::string failure_;
  // This says why a line or a move was skipped since the last message. It may explain a failure.
  std::string skip_reason_;

  Phase phase_ = Phase::AwaitingInfo;
  // The timeouts and the thinking time count from this real time. It is reset when the bot is sent
  // a position or a request, and when the game resumes.
  Micros wait_start_;
  // The bot has been sent `start`, and no `stop` since.
  bool start_sent_ = false;
  bool paused_ = false;
  bool quit_sent_ = false;

  // The bot's latest suggestion lists these placements, best first.
  std::vector<Placement> suggestion_;
  int empty_suggestions_ = 0;
  // The suggestion that was last requested is for a piece that has locked since.
  bool suggestion_outdated_ = false;

  // The current piece is identified by the round and the count of pieces locked in that round.
  int round_ = -1;
  int piece_count_ = -1;
  // The current piece was first seen at this game time.
  Ms piece_start_ = 0;
  bool hold_was_empty_ = true;
  // This is the suggested placement that is being played. It is cleared if the game does anything
  // that the bot could not predict.
  std::optional<Placement> expected_placement_;
  std::optional<KeyScheduler> scheduler_;
  Ms next_action_time_ = kNoTime;
  bool late_ = false;
};

class LiveMatch;
// Starts the bot's command, and makes the bot the player of side 1.
void set_tbp_opponent(LiveMatch& live, const TbpBotOptions& options,
                      TerminalUse terminal_use = TerminalUse::None);

}  // namespace blocks
