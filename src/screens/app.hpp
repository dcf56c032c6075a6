// The game as a whole, one turn of the loop at a time: the screens, and the keyboard, canvas and
// speaker that they share. It knows the world only as a Console, so the whole program runs as well
// on a made-up clock as on a terminal.
#pragma once

#include <vector>

#include "audio/speaker.hpp"
#include "input/decoder.hpp"
#include "input/keyboard.hpp"
#include "screens/clipboard.hpp"
#include "screens/router.hpp"
#include "screens/stack.hpp"

namespace blocks {

class App {
 public:
  App(Store& store, Display detected, std::optional<std::uint64_t> fixed_seed);

  Router& router() { return router_; }  // to open the first screen with
  const Clipboard& clipboard() const { return clipboard_; }

  // Waits for a key or a deadline, draws what changed, and only then does a slice of work.
  void turn(Console& console);

  bool done() const { return screens_.empty(); }
  void quit();  // closes every screen, and does the chores that need not wait

 private:
  Micros deadline() const;
  void pass_time(Micros stalled_since);
  void take(const InputEvent& report);
  void take_key(const Key& on_action);
  bool take_shared_key(const Keystroke& key);
  void settle();
  void interrupt();  // focus, time or the terminal was lost: pause, and let go of all keys
  bool fits() const;

  void show(Console& console);
  void draw_all(const Theme& theme);
  void draw_notice(const Theme& theme);
  bool work(Console& console);
  void save();

  // The large ones stand at either end, so that what a key touches lies close together.
  Bindings usable_keys_;        // the keys that screens may name
  std::optional<Theme> theme_;  // reset when it is out of date
  const Rules* themed_rules_ = nullptr;
  int settings_seen_ = -1;
  bool releases_seen_ = false;

  // How much of the canvas is out of date, from the least to the most.
  enum class Stale { Nothing, Piece, Everything, Window };
  void mark(Stale stale) { stale_ = std::max(stale_, stale); }
  Stale stale_ = Stale::Window;
  std::string_view kind_shown_;  // of screen
  Canvas canvas_{{0, 0}};
  Renderer renderer_;

  Micros now_ = 0;
  Micros due_ = kNever;  // the screen's deadline, as it was before the wait
  std::vector<InputEvent> reports_;
  std::vector<Watch> watches_;
  bool watching_ = false;  // the screen has some of its own
  bool busy_ = true;
  bool suspend_ = false;

  Store& store_;
  Display detected_;
  Decoder decoder_;
  Keyboard keyboard_;
  Speaker speaker_;
  Clipboard clipboard_;
  ScreenStack screens_;
  Router router_;
};

}  // namespace blocks
