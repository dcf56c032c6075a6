// The whole program on a made-up terminal and clock. It needs a Scratch to live in.
#pragma once

#include "screens/app.hpp"
#include "store/store.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/emulator.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {

constexpr const char* kUpKey = "\x1b[A";
constexpr const char* kDownKey = "\x1b[B";
constexpr const char* kRightKey = "\x1b[C";
constexpr const char* kLeftKey = "\x1b[D";
constexpr const char* kEnterKey = "\r";
constexpr const char* kEscapeKey = "\x1b";

// A wait hands over what is pending and returns at once. Time passes only when a test says so.
struct FakeConsole : Console {
  Micros now() const override { return time; }
  Size window() const override { return screen.canvas().size(); }
  Events wait(Micros deadline, std::span<const Watch> others) override;
  void send(std::string_view bytes) override;
  Micros stalled_since() const override { return stalled; }
  void request_key_releases() override { asked_for_releases = true; }
  void report_mouse(bool wanted) override { mouse = wanted; }
  void suspend() override { pending.resumed = pending.resized = true; }

  Micros time = 100 * kSecond;
  Events pending;
  Emulator screen;
  Micros stalled = kNever;

  Micros sleeps_until = 0;  // as the last wait was asked to
  std::size_t bytes_sent = 0;
  int bells = 0;
  bool asked_for_releases = false;
  bool mouse = false;
};

class Rig {
 public:
  explicit Rig(const std::string& arguments, Size size = {}, Display display = {});
  ~Rig();
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  void send(std::string_view bytes);               // in one read
  void tap(const std::vector<std::string>& keys);  // each followed by 200 ms
  void wait(Ms time);                              // waking at every deadline, as the loop does
  void sleep(Ms time);                             // without waking, as a stopped program does
  void resize(Size size);
  void top_out();
  bool select(const std::string& label);  // moves down a menu; false if it never comes

  void report_releases();  // the kitty handshake, and one release to prove it
  void press(char key) { send("\x1b[" + std::to_string(key) + "u"); }
  void release(char key) { send("\x1b[" + std::to_string(key) + ";1:3u"); }
  void stroke(char key);  // a press and its release

  bool done() const { return app_->done(); }
  bool asleep() const { return console.sleeps_until == kNever; }
  const Settings& settings() const { return store.settings.get(); }
  const std::vector<std::string>& notices() const { return store.notices.errors(); }
  std::string clipboard() const {
    return app_->context().clipboard.texts().at(app_->context().clipboard.texts().size() - 1);
  }
  const Canvas& canvas() const { return console.screen.canvas(); }
  std::string screen() const { return console.screen.text(); }
  bool shows(std::string_view text) const { return contains(screen(), text); }
  std::string beside(std::string_view label, int words = 1) const;  // what follows it on its row
  std::string figure(std::string_view label) const;  // read from the large font under it

  Match saved_match();  // as it would be resumed; this quits
  Point piece() const;  // its top row and left column; needs the brackets theme and a 12-wide well

  // These let the test runner print the screens of a test that fails.
  static inline std::vector<const Rig*> living;
  static inline std::string screens_at_throw;  // of the rigs that an exception destroyed

  FakeConsole console;
  Store store{Folders::from_environment()};

 private:
  void quit();

  std::unique_ptr<App> app_;
};

}  // namespace blocks
