// This file has five parts, and each uses only those before it: text, the Canvas, the Renderer, the
// Terminal and the HeadlessConsole.
#include "term.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <cwchar>

namespace blocks {

Micros clock_now() {
#ifdef CLOCK_BOOTTIME
  // On Linux the monotonic clock stops while the system sleeps.
  constexpr clockid_t kClock = CLOCK_BOOTTIME;
#else
  constexpr clockid_t kClock = CLOCK_MONOTONIC;
#endif
  timespec now{};
  clock_gettime(kClock, &now);
  return now.tv_sec * kSecond + now.tv_nsec / 1000;
}

// ---- Text ----

namespace {

// Entry n is the lowest character that needs n continuation bytes in UTF-8.
constexpr std::array<char32_t, 4> kMinCharForContinuations = {0, 0x80, 0x800, 0x10000};

// Latin letters, arrows, lines and blocks are one cell wide in every terminal.
bool has_certain_width(std::uint64_t c) {
  return c < 0x300 || (c >= 0x2190 && c < 0x2200) || (c >= 0x2500 && c < 0x25FD);
}

// Line separators and bidirectional controls would move other text about.
bool reorders_text(char32_t c) {
  return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0x200E ||
         c == 0x200F || c == 0x061C;
}

bool load_utf8_locale() {
  return std::setlocale(LC_CTYPE, "C.UTF-8") != nullptr ||
         std::setlocale(LC_CTYPE, "en_US.UTF-8") != nullptr ||
         std::setlocale(LC_CTYPE, "") != nullptr;
}

}  // namespace

char32_t take_char(std::string_view& utf8) {
  const auto lead = static_cast<unsigned char>(utf8.front());
  utf8.remove_prefix(1);
  if (lead < 0x80) return lead;
  std::size_t continuations = 1;
  if (lead >= 0xE0) continuations = 2;
  if (lead >= 0xF0) continuations = 3;
  if (lead < 0xC2 || lead > 0xF4 || utf8.size() < continuations) return kBadChar;

  char32_t c = lead & (0x3F >> continuations);
  for (const char byte : utf8.substr(0, continuations)) {
    if ((byte & 0xC0) != 0x80) return kBadChar;
    c = c << 6 | (byte & 0x3F);
  }
  const bool overlong = c < kMinCharForContinuations[continuations];
  const bool surrogate = c >= 0xD800 && c < 0xE000;
  if (overlong || surrogate || c > 0x10FFFF) return kBadChar;
  utf8.remove_prefix(continuations);
  return c;
}

void append_char(std::string& utf8, char32_t c) {
  constexpr std::array<int, 4> kLeadBits = {0, 0xC0, 0xE0, 0xF0};
  int continuations = 3;
  while (c < kMinCharForContinuations[continuations]) --continuations;
  utf8 += static_cast<char>(kLeadBits[continuations] | c >> 6 * continuations);
  for (int i = continuations - 1; i >= 0; --i)
    utf8 += static_cast<char>(0x80 | (c >> 6 * i & 0x3F));
}

int char_width(char32_t c) {
  const bool control = c < ' ' || (c >= 0x7F && c < 0xA0);
  if (control) return -1;
  if (has_certain_width(c)) return 1;
  if (reorders_text(c)) return -1;
  // Few characters get this far, so most runs never load a locale.
  [[maybe_unused]] static const bool locale_loaded = load_utf8_locale();
  const int width = wcwidth(static_cast<wchar_t>(c));
  // A character that is newer than this system's tables is taken to be one cell wide.
  return width < 0 ? 1 : width;
}

int text_width(std::string_view utf8) {
  int width = 0;
  while (!utf8.empty()) width += std::abs(char_width(take_char(utf8)));
  return width;
}

// ---- Canvas ----

namespace {

constexpr int kCharBits = 21;
constexpr char32_t kCharMask = (1 << kCharBits) - 1;
constexpr std::uint64_t kRightHalf = 0;

void append_glyph(std::string& utf8, std::uint64_t glyph) {
  for (; glyph != 0; glyph >>= kCharBits) append_char(utf8, glyph & kCharMask);
}

// A cell has room for two combining marks. Any more are dropped.
void add_combining_mark(Cell& cell, char32_t mark) {
  for (const int shift : {kCharBits, 2 * kCharBits}) {
    if (cell.glyph >> shift != 0) continue;
    cell.glyph |= std::uint64_t{mark} << shift;
    return;
  }
}

}  // namespace

Canvas::Canvas(Size size) { resize(size); }

std::string Canvas::line(int y) const {
  std::string text;
  for (int x = 0; x < size_.columns; ++x) append_glyph(text, at(x, y).glyph);
  return text;
}

void Canvas::clear() { resize(size_); }

void Canvas::resize(Size size) {
  size_ = size;
  cells_.assign(static_cast<std::size_t>(size.columns) * size.rows, Cell{});
  dirty_rows_.assign(size.rows, true);
  ++revision_;
}

void Canvas::put(int x, int y, char32_t narrow, Style style) {
  if (x < 0 || y < 0 || x >= size_.columns || y >= size_.rows) return;
  const int index = y * size_.columns + x;
  // Half a wide character cannot be shown, so covering one half blanks the other.
  if (cells_[index].glyph == kRightHalf) cells_[index - 1].glyph = ' ';
  if (x + 1 < size_.columns && cells_[index + 1].glyph == kRightHalf) cells_[index + 1].glyph = ' ';
  cells_[index] = {narrow, style};
  dirty_rows_[y] = true;
  ++revision_;
}

int Canvas::text(int x, int y, std::string_view utf8, Style style) {
  Cell* previous = nullptr;
  while (!utf8.empty()) {
    const char32_t c = take_char(utf8);
    const int width = char_width(c);
    if (width == 0) {
      if (previous != nullptr) add_combining_mark(*previous, c);
      continue;
    }
    previous = nullptr;
    const bool visible = x >= 0 && x + std::abs(width) <= size_.columns && y >= 0 && y < size_.rows;
    if (visible) {
      if (width == 2) put(x + 1, y, ' ', style);
      put(x, y, width < 0 ? '?' : c, style);
      const int index = y * size_.columns + x;
      if (width == 2) cells_[index + 1].glyph = kRightHalf;
      previous = &cells_[index];
    }
    x += std::abs(width);
  }
  return x;
}

// ---- Renderer ----

namespace {

constexpr std::string_view kCsi = "\x1b[";

// The Linux console's fonts have the IBM PC's lines, blocks and arrows, and little else.
char32_t substitute(char32_t c, Glyphs glyphs) {
  constexpr std::u32string_view kUnicode = U"═─│┊┌┐└┘╭╮╰╯·…‹›←→↑↓▸●○█▓▒░▀▄▁▂▃▅▆▇▌▐▏▕┤▲▼▗▖×";
  constexpr std::u32string_view kConsole = U"=─│:┌┐└┘┌┐└┘·.<>←→↑↓>*o█▒▒░▀▄__▄▄██▌▐││┤↑↓··x";
  constexpr std::u32string_view kAscii = U"=-|:++++++++..<><>^v>*o###:\"o__.o##|||||^v..x";
  static_assert(kUnicode.size() == kAscii.size() && kUnicode.size() == kConsole.size());
  if (c < 0x80 || glyphs == Glyphs::Unicode) return c;
  const std::size_t index = kUnicode.find(c);
  if (index == std::u32string_view::npos) return glyphs == Glyphs::Ascii ? '?' : c;
  return glyphs == Glyphs::Ascii ? kAscii[index] : kConsole[index];
}

// Appends one parameter of an SGR sequence, which sets colours and attributes.
void append_parameter(std::string& output, unsigned parameter) {
  if (output.back() != '[') output += ';';
  output += std::to_string(parameter);
}

// `base` is 30 for the foreground and 40 for the background.
void append_color(std::string& output, Color color, unsigned base) {
  const unsigned low_byte = color & 0xFF;
  if (color < indexed(8)) {
    append_parameter(output, base + low_byte);
  } else if (color < indexed(16)) {
    append_parameter(output, base + 60 + low_byte - 8);
  } else if (color < rgb(0)) {
    for (const unsigned parameter : {base + 8, 5U, low_byte}) append_parameter(output, parameter);
  } else {
    for (const unsigned parameter : {base + 8, 2U, color >> 16 & 0xFF, color >> 8 & 0xFF, low_byte})
      append_parameter(output, parameter);
  }
}

// Returns the shortest bytes for a move along one line. `control` is the character that moves one
// cell in that direction, or 0 if there is none.
std::string relative_move(int count, char direction, char control) {
  std::string bytes;
  if (count == 0 || (count < 4 && control != 0)) return bytes.append(count, control);
  bytes = kCsi;
  if (count > 1) bytes += std::to_string(count);
  return bytes + direction;
}

}  // namespace

void Renderer::set_glyphs(Glyphs glyphs) {
  if (glyphs != glyphs_) forget();
  glyphs_ = glyphs;
}

// No real cell has kCharMask as its glyph, so every cell will count as changed.
void Renderer::repaint() {
  std::fill(shown_.cells_.begin(), shown_.cells_.end(), Cell{kCharMask, {}});
}

std::string_view Renderer::frame(Canvas& canvas) {
  constexpr std::size_t kLargeFrameCells = 200;
  const bool must_clear = !screen_known_ || shown_.size() != canvas.size();
  if (must_clear) {
    shown_.resize(canvas.size());
    canvas.dirty_rows_.assign(canvas.size().rows, true);
  }
  collect_changes(canvas);
  output_.clear();
  if (changes_.empty() && !must_clear) return output_;

  // A terminal could show a large frame half drawn, so that is sent as a synchronised update.
  const bool synchronised = changes_.size() > kLargeFrameCells;
  if (synchronised) output_ += "\x1b[?2026h";
  output_ += "\x1b[H";
  cursor_ = {0, 0};
  if (must_clear) {
    output_ += "\x1b[m\x1b[2J";
    current_style_ = {};
    screen_known_ = true;
  }
  write_changes(canvas);
  if (synchronised) output_ += "\x1b[?2026l";
  return output_;
}

void Renderer::collect_changes(Canvas& canvas) {
  const auto [columns, rows] = canvas.size();
  for (int y = 0; y < rows; ++y) {
    if (!canvas.dirty_rows_[y]) continue;
    canvas.dirty_rows_[y] = false;
    for (int x = 0; x < columns; ++x) {
      const Cell& cell = canvas.at(x, y);
      Cell& shown = shown_.cells_[y * columns + x];
      if (cell == shown) continue;
      shown = cell;
      if (cell.glyph != kRightHalf) changes_.push_back({x, y});
    }
  }
}

// A change of style costs more bytes than a move of the cursor, so all the cells of one style are
// written together, starting with the style that the last frame left.
void Renderer::write_changes(const Canvas& canvas) {
  while (!changes_.empty()) {
    std::size_t remaining = 0;
    for (const Position position : changes_) {
      if (canvas.at(position.x, position.y).style == current_style_) {
        write_cell(canvas, position);
      } else {
        changes_[remaining++] = position;
      }
    }
    changes_.resize(remaining);
    if (!changes_.empty()) set_style(canvas.at(changes_[0].x, changes_[0].y).style);
  }
}

void Renderer::write_cell(const Canvas& canvas, Position position) {
  const auto [x, y] = position;
  const int columns = canvas.size().columns;
  const std::uint64_t glyph = canvas.at(x, y).glyph;
  const int width = x + 1 < columns && canvas.at(x + 1, y).glyph == kRightHalf ? 2 : 1;
  const char32_t base_char = substitute(glyph & kCharMask, glyphs_);
  move_cursor(position);
  if (glyphs_ == Glyphs::Ascii) {
    output_.append(width, static_cast<char>(base_char));
  } else {
    append_char(output_, base_char);
    append_glyph(output_, glyph >> kCharBits);
  }
  cursor_ = {x + width, y};
  // Terminals disagree on where the cursor is after the last column, and on the width of rare
  // characters, so the next move has to be absolute.
  if (cursor_.x >= columns || !has_certain_width(glyph)) cursor_.x = -1;
}

// Uses the shorter of a relative and an absolute move, and only what a VT100 understands.
void Renderer::move_cursor(Position target) {
  const int dx = target.x - cursor_.x;
  const int dy = target.y - cursor_.y;
  if (dx == 0 && dy == 0) return;
  const std::string absolute =
      "\x1b[" + std::to_string(target.y + 1) + ";" + std::to_string(target.x + 1) + "H";
  std::string relative = dy < 0 ? relative_move(-dy, 'A', 0) : relative_move(dy, 'B', '\n');
  relative += dx < 0 ? relative_move(-dx, 'D', '\b') : relative_move(dx, 'C', 0);
  const bool cursor_known = cursor_.x >= 0;
  output_ += cursor_known && relative.size() <= absolute.size() ? relative : absolute;
}

void Renderer::set_style(Style style) {
  constexpr std::array<std::pair<Attribute, unsigned>, 4> kAttributeCodes = {
      {{kBold, 1}, {kFaint, 2}, {kUnderline, 4}, {kReverse, 7}}};
  output_ += kCsi;
  const bool needs_reset = (current_style_.attributes() & ~style.attributes()) != 0 ||
                           (style.fg() == kDefaultColor && current_style_.fg() != kDefaultColor) ||
                           (style.bg() == kDefaultColor && current_style_.bg() != kDefaultColor);
  if (needs_reset) {
    // A sequence with no parameters is itself a reset.
    if (style != Style{}) append_parameter(output_, 0);
    current_style_ = {};
  }
  const int added = style.attributes() & ~current_style_.attributes();
  for (const auto& [attribute, code] : kAttributeCodes) {
    if ((added & attribute) != 0) append_parameter(output_, code);
  }
  if (style.fg() != current_style_.fg()) append_color(output_, style.fg(), 30);
  if (style.bg() != current_style_.bg()) append_color(output_, style.bg(), 40);
  output_ += 'm';
  current_style_ = style;
}

// ---- Terminal ----

namespace {

constexpr std::string_view kEnterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h";
// The colour query ends in BEL, because urxvt garbles its reply to one that ends in ST.
constexpr std::string_view kQueries = "\x1b[?u\x1b]11;?\a";
constexpr std::string_view kPushKeyFlags = "\x1b[>31u\x1b[?u";
constexpr std::string_view kPopKeyFlags = "\x1b[<u";
constexpr std::string_view kMouseOn = "\x1b[?1002h\x1b[?1006h";
constexpr std::string_view kMouseOff = "\x1b[?1006l\x1b[?1002l";
// This also parks the cursor at the bottom, for terminals that have no alternate screen.
constexpr std::string_view kLeaveScreen =
    "\x1b[?2026l\x1b[m\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[999H\x1b[K\x1b[?25h\x1b[?1049l";
// Every terminal answers this query for its device attributes.
constexpr std::string_view kFinalQuery = "\x1b[c";
// This control character makes the terminal abandon a half-sent sequence.
constexpr std::string_view kCancel = "\x18";

// A wait sleeps in pselect(), and spends this last part before its deadline in usleep().
constexpr Micros kFinalSleep = 300;
// On the way out, a silent terminal is given this long to answer.
constexpr Micros kExitTimeout = 250 * kMillisecond;
constexpr Size kMaxWindow = {1000, 500};

// This is all the state that the signal handlers touch.
struct {
  // The handlers set these four, and wait() reports them.
  volatile std::sig_atomic_t resized, suspend_requested, resumed, ending_signal;
  // These three say what a crash has to undo.
  volatile std::sig_atomic_t raw, key_flags_pushed, mouse_on;
  int output_fd;
  termios original_mode;
  sigset_t original_mask;
  stack_t original_stack;
  // The handlers run on this stack, so that they work after a stack overflow too.
  std::array<char, 1 << 17> signal_stack;
} device;

void record_signal(int number) {
  switch (number) {
    case SIGWINCH: device.resized = 1; break;
    case SIGTSTP: device.suspend_requested = 1; break;
    case SIGCONT: device.resumed = 1; break;
    // The write that raises one of these two also fails, and that failure is reported.
    case SIGPIPE:
    case SIGXFSZ: break;
    default: device.ending_signal = number;
  }
}

bool take_flag(volatile std::sig_atomic_t& flag) {
  const bool was_set = flag != 0;
  flag = 0;
  return was_set;
}

using SignalHandler = void (*)(int);

void set_handler(int number, SignalHandler handler) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  sigaction(number, &action, nullptr);
}

// A terminal that is not the controlling one has no foreground group, and counts as ours.
bool in_foreground() {
  const pid_t owner = tcgetpgrp(STDIN_FILENO);
  return owner < 0 || owner == getpgrp();
}

// This function is safe to call from a signal handler.
void restore_without_waiting() {
  const auto put = [](std::string_view bytes) {
    return write(device.output_fd, bytes.data(), bytes.size());
  };
  put(kCancel);
  if (device.key_flags_pushed != 0) put(kPopKeyFlags);
  if (device.mouse_on != 0) put(kMouseOff);
  put(kLeaveScreen);
  tcflush(STDIN_FILENO, TCIFLUSH);
  tcsetattr(STDIN_FILENO, TCSANOW, &device.original_mode);
}

void on_crash(int number) {
  if (device.raw != 0 && in_foreground()) restore_without_waiting();
  set_handler(number, SIG_DFL);
  raise(number);
}

// A job in the background must leave the terminal to the shell, so it only stops.
void on_background_io(int /*number*/) {
  const int saved_errno = errno;
  if (in_foreground()) {
    device.suspend_requested = 1;
  } else {
    raise(SIGSTOP);
  }
  errno = saved_errno;
}

// Every signal gets a handler unless it is listed here as harmless, so that none is forgotten.
SignalHandler handler_for(int number) {
  switch (number) {
    case SIGKILL:
    case SIGSTOP:
    case SIGCHLD:
#ifdef SIGINFO
    case SIGINFO:
#endif
    case SIGURG: return nullptr;
    case SIGSEGV:
    case SIGBUS:
    case SIGFPE:
    case SIGILL:
    case SIGABRT:
    case SIGTRAP:
    case SIGSYS: return on_crash;
    case SIGTTIN:
    case SIGTTOU: return on_background_io;
    default: return record_signal;
  }
}

#ifdef __FreeBSD__
// FreeBSD's NSIG leaves out the real-time signals.
constexpr int kSignalCount = SIGRTMAX + 1;
#else
constexpr int kSignalCount = NSIG;
#endif

// The recorded signals are blocked except during a wait, so none can arrive just before a sleep and
// go unnoticed. This function lets them in while `action` runs.
template <typename Action>
void with_signals_unblocked(Action action) {
  sigset_t blocked;
  sigprocmask(SIG_SETMASK, &device.original_mask, &blocked);
  action();
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

// pselect() delivers no signal while there is input, so a flood of input could shut signals out.
void deliver_pending_signals() {
  with_signals_unblocked([] {});
}

// O_NONBLOCK on the standard output would spread to the shell, so the terminal is opened again.
int open_output() {
  for (const char* name : {static_cast<const char*>(ttyname(STDOUT_FILENO)), "/dev/tty"}) {
    const int fd = name == nullptr ? -1 : open(name, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd >= 0) return fd;
  }
  return dup(STDOUT_FILENO);
}

// The descriptors of one call to pselect(), which is used because poll() cannot wait on a terminal
// on macOS.
class DescriptorSet {
 public:
  explicit DescriptorSet(std::span<const Watch> watches) {
    FD_ZERO(&readable_);
    FD_ZERO(&writable_);
    for (const Watch& watch : watches) add(watch);
  }

  void add(Watch watch) {
    FD_SET(watch.descriptor, set_for(watch));
    highest_ = std::max(highest_, watch.descriptor);
  }

  // Returns as pselect() does. The recorded signals are unblocked meanwhile.
  int wait(Micros timeout) {
    timespec limit{};
    if (timeout > 0 && timeout != kNever) {
      limit.tv_sec = static_cast<time_t>(timeout / kSecond);
      limit.tv_nsec = static_cast<long>(timeout % kSecond * 1000);
    }
    return pselect(highest_ + 1, &readable_, &writable_, nullptr,
                   timeout == kNever ? nullptr : &limit, &device.original_mask);
  }

  bool is_ready(Watch watch) { return FD_ISSET(watch.descriptor, set_for(watch)); }

 private:
  fd_set* set_for(Watch watch) {
    return watch.readiness == Watch::For::Reading ? &readable_ : &writable_;
  }

  fd_set readable_;
  fd_set writable_;
  int highest_ = -1;
};

// The reply to kFinalQuery is CSI ? followed by numbers and a 'c'.
bool has_final_reply(std::string_view input) {
  constexpr std::string_view kStart = "\x1b[?";
  for (std::size_t at = input.find(kStart); at != std::string_view::npos;
       at = input.find(kStart, at + 1)) {
    const std::size_t end = input.find_first_not_of("0123456789;", at + kStart.size());
    if (end != std::string_view::npos && input[end] == 'c') return true;
  }
  return false;
}

}  // namespace

Terminal::Terminal(bool send_queries, FlowControl flow) : send_queries_(send_queries), flow_(flow) {
  device.output_fd = open_output();
  sigset_t recorded;
  sigemptyset(&recorded);
  for (int number = 1; number < kSignalCount; ++number) {
    if (handler_for(number) == record_signal) sigaddset(&recorded, number);
  }
  sigprocmask(SIG_BLOCK, &recorded, &device.original_mask);
  stack_t signal_stack{};
  signal_stack.ss_sp = device.signal_stack.data();
  signal_stack.ss_size = device.signal_stack.size();
  sigaltstack(&signal_stack, &device.original_stack);
  for (int number = 1; number < kSignalCount; ++number) {
    if (handler_for(number) != nullptr) set_handler(number, handler_for(number));
  }
  enter();
}

Terminal::~Terminal() {
  leave();
  close(device.output_fd);
  sigprocmask(SIG_SETMASK, &device.original_mask, nullptr);
  for (int number = 1; number < kSignalCount; ++number) {
    if (handler_for(number) != nullptr) set_handler(number, SIG_DFL);
  }
  sigaltstack(&device.original_stack, nullptr);
  if (device.ending_signal != 0) raise(device.ending_signal);
}

Size Terminal::size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
    return {};
  return {std::min<int>(window.ws_col, kMaxWindow.columns),
          std::min<int>(window.ws_row, kMaxWindow.rows)};
}

