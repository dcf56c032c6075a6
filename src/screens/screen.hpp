// A screen is a state machine. It is given keys and the time and asked to draw; it never reads,
// sleeps or loops. Each lives in one file, and is known to the others only by its opening function.
#pragma once

#include <memory>

#include "screens/context.hpp"
#include "screens/saved_game.hpp"
#include "view/layout.hpp"

namespace blocks {

class Screen {
 public:
  explicit Screen(Context& context) : context_(context) {}
  virtual ~Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  virtual void key(const Key& key) = 0;  // a press or a repeat that the App did not take
  virtual void draw(Canvas& canvas) = 0;

  // Redraws only the falling piece, on the canvas as draw() left it. False if more has changed.
  virtual bool draw_piece(Canvas& /*canvas*/) { return false; }

  virtual void observe(const Key& /*key*/) {
  }                         // every key event, before anything else is done with it
  virtual void update() {}  // time has passed
  virtual Micros deadline() const { return kNever; }  // when it next changes by itself
  virtual bool work() { return false; }               // a slice; false when there is none to do

  virtual void enter() {}      // it has come to the top
  virtual void interrupt() {}  // the player may not be watching
  virtual void close() {}      // it is about to go

  virtual bool typing() const { return false; }  // it wants the quit, sound and help keys too
  virtual bool is_help() const { return false; }
  virtual bool two_players() const { return false; }
  virtual Size smallest() const { return smallest_window(1); }

 protected:
  Context& context() const { return context_; }

 private:
  Context& context_;
};

ScreenPtr open_title(Context& context);
ScreenPtr open_play(Context& context, GamePtr game, bool paused);
ScreenPtr open_results(Context& context, GamePtr game);
ScreenPtr open_replay(Context& context, Replay replay);
ScreenPtr open_review(Context& context, Replay replay);
ScreenPtr open_watch(Context& context, Setup setup);
ScreenPtr open_scores(Context& context);
ScreenPtr open_settings(Context& context);
ScreenPtr open_help(Context& context);
ScreenPtr open_doctor(Context& context);

TextRows terminal_facts(const Context& context);  // what the doctor screen lists

}  // namespace blocks
