// Every place that a player can go. This is the one class that knows all the screens: it builds
// each with what it needs, reads any file that it opens on, and puts it on the stack.
#pragma once

#include "formats/editor_state.hpp"
#include "live/rival.hpp"
#include "online/connect.hpp"
#include "practice/series.hpp"
#include "screens/dialog.hpp"
#include "store/store.hpp"
#include "tbp/player.hpp"

namespace blocks {

class Clipboard;
class Keyboard;
class ScreenStack;
class Speaker;
enum class Opening;
struct PlayNeeds;

struct Finished {
  MatchPtr live;
  std::shared_ptr<const Splits> best_splits;  // as it was before this game
  Micros ended;
  RivalPtr rival;
};

class Router {
 public:
  struct Parts {
    ScreenStack& stack;
    Store& store;
    const Keyboard& keyboard;
    const Bindings& sendable;
    Speaker& speaker;
    Clipboard& clipboard;
    std::optional<std::uint64_t> fixed_seed;  // from the command line
  };
  explicit Router(const Parts& parts) : parts_(parts), games_(parts.store.games) {}

  enum class Place { OnTop, Instead };  // of the screen that asks

  void back();
  void title();  // closes all the others
  void quit();
  void ask(Dialog dialog);
  void warn(const std::string& message) const;
  void report(const std::string& failure) const;  // which is said again on the way out

  void play(const Setup& setup, Place place = Place::OnTop);  // a new game, with a new seed
  bool resume();                                              // false if there is nothing to
  void take_over(Replay so_far);                              // closes all the others
  void results(Finished game,
               const Keystroke* key = nullptr);  // instead of its game; with a key for it
  void watch(const Setup& setup, Place place = Place::OnTop);

  void replay(Replay replay);
  void review(Replay replay);
  void race(const RivalPtr& rival, Place place = Place::OnTop);
  enum class To { Watch, Review, Race };
  void open_named(const std::string& name, To purpose);  // of the player's own; failure is a notice

  void meet(TbpBotOptions bot) { outside_ = std::move(bot); }  // wherever a game has a seat for one

  void online_menu(const Setup& setup);
  void host_at(ConnectOptions connection) {
    own_meeting_ = std::move(connection);
  }                                                          // if asked from the title
  void host(const Setup& setup);                             // there; failure is a notice
  void host(const Setup& setup, ConnectOptions connection);  // failure is an Error
  void join(const ConnectOptions& connection, const PlayerSetup& self);
  void play_online();
  void leave_online();
  OnlineSession* online() const {
    return online_.get();
  }  // which the App keeps going; null if none
  void copy_line(const std::string& line) const;

  void practice();
  void drill(std::string_view name);                     // one of drill_names()
  void end_course(const PuzzleSeries::Summary& report);  // instead of it, with its closing words

  // Zen without gravity, which is not saved.
  void sandbox(const Rules& rules, const StartPosition& position, Place place = Place::OnTop);
  void edit(const std::optional<EditorState>& state);  // or else the last
  void mention_draft() const;                          // on the way out, if it has been worked on

  // In each, an Error becomes a notice.
  void quiz(const EditorState& state);
  void paste(std::string_view text);  // into the editor
  void copy(const std::string& what, const std::function<std::string()>& fumen) const;

  void scores();
  void stats();
  void games();
  void settings();
  void help();
  void doctor();

 private:
  void open(ScreenPtr screen, Place place = Place::OnTop) const;
  void open_course(PuzzleSeriesPtr course);
  void open_lobby(const ConnectOptions& connection);
  PlayNeeds play_needs();
  Setup dealt(const Setup& setup) const;
  void seat_outsider(LiveMatch& live) const;
  void say(const PuzzleSeries::Summary& report);
  std::vector<DropPosition> weak_positions() const;
  void open_game(const MatchPtr& live, Opening opening, Place place = Place::OnTop,
                 const RivalPtr& rival = nullptr);

  Parts parts_;
  GameLibrary& games_;
  EditorHistory history_;
  OnlineSessionPtr online_;
  ConnectOptions own_meeting_;
  std::optional<TbpBotOptions> outside_;
};

}  // namespace blocks