Terminal::Events Terminal::wait(Micros deadline, std::span<const Watch> others) {
  deliver_pending_signals();
  Micros timeout = deadline == kNever ? kNever : deadline - clock_now() - kFinalSleep;
  if (device.resumed != 0 || device.ending_signal != 0 || device.suspend_requested != 0)
    timeout = 0;

  Events events;
  if (wait_for_input(timeout, others)) {
    events.input = read_input();
  } else if (deadline != kNever) {
    const Micros remaining = deadline - clock_now();
    if (remaining > 0 && remaining <= kFinalSleep) usleep(static_cast<useconds_t>(remaining));
  }
  events.resumed = take_flag(device.resumed);
  if (events.resumed) {
    // SIGSTOP cannot be caught, and the shell may have reset any mode while the job was stopped.
    enter();
    events.input = {};
  }
  events.resized = take_flag(device.resized) || events.resumed;
  events.suspend = take_flag(device.suspend_requested);
  events.ended = device.ending_signal != 0 || hung_up_;
  return events;
}

void Terminal::send(std::string_view bytes) {
  if (bytes.empty()) return;
  if (ready()) last_sent_ = clock_now();
  unsent_ += bytes;
  flush();
}

void Terminal::request_key_releases() {
  if (device.key_flags_pushed != 0) return;
  device.key_flags_pushed = 1;
  send(kPushKeyFlags);
}

