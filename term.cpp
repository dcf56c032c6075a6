#include "term.hpp"

#include <fcntl.h>
#include <sched.h>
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
#include <utility>

namespace blocks {

Micros clock_now() {
#ifdef CLOCK_BOOTTIME
  constexpr clockid_t kClock = CLOCK_BOOTTIME;  // on Linux the monotonic clock stops in sleep
#else
  constexpr clockid_t kClock = CLOCK_MONOTONIC;
#endif
  timespec now{};
  clock_gettime(kClock, &now);
  return now.tv_sec * kSecond + now.tv_nsec / 1000;
}

// ---- Text ----

char32_t take_char(std::string_view& utf8) {
  const auto lead = static_cast<unsigned char>(utf8.front());
  utf8.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || utf8.size() < more) return kBadChar;
  char32_t c = lead & (0x3F >> more);
  for (const char byte : utf8.substr(0, more)) {
    if ((byte & 0xC0) != 0x80) return kBadChar;
    c = c << 6 | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 4> kLeast = {0, 0x80, 0x800, 0x10000};
  if (c < kLeast[more] || c > 0x10FFFF || (c >= 0xD800 && c < 0xE000)) return kBadChar;
  utf8.remove_prefix(more);
  return c;
}

namespace {

// This and the other put_ functions return the end of what they wrote.
char* put_char(char* out, char32_t c) {
  constexpr std::array<int, 4> kLead = {0, 0xC0, 0xE0, 0xF0};
  int more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(kLead[more] | c >> 6 * more);
  while (more-- > 0) *out++ = static_cast<char>(0x80 | (c >> 6 * more & 0x3F));
  return out;
}

}  // namespace

void append_char(std::string& utf8, char32_t c) {
  std::array<char, 4> bytes{};
  utf8.append(bytes.data(), put_char(bytes.data(), c));
}

int char_width(char32_t c) {
  if (c < 0xA0) return c >= ' ' && c < 0x7F ? 1 : -1;
  if (c < 0x300 || (c >= 0x2190 && c < 0x2200) || (c >= 0x2500 && c < 0x25FD)) return 1;
  const bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
                        c == 0x200E || c == 0x200F || c == 0x061C;
  if (reorders) return -1;
  // Only a player's text gets this far, so most runs never load a locale.
  [[maybe_unused]] static const bool loaded = std::setlocale(LC_CTYPE, "C.UTF-8") != nullptr ||
                                              std::setlocale(LC_CTYPE, "en_US.UTF-8") != nullptr ||
                                              std::setlocale(LC_CTYPE, "") != nullptr;
  const int width = wcwidth(static_cast<wchar_t>(c));
  return width < 0 ? 1 : width;  // newer than this system's tables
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

char* put_glyph(char* out, std::uint64_t glyph) {
  for (; glyph != 0; glyph >>= kCharBits) out = put_char(out, glyph & kCharMask);
  return out;
}

}  // namespace

Canvas::Canvas(Size size)
    : size_(size),
      cells_(static_cast<std::size_t>(size.columns) * size.rows),
      touched_(size.rows, {0, size.columns}) {}

std::string Canvas::line(int y) const {
  std::string out;
  std::array<char, 12> bytes{};
  for (int x = 0; x < size_.columns; ++x)
    out.append(bytes.data(), put_glyph(bytes.data(), at(x, y).glyph));
  return out;
}

void Canvas::clear() {
  std::fill(cells_.begin(), cells_.end(), Cell{});
  std::fill(touched_.begin(), touched_.end(), Span{0, size_.columns});
}

void Canvas::put(int x, int y, char32_t narrow, Style style) {
  if (x < 0 || y < 0 || x >= size_.columns || y >= size_.rows) return;
  Cell* cell = &cells_[y * size_.columns + x];
  Span span = {x, x + 1};
  // Half a wide character cannot be shown, so covering one half blanks the other.
  if (cell->glyph == 0) {
    cell[-1].glyph = ' ';
    --span.from;
  }
  if (span.to < size_.columns && cell[1].glyph == 0) {
    cell[1].glyph = ' ';
    ++span.to;
  }
  *cell = {narrow, style};
  Span& touched = touched_[y];
  touched = {std::min(touched.from, span.from), std::max(touched.to, span.to)};
}

int Canvas::text(int x, int y, std::string_view utf8, Style style) {
  Cell* last = nullptr;
  while (!utf8.empty()) {
    const char32_t c = take_char(utf8);
    const int width = char_width(c);
    if (width == 0) {
      if (last == nullptr || last->glyph >> 2 * kCharBits != 0) continue;
      last->glyph |= std::uint64_t{c} << (last->glyph > kCharMask ? 2 : 1) * kCharBits;
      continue;
    }
    last = nullptr;
    if (x >= 0 && x + std::abs(width) <= size_.columns && y >= 0 && y < size_.rows) {
      if (width == 2) put(x + 1, y, ' ', style);
      put(x, y, width < 0 ? '?' : c, style);
      last = &cells_[y * size_.columns + x];
      if (width == 2) last[1].glyph = 0;
    }
    x += std::abs(width);
  }
  return x;
}

// ---- Renderer ----

namespace {

// The Linux console's fonts have the IBM PC's lines, blocks and arrows, and little else.
char32_t stand_in(char32_t c, Glyphs glyphs) {
  constexpr std::u32string_view kFancy = U"═─│┊┌┐└┘╭╮╰╯·…‹›←→↑↓▸●○█▓▒░▀▄▁▂▃▅▆▇▌▐▏▕┤▲▼▗▖×";
  constexpr std::u32string_view kConsole = U"=─│:┌┐└┘┌┐└┘·.<>←→↑↓>*o█▒▒░▀▄__▄▄██▌▐││┤↑↓··x";
  constexpr std::u32string_view kAscii = U"=-|:++++++++..<><>^v>*o###:\"o__.o##|||||^v..x";
  static_assert(kFancy.size() == kAscii.size() && kFancy.size() == kConsole.size());
  if (c < 0x80 || glyphs == Glyphs::Unicode) return c;
  const std::size_t found = kFancy.find(c);
  if (found == std::u32string_view::npos) return glyphs == Glyphs::Ascii ? '?' : c;
  return (glyphs == Glyphs::Ascii ? kAscii : kConsole)[found];
}

char* put_text(char* out, std::string_view text) {
  return std::copy(text.begin(), text.end(), out);
}

char* put_number(char* out, unsigned number, char then) {
  if (number >= 1000) out = put_number(out, number / 1000, 0) - 1;
  if (number >= 100) *out++ = static_cast<char>('0' + number / 100 % 10);
  if (number >= 10) *out++ = static_cast<char>('0' + number / 10 % 10);
  *out++ = static_cast<char>('0' + number % 10);
  *out++ = then;
  return out;
}

// `base` is 30 for the foreground and 40 for the background.
char* put_color(char* out, Color color, unsigned base) {
  const unsigned low = color & 0xFF;
  if (color == kDefaultColor) return put_number(out, base + 9, ';');
  if (color < indexed(16)) return put_number(out, low < 8 ? base + low : base + 52 + low, ';');
  out = put_text(put_number(out, base + 8, ';'), color < rgb(0) ? "5;" : "2;");
  if (color >= rgb(0))
    out = put_number(put_number(out, color >> 16 & 0xFF, ';'), color >> 8 & 0xFF, ';');
  return put_number(out, low, ';');
}

// A short way is cheapest by the direction's control character, if it has one.
char* put_steps(char* out, int count, char direction, char control) {
  if (count == 0 || (count < 4 && control != 0)) {
    while (count-- > 0) *out++ = control;
    return out;
  }
  out = put_text(out, "\x1b[");
  if (count > 1) return put_number(out, count, direction);
  *out++ = direction;
  return out;
}

}  // namespace

void Renderer::set_glyphs(Glyphs glyphs) {
  if (glyphs != glyphs_) forget();
  glyphs_ = glyphs;
}

void Renderer::repaint() {
  std::fill(shown_.cells_.begin(), shown_.cells_.end(), Cell{kCharMask, {}});
}

std::string_view Renderer::frame(Canvas& canvas) {
  const bool afresh = !known_ || shown_.size() != canvas.size();
  if (afresh) shown_ = Canvas(canvas.size());
  take_changes(canvas, afresh);
  used_ = 0;
  if (changes_.empty() && !afresh) return {};

  const bool large = changes_.size() > 200;
  char* out = room();
  if (large) out = put_text(out, "\x1b[?2026h");
  out = put_text(out, "\x1b[H");
  cursor_ = {0, 0};
  if (afresh) {
    out = put_text(out, "\x1b[m\x1b[2J");
    pen_ = {};
    known_ = true;
  }
  keep(out);
  // A change of colour costs more bytes than a move, so each style is finished before the next,
  // beginning with the one that the last frame left.
  while (!changes_.empty()) {
    std::erase_if(changes_, [&](Place at) {
      if (canvas.at(at.x, at.y).style != pen_) return false;
      write_cell(canvas, at);
      return true;
    });
    if (!changes_.empty()) set_pen(canvas.at(changes_[0].x, changes_[0].y).style);
  }
  if (large) keep(put_text(room(), "\x1b[?2026l"));
  return {out_.data(), used_};
}

void Renderer::take_changes(Canvas& canvas, bool everywhere) {
  const auto [columns, rows] = canvas.size();
  if (everywhere)
    std::fill(canvas.touched_.begin(), canvas.touched_.end(), Canvas::Span{0, columns});
  for (int y = 0; y < rows; ++y) {
    if (canvas.touched_[y].to == 0) continue;
    const auto [from, to] = std::exchange(canvas.touched_[y], {columns, 0});
    const Cell* cell = &canvas.at(from, y);
    Cell* shown = &shown_.cells_[y * columns + from];
    for (int x = from; x < to; ++x, ++cell, ++shown) {
      if (*cell == *shown) continue;
      *shown = *cell;
      if (cell->glyph != 0) changes_.push_back({x, y});
    }
  }
}

inline char* Renderer::room() {
  constexpr std::size_t kLongest = 64;  // a reset, four attributes and two RGB colours take 46
  if (out_.size() < used_ + kLongest) out_.resize(2 * used_ + kLongest);
  return &out_[used_];
}

// Takes the shorter of a relative and an absolute move. Only what a VT100 knows is used.
char* Renderer::put_move(char* out, Place to) const {
  const int dx = to.x - cursor_.x;
  const int dy = to.y - cursor_.y;
  if (dx == 0 && dy == 0) return out;
  if (cursor_.x >= 0) {
    char* end = put_steps(out, std::abs(dy), dy < 0 ? 'A' : 'B', dy < 0 ? 0 : '\n');
    end = put_steps(end, std::abs(dx), dx > 0 ? 'C' : 'D', dx > 0 ? 0 : '\b');
    if (end - out <= 6 + (to.x >= 9 ? 1 : 0) + (to.y >= 9 ? 1 : 0)) return end;
  }
  return put_number(put_number(put_text(out, "\x1b["), to.y + 1, ';'), to.x + 1, 'H');
}

void Renderer::set_pen(Style style) {
  char* out = put_text(room(), "\x1b[");
  const bool reset = (pen_.attributes() & ~style.attributes()) != 0 ||
                     (style.fg() == kDefaultColor && pen_.fg() != kDefaultColor) ||
                     (style.bg() == kDefaultColor && pen_.bg() != kDefaultColor);
  if (reset) {
    out = style == Style{} ? put_text(out, ";") : put_text(out, "0;");
    pen_ = {};
  }
  const int added = style.attributes() & ~pen_.attributes();
  if ((added & kBold) != 0) out = put_text(out, "1;");
  if ((added & kFaint) != 0) out = put_text(out, "2;");
  if ((added & kUnderline) != 0) out = put_text(out, "4;");
  if ((added & kReverse) != 0) out = put_text(out, "7;");
  if (style.fg() != pen_.fg()) out = put_color(out, style.fg(), 30);
  if (style.bg() != pen_.bg()) out = put_color(out, style.bg(), 40);
  out[-1] = 'm';
  keep(out);
  pen_ = style;
}

void Renderer::write_cell(const Canvas& canvas, Place at) {
  const int columns = canvas.size().columns;
  const std::uint64_t glyph = canvas.at(at.x, at.y).glyph;
  const bool wide = at.x + 1 < columns && canvas.at(at.x + 1, at.y).glyph == 0;
  char* out = put_move(room(), at);
  const char32_t first = stand_in(glyph & kCharMask, glyphs_);
  keep(glyphs_ == Glyphs::Ascii ? std::fill_n(out, wide ? 2 : 1, static_cast<char>(first))
                                : put_glyph(out, glyph >> kCharBits << kCharBits | first));
  cursor_ = at;
  cursor_.x += wide ? 2 : 1;
  // Terminals disagree on where the cursor is after the last column, and on the width of rare
  // characters. A negative column makes the next move absolute.
  const bool rare = glyph >= 0x300 && (glyph < 0x2190 || glyph >= 0x25FD);
  if (cursor_.x >= columns || rare) cursor_.x = -1;
}

// ---- Terminal ----

namespace {

constexpr std::string_view kTakeOver = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h";
constexpr std::string_view kAsk = "\x1b[?u\x1b]11;?\a";  // urxvt garbles a reply that ends in ST
constexpr std::string_view kPushKeys = "\x1b[>31u\x1b[?u";
constexpr std::string_view kPopKeys = "\x1b[<u";
constexpr std::string_view kMouseOn = "\x1b[?1002h\x1b[?1006h";
constexpr std::string_view kMouseOff = "\x1b[?1006l\x1b[?1002l";
// Parks the cursor at the bottom, for terminals that have no alternate screen.
constexpr std::string_view kGiveBack =
    "\x1b[?2026l\x1b[m\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[999H\x1b[K\x1b[?25h\x1b[?1049l";

constexpr Micros kLastStretch = 300;              // before a deadline, slept with usleep
constexpr useconds_t kStepAside = 50;             // after a write
constexpr Micros kPatience = 250 * kMillisecond;  // with a silent terminal, on the way out
constexpr Size kLargest = {1000, 500};

// All that the signal handlers touch.
struct {
  volatile std::sig_atomic_t resized, suspend, resumed, ending;
  volatile std::sig_atomic_t raw, keys_pushed, mouse;
  int out;
  termios cooked;
  sigset_t usual_mask;
  stack_t usual_stack;
  std::array<char, 1 << 17> spare_stack;  // for the crash that a full stack causes
} device;

void note_signal(int number) {
  switch (number) {
    case SIGWINCH: device.resized = 1; break;
    case SIGTSTP: device.suspend = 1; break;
    case SIGCONT: device.resumed = 1; break;
    case SIGPIPE:
    case SIGXFSZ: break;  // the write that caused it fails, which says enough
    default: device.ending = number;
  }
}

void handle(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  sigaction(number, &action, nullptr);
}

// Tolerates a terminal that is not the controlling one, which has no foreground.
bool in_foreground() {
  const pid_t owner = tcgetpgrp(STDIN_FILENO);
  return owner < 0 || owner == getpgrp();
}

void restore_now() {
  const auto put = [](std::string_view s) { return write(device.out, s.data(), s.size()); };
  put("\x18");  // CAN: abandons a half-sent sequence
  if (device.keys_pushed != 0) put(kPopKeys);
  if (device.mouse != 0) put(kMouseOff);
  put(kGiveBack);
  tcflush(STDIN_FILENO, TCIFLUSH);
  tcsetattr(STDIN_FILENO, TCSANOW, &device.cooked);
}

void crash(int number) {
  if (device.raw != 0 && in_foreground()) restore_now();
  handle(number, SIG_DFL);
  raise(number);
}

// In the background the terminal is not ours to restore, and stopping is all that is asked.
void stop_for_terminal(int /*number*/) {
  const int cause = errno;
  if (in_foreground()) {
    device.suspend = 1;
  } else {
    raise(SIGSTOP);
  }
  errno = cause;
}

// Every signal has a handler unless it is named here as harmless, so that none is forgotten.
using Handler = void (*)(int);
Handler handler_for(int number) {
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
    case SIGSYS: return crash;
    case SIGTTIN:
    case SIGTTOU: return stop_for_terminal;
    default: return note_signal;
  }
}
#ifdef __FreeBSD__
constexpr int kSignals = SIGRTMAX + 1;  // its NSIG leaves the real-time ones out
#else
constexpr int kSignals = NSIG;
#endif

// The noted signals stay blocked except while we wait, so none slips in just before a sleep.
template <typename Wait>
void with_signals(Wait wait) {
  sigset_t blocked;
  sigprocmask(SIG_SETMASK, &device.usual_mask, &blocked);
  wait();
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

// O_NONBLOCK on fd 1 would spread to the shell, so writes go through a description of our own.
int open_output() {
  for (const char* name : {static_cast<const char*>(ttyname(STDOUT_FILENO)), "/dev/tty"}) {
    const int fd = name == nullptr ? -1 : open(name, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd >= 0) return fd;
  }
  return dup(STDOUT_FILENO);
}

bool take(volatile std::sig_atomic_t& flag) {
  const bool was_set = flag != 0;
  flag = 0;
  return was_set;
}

}  // namespace

Terminal::Terminal(bool ask, FlowControl flow) : ask_(ask), flow_(flow) {
  device.out = open_output();
  sigset_t noted;
  sigemptyset(&noted);
  for (int number = 1; number < kSignals; ++number) {
    if (handler_for(number) == note_signal) sigaddset(&noted, number);
  }
  sigprocmask(SIG_BLOCK, &noted, &device.usual_mask);
  stack_t spare{};
  spare.ss_sp = device.spare_stack.data();
  spare.ss_size = device.spare_stack.size();
  sigaltstack(&spare, &device.usual_stack);
  for (int number = 1; number < kSignals; ++number) {
    if (handler_for(number) != nullptr) handle(number, handler_for(number));
  }
  enter();
}

Terminal::~Terminal() {
  leave();
  close(device.out);
  sigprocmask(SIG_SETMASK, &device.usual_mask, nullptr);
  for (int number = 1; number < kSignals; ++number) {
    if (handler_for(number) != nullptr) handle(number, SIG_DFL);
  }
  sigaltstack(&device.usual_stack, nullptr);
  if (device.ending != 0) raise(device.ending);
}

Size Terminal::size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) {
    return {};
  }
  return {std::min<int>(window.ws_col, kLargest.columns),
          std::min<int>(window.ws_row, kLargest.rows)};
}

