// The whole program on a made-up clock, with no terminal. It needs a Scratch to live in.
#pragma once

#include "screens/app.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {

constexpr const char* kUpKey = "\x1b[A";
constexpr const char* kDownKey = "\x1b[B";
constexpr const char* kRightKey = "\x1b[C";
constexpr const char* kLeftKey = "\x1b[D";

class Rig {
 public:
  explicit Rig(const std::string& arguments, Size size = {}, Display display = {});
  ~Rig() { app_->quit(); }
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  void send(std::string_view bytes);               // in one read
  void tap(const std::vector<std::string>& keys);  // each followed by 200 ms
  void wait(Ms time);                              // waking at every deadline, as the loop does
  void sleep(Ms time);                             // without waking, as a stopped program does
  void resize(Size size);
  void top_out();

  void report_releases();  // the kitty handshake, and one release to prove it
  void press(char key) { send("\x1b[" + std::to_string(key) + "u"); }
  void release(char key) { send("\x1b[" + std::to_string(key) + ";1:3u"); }

  App& app() { return *app_; }
  Context& context() { return context_; }
  const Canvas& canvas() const { return canvas_; }
  std::string screen() const;
  bool shows(std::string_view text) const { return contains(screen(), text); }
  std::string beside(std::string_view label) const;  // the next word on its row

  int bells = 0;

  Match saved_match();  // as it would be resumed; this quits
  Point piece() const;  // its top row and left column; needs the brackets theme and a 12-wide well

 private:
  void settle();

  Context context_;
  std::unique_ptr<App> app_;
  Canvas canvas_;
  Micros now_ = 100 * kSecond;
};

}  // namespace blocks