void Terminal::report_mouse(bool wanted) {
  if (wanted == (device.mouse_on != 0)) return;
  device.mouse_on = wanted ? 1 : 0;
  send(wanted ? kMouseOn : kMouseOff);
}

void Terminal::suspend() {
  leave();
  set_handler(SIGTSTP, SIG_DFL);
  // The whole process group is stopped, as the terminal driver would do for Ctrl-Z.
  kill(0, SIGTSTP);
  deliver_pending_signals();
  set_handler(SIGTSTP, record_signal);
  device.resumed = 1;
}

void Terminal::enter() {
  // A job in the background must not take the terminal. Calling tcdrain() stops it until `fg`.
  with_signals_unblocked([] {
    while (device.ending_signal == 0 && !in_foreground()) {
      if (tcdrain(STDIN_FILENO) == 0 || errno != EINTR) break;
    }
  });
  device.resumed = 0;
  if (device.ending_signal != 0) return;
  if (!in_foreground() ||
      (device.raw == 0 && tcgetattr(STDIN_FILENO, &device.original_mode) != 0)) {
    hung_up_ = true;
    return;
  }

  termios raw = device.original_mode;
  raw.c_iflag &= ~(BRKINT | ICRNL | INLCR | IGNCR | INPCK | ISTRIP);
  if (flow_ == FlowControl::Off) raw.c_iflag &= ~IXON;
  raw.c_oflag &= ~OPOST;
  // Without ISIG, Ctrl-C arrives as a key, just as it does under the kitty protocol.
  raw.c_lflag &= ~(ECHO | ICANON | IEXTEN | ISIG);
  // These two zeros make read() return at once, so input never blocks.
  raw.c_cc[VMIN] = 0;
  raw.c_cc[VTIME] = 0;
  device.raw = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  entered_at_ = clock_now();
  send(kEnterScreen);
  if (send_queries_) send(kQueries);
  if (device.mouse_on != 0) send(kMouseOn);
}