Terminal::Events Terminal::wait(Micros deadline, std::span<const Watch> others) {
  Events events;
  with_signals([] {});  // pselect lets none in while there is input, so a flood could shut them out
  const Micros left = deadline == kNever ? kNever : deadline - clock_now();
  const bool noted = device.resumed != 0 || device.ending != 0 || device.suspend != 0;
  if (poll(noted ? 0 : left == kNever ? kNever : left - kLastStretch, others)) {
    events.input = read_input();
  } else if (left > 0 && deadline != kNever) {
    const Micros rest = deadline - clock_now();
    if (rest > 0 && rest <= kLastStretch) usleep(static_cast<useconds_t>(rest));
  }
  events.resumed = take(device.resumed);
  if (events.resumed) {
    enter();  // after SIGSTOP, which cannot be caught, the shell may have reset anything
    events.input = {};
  }
  events.resized = take(device.resized) || events.resumed;
  events.suspend = take(device.suspend);
  events.ended = device.ending != 0 || hung_up_;
  return events;
}

void Terminal::send(std::string_view bytes) {
  if (bytes.empty()) return;
  const bool was_ready = ready();
  if (was_ready)
    bytes.remove_prefix(std::max<ssize_t>(write(device.out, bytes.data(), bytes.size()), 0));
  if (!bytes.empty()) {
    unsent_ += bytes;
    flush();
    if (was_ready) last_sent_ = clock_now();
  }
  // The system's worker that passes the bytes on, and then their reader, may both be waiting for
  // this very processor. Our next work can wait for them.
  sched_yield();
  usleep(kStepAside);
}

