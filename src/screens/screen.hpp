// A screen is a state machine: it is given keys and the time, and is asked to draw. It never sleeps
// or loops. The function in screens.hpp that opens it reads whatever files it needs.
#pragma once

#include <memory>

#include "game/rule_sets.hpp"
#include "input/bindings.hpp"
#include "screens/confirmation.hpp"
#include "view/layout.hpp"

namespace blocks {

constexpr bool is_at_least(Size size, Size min) {
  return size.columns >= min.columns && size.rows >= min.rows;
}

// The result of one slice of background work.
enum class Progress {
  // There is nothing to do.
  Idle,
  // There is more to do, and nothing new to draw yet.
  Busy,
  // There is something new to draw, and there may be more to do.
  Changed
};

class Screen {
 public:
  Screen() = default;
  virtual ~Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  // ---- Input ----

  // Receives each press or repeat, except those of the keys that work everywhere, such as quit.
  virtual void on_key(const Keystroke& key) = 0;
  // Returns what to ask if the key would cost the player a game. The App then holds the key back
  // until it is confirmed. Every open screen is asked about the quit key, as it closes them all.
  virtual std::optional<Question> question_before(const Keystroke& /*key*/) const {
    return std::nullopt;
  }
  // Receives every key event before on_key() does, releases included.
  virtual void on_raw_key(const Keystroke& /*key*/) {}
  virtual void on_paste(std::string_view /*text*/) {}
  virtual void on_mouse(const MouseEvent& /*mouse*/) {}

  // ---- Each pass of the event loop calls these, in this order ----

  // Returns when the screen will next change without any input.
  virtual Micros deadline() const { return kNever; }
  // Adds the descriptors that should also wake the loop.
  virtual void add_watches(std::vector<Watch>& /*watches*/) const {}
  virtual void update(Micros /*now*/) {}
  // After a key that moves the piece, the wells are drawn and sent first, because the player is
  // waiting to see them. draw() follows at once, and still has to draw everything.
  virtual void draw_wells(Canvas& /*canvas*/, const Theme& /*theme*/) {}
  virtual void draw(Canvas& canvas, const Theme& theme) = 0;
  // Writes the game in play to its journal.
  virtual void save() {}
  // Does one short slice of background work.
  virtual Progress think() { return Progress::Idle; }

  // ---- Navigation ----

  // The screen has come to the top, for the first time or again. A screen may be drawn before this
  // is called, if it is first uncovered with a dialog over it.
  virtual void on_enter(Micros /*now*/) {}
  // The screen has been covered, or the player may not be able to see it, so a game should pause.
  virtual void on_interrupt() {}
  virtual void on_close() {}

  // How the App and the Router should treat the screen at this moment.
  struct Traits {
    // The theme follows these rules.
    const Rules* rules = all_rule_sets().data();
    Size min_window = min_window_size(1);
    // An overlay takes the keys, while the screen under it is still updated and drawn.
    bool overlay = false;
    // The screen draws through a MatchView, which clears the canvas only when it has to.
    bool clears_canvas_itself = false;
    // Keys are moving a piece, so a held Ctrl or Alt may be one of the player's bindings.
    bool playing = false;
    bool two_players = false;
    // The screen is taking text, so it also gets the quit, sound and help keys.
    bool typing = false;
    bool wants_mouse = false;
    // Notices normally go on the top row, where they do not hide the list of keys.
    bool notices_at_bottom = false;
    // An online match goes on when the window loses the focus.
    bool pauses_without_focus = true;
    bool is_help = false;
    bool is_editor = false;
  };
  virtual Traits traits() const { return {}; }
};
using ScreenPtr = std::unique_ptr<Screen>;

}  // namespace blocks