void Terminal::leave() {
  if (device.raw == 0 || !in_foreground()) return;
  // A key release or a reply to a query may still be on its way, and would reach the shell. Replies
  // come in order, so everything up to the reply to one last query can be discarded.
  const bool queries_are_recent = send_queries_ && clock_now() - entered_at_ < kSecond;
  const bool input_may_follow =
      device.key_flags_pushed != 0 || device.mouse_on != 0 || queries_are_recent;
  if (device.key_flags_pushed != 0) send(kPopKeyFlags);
  if (device.mouse_on != 0) send(kMouseOff);
  send(kLeaveScreen);
  if (input_may_follow) send(kFinalQuery);
  drain(input_may_follow);

  if (ready()) {
    tcflush(STDIN_FILENO, TCIFLUSH);
    tcsetattr(STDIN_FILENO, TCSANOW, &device.original_mode);
  } else {
    // The terminal has stopped reading, so the queued output is dropped to make room.
    tcflush(device.output_fd, TCOFLUSH);
    unsent_.clear();
    restore_without_waiting();
  }
  device.raw = 0;
  device.key_flags_pushed = 0;
  device.mouse_on = 0;
}

// Sends the queued output and discards input, until the final reply has come or time runs out.
void Terminal::drain(bool awaiting_reply) {
  constexpr std::size_t kMaxReplyBytes = 100;
  // A terminal that speaks the kitty protocol is sure to reply, so it is given longer.
  const Micros deadline = clock_now() + (device.key_flags_pushed != 0 ? 4 : 1) * kExitTimeout;
  std::string input;
  while ((awaiting_reply || !ready()) && !hung_up_ && clock_now() < deadline) {
    if (!wait_for_input(deadline - clock_now())) continue;
    input += read_input();
    if (has_final_reply(input)) awaiting_reply = false;
    if (input.size() > kMaxReplyBytes) input.erase(0, input.size() - kMaxReplyBytes);
  }
}