void Terminal::request_key_releases() {
  if (device.keys_pushed != 0) return;
  device.keys_pushed = 1;
  send(kPushKeys);
}

void Terminal::report_mouse(bool wanted) {
  if (wanted == (device.mouse != 0)) return;
  device.mouse = wanted ? 1 : 0;
  send(wanted ? kMouseOn : kMouseOff);
}

void Terminal::suspend() {
  leave();
  handle(SIGTSTP, SIG_DFL);
  kill(0, SIGTSTP);  // the whole job, as the terminal driver would
  with_signals([] {});
  handle(SIGTSTP, note_signal);
  device.resumed = 1;
}

void Terminal::enter() {
  // In the background the terminal is the shell's. This harmless call stops us until `fg`.
  with_signals([] {
    while (device.ending == 0 && !in_foreground() && tcdrain(STDIN_FILENO) != 0 && errno == EINTR)
      continue;
  });
  device.resumed = 0;
  if (device.ending != 0) return;
  if (!in_foreground() || (device.raw == 0 && tcgetattr(STDIN_FILENO, &device.cooked) != 0)) {
    hung_up_ = true;
    return;
  }
  termios raw = device.cooked;
  raw.c_iflag &= ~(BRKINT | ICRNL | INLCR | IGNCR | INPCK | ISTRIP);
  if (flow_ == FlowControl::Off) raw.c_iflag &= ~IXON;
  raw.c_oflag &= ~OPOST;
  raw.c_lflag &= ~(ECHO | ICANON | IEXTEN | ISIG);  // Ctrl-C is a key, as in the kitty protocol
  raw.c_cc[VMIN] = 0;                               // with VTIME, makes read() return at once
  raw.c_cc[VTIME] = 0;
  device.raw = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  entered_at_ = clock_now();
  send(kTakeOver);
  if (ask_) send(kAsk);
  if (device.mouse != 0) send(kMouseOn);
}

