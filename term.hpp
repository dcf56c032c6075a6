// The terminal: a Canvas to draw on, a Renderer that turns canvases into the fewest bytes, and the
// Terminal that owns raw mode, signals, reads, writes and sleep. Nothing here knows the game.
//
// Sequences sent, with CSI for ESC [ :
//   CSI H   CSI r;c H   CSI n A/B/C/D   BS   LF    move the cursor
//   CSI ... m                                      colours and attributes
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

// Never goes back, and jumps over a system sleep so that the caller can notice one.
Micros clock_now();

// ---- Text ----

constexpr char32_t kBadChar = 0xFFFD;

char32_t take_char(std::string_view& utf8);  // removes the first; kBadChar for a malformed byte
void append_char(std::string& utf8, char32_t c);
int char_width(char32_t c);  // in cells: 0, 1 or 2, and -1 for what must never reach a terminal
int text_width(std::string_view utf8);

// ---- Drawing ----

using Color = std::uint32_t;
constexpr Color kDefaultColor = 0;
constexpr Color indexed(int index) { return 0x100 | index; }  // 0-7 basic, 8-15 bright, to 255
constexpr Color rgb(std::uint32_t hex) { return 0x1000000 | hex; }

enum Attribute : std::uint8_t { kPlain = 0, kBold = 1, kFaint = 2, kUnderline = 4, kReverse = 8 };

// One word, because a frame compares thousands.
class Style {
 public:
  constexpr Style() = default;
  constexpr explicit Style(Color fg, Color bg = kDefaultColor, int attributes = kPlain)
      : bits_(fg | std::uint64_t{bg} << 28 | static_cast<std::uint64_t>(attributes) << 56) {}
  constexpr Color fg() const { return bits_ & 0xFFFFFFF; }
  constexpr Color bg() const { return bits_ >> 28 & 0xFFFFFFF; }
  constexpr int attributes() const { return static_cast<int>(bits_ >> 56); }
  constexpr Style with(Attribute more) const { return Style(fg(), bg(), attributes() | more); }
  bool operator==(const Style&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

struct Cell {
  // A character and up to two combining marks, 21 bits each; 0 in a wide character's right half.
  std::uint64_t glyph = ' ';
  Style style;
  bool operator==(const Cell&) const = default;
};

struct Size {
  int columns = 80;
  int rows = 24;
  bool operator==(const Size&) const = default;
};

// A grid of cells. Whatever falls outside it is clipped.
class Canvas {
 public:
  explicit Canvas(Size size = {});
  Size size() const { return size_; }
  const Cell& at(int x, int y) const { return cells_[y * size_.columns + x]; }
  std::string line(int y) const;  // as plain text

  void clear();
  void put(int x, int y, char32_t narrow, Style style);
  // Returns the column after the text. Control characters are drawn as '?'.
  int text(int x, int y, std::string_view utf8, Style style = {});

 private:
  friend class Renderer;
  struct Span {
    int from;
    int to;
  };

  Size size_;
  std::vector<Cell> cells_;
  std::vector<Span> touched_;  // in each row, since the last frame: the renderer looks only there
};

// The characters that a terminal has. The renderer sends stand-ins for the rest.
enum class Glyphs { Ascii, LinuxConsole, Unicode };

// Remembers what the terminal shows of one canvas, and sends only what differs.
class Renderer {
 public:
  // The bytes that make the terminal show `canvas`: cursor home, then the changed cells. Empty if
  // none changed. The caller must send them all before it asks for another frame.
  std::string_view frame(Canvas& canvas);
  void forget() { known_ = false; }  // someone else has drawn on the screen
  void repaint();  // the next frame writes over every cell that was drawn, without clearing
  void set_glyphs(Glyphs glyphs);
  void set_ascii(bool ascii) { set_glyphs(ascii ? Glyphs::Ascii : Glyphs::Unicode); }

 private:
  struct Place {
    int x;
    int y;
  };
  void take_changes(Canvas& canvas, bool everywhere);
  char* room();  // at the end of the frame, for one sequence or one cell
  void keep(const char* end) { used_ = end - out_.data(); }
  char* put_move(char* out, Place to) const;

  void set_pen(Style style);
  void write_cell(const Canvas& canvas, Place at);

  Canvas shown_{{0, 0}};
  bool known_ = false;
  Glyphs glyphs_ = Glyphs::Unicode;
  std::vector<Place> changes_;
  Place cursor_{};
  Style pen_;
  std::string out_;
  std::size_t used_ = 0;
};

// ---- The device ----

// Another descriptor that a wait should end for: a socket, or a pipe to another program.
struct Watch {
  enum class For { Reading, Writing };
  int descriptor = -1;  // below FD_SETSIZE
  For readiness = For::Reading;
};

// All that the loop needs of the world: a terminal and a clock. The tests make one up.
class Console {
 public:
  struct Events {
    std::string_view input;  // valid until the next wait()
    bool resized = false;
    bool suspend = false;  // asked to stop: save, then call suspend()
    bool resumed = false;  // the screen's contents and the keys held are unknown
    bool ended = false;    // by a signal or a hang-up: save, then leave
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

  // Never waits for the terminal: what it does not take is kept, and goes out during later waits.
  virtual void send(std::string_view bytes) = 0;
  virtual Micros stalled_since() const = 0;  // when it last took output; kNever if none is waiting
  bool ready() const { return stalled_since() == kNever; }

  // Pushes the kitty flags, once, and asks again what is in force. Only for a terminal that
  // answered the first query: some others take these sequences for something else.
  virtual void request_key_releases() = 0;

  // The terminal's own selecting of text stops meanwhile, so this is only for as long as needed.
  virtual void report_mouse(bool /*wanted*/) {}

  // Gives the terminal back, stops the job, and takes it again after `fg`.
  virtual void suspend() = 0;
};

// Raw mode for as long as it lives. Any signal that ends or stops the program restores the terminal
// first, and a broken pipe is only an error from write(). One at a time.
class Terminal final : public Console {
 public:
  // A terminal on a serial line holds output back with Ctrl-S. Any other would only freeze.
  enum class FlowControl { Off, AsItWas };

  // With `ask`, it sends the keyboard and background queries; replies arrive as input.
  explicit Terminal(bool ask, FlowControl flow = FlowControl::Off);
  ~Terminal() override;  // if a signal ended the program, this raises it again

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

  void leave();  // gives the terminal back now, and not only at the end

 private:
  void enter();
  void flush();
  bool poll(Micros timeout, std::span<const Watch> others = {});
  std::string_view read_input();

  bool ask_;
  FlowControl flow_;
  bool hung_up_ = false;
  Micros entered_at_ = 0;
  Micros last_sent_ = 0;
  std::string unsent_;
  std::array<char, 4096> input_{};
};

}  // namespace blocks