void Terminal::flush() {
  const ssize_t count = write(device.output_fd, unsent_.data(), unsent_.size());
  if (count > 0) {
    unsent_.erase(0, count);
    last_sent_ = clock_now();
  } else if (errno != EAGAIN && errno != EINTR) {
    hung_up_ = true;
    unsent_.clear();
  }
}

// Returns true if there is input to read. It also sends queued output, if the terminal has room.
bool Terminal::wait_for_input(Micros timeout, std::span<const Watch> others) {
  const Watch input = {STDIN_FILENO, Watch::For::Reading};
  const Watch output = {device.output_fd, Watch::For::Writing};
  DescriptorSet descriptors(others);
  descriptors.add(input);
  if (!ready()) descriptors.add(output);
  const int ready_count = descriptors.wait(hung_up_ && timeout == kNever ? 0 : timeout);
  if (ready_count < 0 && errno != EINTR) hung_up_ = true;
  if (ready_count <= 0) return false;
  if (descriptors.is_ready(output)) flush();
  return descriptors.is_ready(input);
}

// When the SIGHUP never comes, a hang-up shows as a readable terminal with nothing to read.
std::string_view Terminal::read_input() {
  const ssize_t count = read(STDIN_FILENO, input_.data(), input_.size());
  if (count > 0) return {input_.data(), static_cast<std::size_t>(count)};
  termios mode{};
  if (count < 0 && errno != EINTR && errno != EAGAIN) hung_up_ = true;
  if (count == 0 && tcgetattr(STDIN_FILENO, &mode) != 0) hung_up_ = true;
  return {};
}

// ---- HeadlessConsole ----

namespace {

constexpr std::array kEndingSignals = {SIGINT, SIGTERM, SIGHUP};

// A signal that the program was started to ignore, as under nohup, stays ignored.
void set_handler_unless_ignored(int number, SignalHandler handler) {
  if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
}

}  // namespace

HeadlessConsole::HeadlessConsole() {
  sigset_t recorded;
  sigemptyset(&recorded);
  for (const int number : kEndingSignals) sigaddset(&recorded, number);
  sigprocmask(SIG_BLOCK, &recorded, &device.original_mask);
  for (const int number : kEndingSignals) set_handler_unless_ignored(number, record_signal);
}

HeadlessConsole::~HeadlessConsole() {
  for (const int number : kEndingSignals) set_handler_unless_ignored(number, SIG_DFL);
  sigprocmask(SIG_SETMASK, &device.original_mask, nullptr);
}

Console::Events HeadlessConsole::wait(Micros deadline, std::span<const Watch> others) {
  deliver_pending_signals();
  if (device.ending_signal == 0)
    DescriptorSet(others).wait(deadline == kNever ? kNever : deadline - clock_now());
  Events events;
  events.ended = take_flag(device.ending_signal);
  return events;
}

}  // namespace blocks