void Terminal::leave() {
  if (device.raw == 0 || !in_foreground()) return;
  // A key's release, or a reply to a query, may still be on its way and would reach the shell.
  // Replies come in order, so everything up to the reply to one last query is ours to discard.
  bool expecting =
      device.keys_pushed != 0 || device.mouse != 0 || (ask_ && clock_now() - entered_at_ < kSecond);
  if (device.keys_pushed != 0) send(kPopKeys);
  if (device.mouse != 0) send(kMouseOff);
  send(kGiveBack);
  if (expecting) send("\x1b[c");
  const Micros limit = clock_now() + (device.keys_pushed != 0 ? 4 : 1) * kPatience;
  std::string tail;
  while ((expecting || !ready()) && !hung_up_ && clock_now() < limit) {
    if (!poll(limit - clock_now())) continue;
    tail += read_input();
    for (std::size_t at = 0; (at = tail.find("\x1b[?", at)) != std::string::npos; at += 3) {
      const std::size_t end = tail.find_first_not_of("0123456789;", at + 3);
      if (end != std::string::npos && tail[end] == 'c') expecting = false;
    }
    tail.erase(0, tail.size() - std::min<std::size_t>(tail.size(), 100));
  }
  if (ready()) {
    tcflush(STDIN_FILENO, TCIFLUSH);
    tcsetattr(STDIN_FILENO, TCSANOW, &device.cooked);
  } else {  // it has stopped reading: throw the backlog away to make room
    tcflush(device.out, TCOFLUSH);
    unsent_.clear();
    restore_now();
  }
  device.raw = 0;
  device.keys_pushed = 0;
  device.mouse = 0;
}

