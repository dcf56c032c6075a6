// A screen is a state machine. It is given keys and the time and asked to draw; it never reads a
// file, sleeps or loops. It is built with just the things that it needs, and reaches other screens
// only through the Router.
#pragma once

#include <memory>
#include <vector>

#include "input/bindings.hpp"
#include "view/layout.hpp"

namespace blocks {

// What a slice of work came to.
enum class Progress { Idle, Busy, Changed };

class Screen {
 public:
  Screen() = default;
  virtual ~Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  virtual void key(const Keystroke& key) = 0;  // a press or a repeat that the App did not take
  virtual void observe(const Keystroke& /*key*/) {}  // every key first, releases included
  virtual void paste(std::string_view /*text*/) {}
  virtual void mouse(const Mouse& /*mouse*/) {}  // if its traits ask for it

  virtual void draw(Canvas& canvas, const Theme& theme) = 0;
  // Redraws only the falling piece, on the canvas as draw() left it. False if more has changed.
  virtual bool draw_piece(Canvas& /*canvas*/, const Theme& /*theme*/) { return false; }

  virtual void update(Micros /*now*/) {}
  virtual Micros deadline() const { return kNever; }  // when it next changes by itself
  virtual void add_watches(std::vector<Watch>& /*watches*/) const {}  // that should wake it too
  virtual void save() {}                              // after each frame, before any other work
  virtual Progress work() { return Progress::Idle; }  // a slice

  virtual void enter(Micros /*now*/) {}  // it has come to the top
  virtual void interrupt() {}            // the player may not be watching
  virtual void close() {}                // it is about to go

  struct Traits {
    const Rules* rules = rule_sets().data();  // whose look it takes
    Size smallest = smallest_window(1);
    bool overlay = false;          // it takes the keys, and the screen under it shows and runs on
    bool keyboard_shared = false;  // by two players
    bool typing = false;           // it wants the quit, sound and help keys too
    bool is_help = false;
    bool notices_below = false;  // and not along the top, where they leave the keys on show
    bool mouse = false;
    bool is_editor = false;
    bool online = false;  // a lost focus is no interruption
  };
  virtual Traits traits() const { return {}; }
};

using ScreenPtr = std::unique_ptr<Screen>;

}  // namespace blocks
