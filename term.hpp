// The terminal layer. It has a Canvas to draw on, a Renderer that turns each canvas into the fewest
// bytes, and the Terminal, which owns raw mode, signals, reads, writes and sleep. Nothing here
// knows the game.
//
// These are the escape sequences that it sends, with CSI standing for ESC [ :
//   CSI H   CSI r;c H   CSI n A/B/C/D   BS   LF    move the cursor
//   CSI ... m                                      set colours and attributes
//   CSI 2J                                         clear, on entry and after a resize only
//   CSI ? n h/l     1049 alternate screen, 25 cursor, 7 wrap, 1004 focus reports,
//                   2004 bracketed paste, 2026 show a large frame all at once,
//                   1002 and 1006 report the mouse while a button is down
//   CSI ? u   CSI > 31 u   CSI < u                 ask for, push and pop the kitty keyboard flags
//   ESC ] 11 ; ? BEL                               ask for the background colour
//   CSI c                                          ask for any reply, to mark the end of input
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace blocks {

// ---- Time ----

using Micros = std::int64_t;
constexpr Micros kMillisecond = 1000;
constexpr Micros kSecond = 1000 * kMillisecond;
constexpr Micros kNever = std::numeric_limits<Micros>::max();

// This clock never goes back. It keeps counting while the system sleeps, so that the caller can
// notice a sleep.
Micros clock_now();

// ---- Text ----

constexpr char32_t kBadChar = 0xFFFD;

// Removes the first character and returns it. A malformed byte gives kBadChar.
char32_t take_char(std::string_view& utf8);
void append_char(std::string& utf8, char32_t c);

// Returns the width in cells: 0, 1 or 2, or -1 for a character that must never reach a terminal.
int char_width(char32_t c);
int text_width(std::string_view utf8);

// ---- Drawing ----

using Color = std::uint32_t;
constexpr Color kDefaultColor = 0;
// Indexes 0 to 7 are the basic colours, 8 to 15 their bright forms, and the rest run to 255.
constexpr Color indexed(int index) { return 0x100 | index; }
constexpr Color rgb(std::uint32_t hex) { return 0x1000000 | hex; }

enum Attribute : std::uint8_t { kPlain = 0, kBold = 1, kFaint = 2, kUnderline = 4, kReverse = 8 };

// A style is packed into one word, because each frame compares thousands of them.
class Style {
 public:
  constexpr Style() = default;
  constexpr explicit Style(Color fg, Color bg = kDefaultColor, int attributes = kPlain)
      : bits_(fg | std::uint64_t{bg} << 28 | static_cast<std::uint64_t>(attributes) << 56) {}

  constexpr Color fg() const { return bits_ & 0xFFFFFFF; }
  constexpr Color bg() const { return bits_ >> 28 & 0xFFFFFFF; }
  constexpr int attributes() const { return static_cast<int>(bits_ >> 56); }
  constexpr Style with(Attribute added) const { return Style(fg(), bg(), attributes() | added); }

  bool operator==(const Style&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

struct Cell {
  // The glyph is a character and up to two combining marks, in 21 bits each. It is 0 in the right
  // half of a wide character.
  std::uint64_t glyph = ' ';
  Style style;

  bool operator==(const Cell&) const = default;
};

struct Size {
  int columns = 80;
  int rows = 24;

  bool operator==(const Size&) const = default;
};

// A grid of cells. Whatever is drawn outside it is clipped.
class Canvas {
 public:
  explicit Canvas(Size size = {});

  Size size() const { return size_; }
  const Cell& at(int x, int y) const { return cells_[y * size_.columns + x]; }
  // Returns a row as plain text.
  std::string line(int y) const;

  void clear();
  // Changes the size, and clears the canvas.
  void resize(Size size);
  // The character must be one cell wide.
  void put(int x, int y, char32_t narrow, Style style);
  // Returns the column after the text. Control characters are drawn as '?'.
  int text(int x, int y, std::string_view utf8, Style style = {});

  // The revision grows whenever anything is drawn, so a caller can tell if the canvas has changed.
  std::uint64_t revision() const { return revision_; }

 private:
  friend class Renderer;

  Size size_;
  std::vector<Cell> cells_;
  // The renderer looks only at the rows that have been drawn on since its last frame.
  std::vector<bool> dirty_rows_;
  std::uint64_t revision_ = 0;
};

// The set of characters that a terminal can show. The renderer sends substitutes for the others.
enum class Glyphs { Ascii, LinuxConsole, Unicode };

// Remembers what the terminal shows of one canvas, and sends only the cells that differ.
class Renderer {
 public:
  // Returns the bytes that make the terminal show `canvas`: cursor home, and then the changed
  // cells. It is empty if no cell changed. The caller must send it all before asking for another
  // frame.
  std::string_view frame(Canvas& canvas);

  // Call this when another program has drawn on the screen. The next frame starts by clearing it.
  void forget() { screen_known_ = false; }
  // Makes the next frame write every row that is drawn on, changed or not, without clearing.
  void repaint();

  void set_glyphs(Glyphs glyphs);
  void set_ascii(bool ascii) { set_glyphs(ascii ? Glyphs::Ascii : Glyphs::Unicode); }

 private:
  struct Position {
    int x;
    int y;
  };

  void collect_changes(Canvas& canvas);
  void write_changes(const Canvas& canvas);
  void write_cell(const Canvas& canvas, Position position);
  void move_cursor(Position target);
  void set_style(Style style);

  Canvas shown_{{0, 0}};
  bool screen_known_ = false;
  Glyphs glyphs_ = Glyphs::Unicode;
  std::vector<Position> changes_;
  // The cursor's column is negative when it is not known.
  Position cursor_{};
  Style current_style_;
  std::string output_;
};

// ---- The device ----

// A socket or a pipe that should also end a wait when it is ready.
struct Watch {
  enum class For { Reading, Writing };
  // The descriptor must be below FD_SETSIZE.
  int descriptor = -1;
  For readiness = For::Reading;
};

// A Console is all that the event loop needs of the outside world: a terminal and a clock. The
// tests supply a fake one.
class Console {
 public:
  struct Events {
    // The bytes that were read. They are valid until the next wait().
    std::string_view input;
    bool resized = false;
    // The program was asked to stop. It should save, and then call suspend().
    bool suspend = false;
    // The program was continued, so the screen's contents and the held keys are unknown.
    bool resumed = false;
    // A signal or a hang-up is ending the program. It should save, and then leave the loop.
    bool ended = false;
  };

  Console() = default;
  virtual ~Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  virtual Micros now() const = 0;
  virtual Size window() const = 0;

  // Sleeps until there is input, a signal or room for unsent output, until one of `others` is
  // ready, or until the deadline.
  virtual Events wait(Micros deadline, std::span<const Watch> others) = 0;

  // Never waits. Bytes that the terminal does not accept are queued, and sent during later waits.
  virtual void send(std::string_view bytes) = 0;
  // Returns when the terminal last accepted output, or kNever if no output is queued.
  virtual Micros stalled_since() const = 0;
  bool ready() const { return stalled_since() == kNever; }

  // Pushes the kitty keyboard flags, once, and asks which flags are now in force. Call this only if
  // the terminal answered the first query, since some other terminals misread these sequences.
  virtual void request_key_releases() = 0;

  // Mouse reports stop the terminal's own text selection, so turn them on only while they are used.
  virtual void report_mouse(bool /*wanted*/) {}

  // Restores the terminal, stops the job, and enters raw mode again after `fg`.
  virtual void suspend() = 0;
};

// Holds the terminal in raw mode for as long as it lives. Any signal that ends or stops the program
// restores the terminal first, and a broken pipe is only an error from write(). Only one Terminal
// may exist at a time.
class Terminal final : public Console {
 public:
  // A terminal on a serial line needs Ctrl-S to hold output back. On any other, Ctrl-S would only
  // freeze the game.
  enum class FlowControl { Off, AsItWas };

  // If `send_queries` is set, the Terminal asks for the keyboard flags and the background colour.
  // The replies arrive as input.
  explicit Terminal(bool send_queries, FlowControl flow = FlowControl::Off);
  // If a signal ended the program, the destructor raises that signal again.
  ~Terminal() override;

  static Size size();

  Micros now() const override { return clock_now(); }
  Size window() const override { return size(); }
  Events wait(Micros deadline, std::span<const Watch> others) override;
  Events wait(Micros deadline) { return wait(deadline, {}); }
  void send(std::string_view bytes) override;
  Micros stalled_since() const override { return unsent_.empty() ? kNever : last_sent_; }
  void request_key_releases() override;
  void report_mouse(bool wanted) override;
  void suspend() override;

  // Restores the terminal now, ahead of the destructor.
  void leave();

 private:
  void enter();
  void drain(bool awaiting_reply);
  void flush();
  bool wait_for_input(Micros timeout, std::span<const Watch> others = {});
  std::string_view read_input();

  bool send_queries_;
  FlowControl flow_;
  bool hung_up_ = false;
  Micros entered_at_ = 0;
  Micros last_sent_ = 0;
  std::string unsent_;
  std::array<char, 4096> input_{};
};

// Runs the event loop without touching the terminal: it has no input, and discards output. SIGINT,
// SIGTERM and SIGHUP are reported as `ended`. It must not exist at the same time as a Terminal.
class HeadlessConsole final : public Console {
 public:
  HeadlessConsole();
  ~HeadlessConsole() override;

  Micros now() const override { return clock_now(); }
  Size window() const override { return {}; }
  Events wait(Micros deadline, std::span<const Watch> others) override;
  void send(std::string_view /*bytes*/) override {}
  Micros stalled_since() const override { return kNever; }
  void request_key_releases() override {}
  void suspend() override {}
};

}  // namespace blocks
