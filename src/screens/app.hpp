// The stack of screens, and the keys that work on all of them. It is handed bytes and the time and
// hands back a canvas, so the whole program runs as well on a made-up clock as on a terminal.
#pragma once

#include <vector>

#include "input/decoder.hpp"
#include "screens/screen.hpp"

namespace blocks {

class App {
 public:
  App(Context& context, ScreenPtr first);

  // `stalled_since` is when the terminal last took output, if some is waiting.
  void step(std::string_view input, Micros now, Micros stalled_since = kNever);
  void resize(Size size);
  void interrupt();  // focus, time or the terminal was lost: pause, and let go of all keys

  Canvas* draw();  // null if nothing has changed
  bool work();     // one slice of saving or thinking; false when there is none
  void save();     // all the saving that is waiting
  Micros deadline() const;

  // What only the terminal's owner can do.
  struct Requests {
    bool suspend = false;
    bool repaint = false;
    bool bell = false;
  };
  Requests take_requests();
  bool wants_releases() const;

  bool done() const { return screens_.empty(); }
  void quit();

 private:
  Screen& top() const { return *screens_.back(); }
  bool fits() const;
  void take(const Report& event);
  void take_key(const Key& key);
  bool take_shared_key(const Key& key);
  void navigate();
  void pop();
  void draw_notice();

  Context& context_;
  std::vector<ScreenPtr> screens_;
  Decoder decoder_;
  std::vector<Report> events_;
  Canvas canvas_;
  bool keyed_ = false;  // since the last drawing
  Requests requests_;
};

}  // namespace blocks