void Terminal::flush() {
  const ssize_t count = write(device.out, unsent_.data(), unsent_.size());
  if (count > 0) {
    unsent_.erase(0, count);
    if (!ready()) last_sent_ = clock_now();
  } else if (errno != EAGAIN && errno != EINTR) {
    hung_up_ = true;
    unsent_.clear();
  }
}

// Says whether there is input, and meanwhile sends what it can.
bool Terminal::poll(Micros timeout, std::span<const Watch> others) {
  fd_set readable;
  fd_set writable;
  FD_ZERO(&readable);
  FD_ZERO(&writable);
  FD_SET(STDIN_FILENO, &readable);
  if (!ready()) FD_SET(device.out, &writable);
  int highest = device.out;
  for (const Watch& other : others) {
    FD_SET(other.descriptor, other.readiness == Watch::For::Reading ? &readable : &writable);
    highest = std::max(highest, other.descriptor);
  }
  timespec span{};
  if (timeout > 0 && timeout != kNever) {
    span.tv_sec = static_cast<time_t>(timeout / kSecond);
    span.tv_nsec = static_cast<long>(timeout % kSecond * 1000);
  }
  const int count = pselect(highest + 1, &readable, &writable, nullptr,
                            timeout == kNever && !hung_up_ ? nullptr : &span, &device.usual_mask);
  if (count < 0 && errno != EINTR) hung_up_ = true;
  if (count <= 0) return false;
  if (FD_ISSET(device.out, &writable)) flush();
  return FD_ISSET(STDIN_FILENO, &readable);
}

// Readable with nothing to read is how a hang-up looks, when its signal never comes.
std::string_view Terminal::read_input() {
  const ssize_t count = read(STDIN_FILENO, input_.data(), input_.size());
  if (count > 0) return {input_.data(), static_cast<std::size_t>(count)};
  termios probe{};
  if (count < 0 ? errno != EINTR && errno != EAGAIN : tcgetattr(STDIN_FILENO, &probe) != 0) {
    hung_up_ = true;
  }
  return {};
}

}  // namespace blocks
