// A Rig runs the whole interactive program on a fake terminal and a fake clock, so that a test can
// press keys, pass time and read the screen.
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

// Returns what a terminal sends when the text is pasted.
inline std::string pasted(const std::string& text) { return "\x1b[200~" + text + "\x1b[201~"; }

// Returns a key that the default bindings give to the action.
std::string default_key_for(Action action);

// This console never blocks: wait() returns the pending events at once. Its clock moves only when
// a test sets `time`.
struct FakeConsole : Console {
  Micros now() const override { return time; }
  Size window() const override { return screen.canvas().size(); }
  Events wait(Micros deadline, std::span<const Watch> others) override;
  void send(std::string_view bytes) override;
  Micros stalled_since() const override { return stall_start; }
  void request_key_releases() override { asked_for_releases = true; }
  void report_mouse(bool wanted) override { mouse_enabled = wanted; }
  // The program is continued immediately, as if the player had typed `fg`.
  void suspend() override {
    pending.resumed = true;
    pending.resized = true;
  }

  // A test sets these members to control what the program sees.
  Micros time = 100 * kSecond;
  Events pending;
  Micros stall_start = kNever;

  // These members record what the program has done.
  Emulator screen;
  // This is the deadline that was passed to the latest wait().
  Micros last_deadline = 0;
  std::size_t bytes_sent = 0;
  int bells = 0;
  bool asked_for_releases = false;
  bool mouse_enabled = false;
};

// A Rig saves its files under HOME, so a test must create a ScratchHome first.
class Rig {
 public:
  // Starts the program. `arguments` is its command line, with spaces as separators and no quoting.
  explicit Rig(const std::string& arguments, Size size = {},
               Display display = {.answers_queries = true});
  ~Rig();
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  // ---- Input and time ----

  // Delivers the bytes in a single read, and runs the event loop until it has nothing left to do.
  void send(std::string_view bytes);
  // Sends each string in turn, and waits for 200 ms after each.
  void tap(const std::vector<std::string>& keys);
  // Advances the clock, and runs the event loop at every deadline on the way.
  void wait(Ms time);
  // Advances the clock in one step, as happens when the computer sleeps.
  void jump_clock(Ms time);
  // Sets the window's size and blanks the terminal, so the program repaints everything.
  void resize(Size size);
  // Hard drops pieces until the game ends, and waits for the results or the top-out dialog.
  void top_out();
  // Moves down a menu to the item with this label. Returns false if there is no such item.
  bool select(const std::string& label);

  // ---- The kitty keyboard protocol ----

  // Answers the program's queries, and sends one key release to prove that releases arrive.
  void enable_key_releases();
  void press(char key) { send("\x1b[" + std::to_string(key) + "u"); }
  void release(char key) { send("\x1b[" + std::to_string(key) + ";1:3u"); }
  void press_and_release(char key);

  // ---- The program's state ----

  AppContext& context() { return app_->context(); }
  bool done() const { return app_->done(); }
  // Returns whether the program has no deadline, so that only input would wake it.
  bool asleep() const { return console.last_deadline == kNever; }
  const Settings& settings() const { return store.settings.get(); }
  // Returns the error messages that the program would print on exit.
  const std::vector<std::string>& logged_errors() const { return store.notices.errors(); }
  // Returns the text that was copied last. Throws if nothing was copied.
  std::string clipboard() const;
  // Quits, and returns the match that the last saved game plays back to. Throws if that game does
  // not verify.
  Match saved_match();

  // ---- The screen ----

  const Canvas& canvas() const { return console.screen.canvas(); }
  std::string screen() const { return console.screen.text(); }
  bool shows(std::string_view text) const { return contains(screen(), text); }
  // Returns the words that follow the label on the screen.
  std::string words_after(std::string_view label, int word_count = 1) const;
  // Returns the number that is drawn in the large font under the label.
  std::string large_number(std::string_view label) const;
  // Returns the falling piece's leftmost column and top row. This works only with the brackets
  // theme and a well that is 12 wide.
  Point piece_position() const;
  // Returns whether both walls of the well are unbroken from the spawn rows down to the floor.
  // A meter counts as wall.
  bool shows_walls(Rect well, Scale scale, const Rules& rules) const;

  // ScreenPrinter uses these two members to print the screens of a test that fails.
  static inline std::vector<const Rig*> instances;
  // This holds the last screen of each Rig that was destroyed by an exception.
  static inline std::string screens_at_throw;

  FakeConsole console;
  Store store{Folders::from_environment()};

 private:
  void quit();

  std::unique_ptr<App> app_;
};

// Saves an unfinished game on seed 1, in which a bot has placed `pieces` pieces. The game counts as
// the player's own once it is resumed.
void save_bot_opening(ScratchHome& home, const std::string& mode, int pieces);

}  // namespace blocks
