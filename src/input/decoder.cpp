#include "input/decoder.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "base/text.hpp"

namespace blocks {
namespace {

using namespace keys;

constexpr std::size_t kLongestBody = 64;
constexpr int kShift = 1;
constexpr int kCtrl = 4;
constexpr int kAlt = 2 | 8 | 16 | 32;
constexpr std::array<KeyCode, 4> kArrows = {kUp, kDown, kRight, kLeft};  // sent as A to D

// The number in `a:b;c:d` at a field and a part, or 0.
int parameter(std::string_view body, int field, int part = 0) {
  for (int i = 0; i < field; ++i) take_until(body, ';');
  body = take_until(body, ';');
  for (int i = 0; i < part; ++i) take_until(body, ':');
  int number = 0;
  std::from_chars(body.data(), body.data() + body.size(), number);
  return number;
}

bool is_character(int c) {
  const bool special = (c >= 0xD800 && c < 0xF900) || c > 0x10FFFF;  // kitty's own are in there
  return c >= ' ' && !special && (c < 0x7F || c >= 0xA0);
}

Key plain_key(char32_t c) {
  if (c == '\n') return {kEnter};
  if (c == '\b') return {kBackspace};
  if (c == kEnter || c == kTab || c == kEscape || c == kBackspace) return {c};
  if (c < ' ') return {code_for(c + '@'), 0, true};
  return {code_for(c), c};
}

// The last byte of CSI and SS3 keys. Small letters are rxvt's arrows with Shift or Ctrl.
KeyCode letter_key(char last) {
  if (last >= 'A' && last <= 'D') return kArrows[last - 'A'];
  if (last >= 'a' && last <= 'd') return kArrows[last - 'a'];
  return last == 'H' ? KeyCode{kHome} : last == 'F' ? KeyCode{kEnd} : 0;
}

KeyCode tilde_key(int number) {
  constexpr std::array<KeyCode, 9> kCodes = {0,       kHome,     kInsert, kDelete, kEnd,
                                             kPageUp, kPageDown, kHome,   kEnd};
  return number < std::ssize(kCodes) ? kCodes[number] : 0;
}

KeyCode kitty_function_key(int number) {
  constexpr int kKeypad = 57399;
  constexpr std::array<KeyCode, 28> kOnKeypad = {
      '0', '1',   '2',     '3',       '4',   '5',    '6',     '7',    '8',   '9',
      '.', '/',   '*',     '-',       '+',   kEnter, '=',     ',',    kLeft, kRight,
      kUp, kDown, kPageUp, kPageDown, kHome, kEnd,   kInsert, kDelete};
  if (number >= kKeypad && number - kKeypad < std::ssize(kOnKeypad))
    return kOnKeypad[number - kKeypad];
  if (number >= 57441 && number <= 57443) return kLeftShift + (number - 57441);
  if (number >= 57447 && number <= 57449) return kRightShift + (number - 57447);
  const auto code = static_cast<KeyCode>(number);
  return code == kEnter || code == kTab || code == kEscape || code == kBackspace ? code : 0;
}

// CSI key:shifted:base ; modifiers:motion ; text u
Key kitty_key(std::string_view body, int modifiers) {
  const int key = parameter(body, 0);
  const int shifted = (modifiers & kShift) != 0 ? parameter(body, 0, 1) : 0;
  const int base = parameter(body, 0, 2);
  const bool latin = key < 0x250;
  Key result;
  result.code = is_character(key) ? code_for(!latin && is_character(base) ? base : key)
                                  : kitty_function_key(key);
  if (is_character(base) && code_for(base) != result.code) result.base = code_for(base);
  for (const int text : {parameter(body, 2), shifted, key}) {
    if (result.text == 0 && is_character(text)) result.text = text;
  }
  return result;
}

// CSI < button ; column ; row M. Shift, Alt and Ctrl add 4, 8 and 16, and a wheel counts from 64.
void report_mouse(std::string_view body, std::vector<InputEvent>& out) {
  constexpr int kMoved = 32;
  const int button = parameter(body, 0) & ~(4 | 8 | 16);
  const int which = button & ~kMoved;
  const auto cell = [&](int field) { return std::clamp(parameter(body, field), 1, 10'000) - 1; };
  if (which != 0 && which != 2) return;
  out.push_back(
      {.kind = InputEvent::Kind::Mouse,
       .mouse = {.x = cell(1), .y = cell(2), .right = which == 2, .dragged = button != which}});
}

// 11;rgb:rrrr/gggg/bbbb, with one to four digits each.
std::optional<int> background_in(std::string_view reply) {
  if (!reply.starts_with("]11;rgb")) return std::nullopt;
  take_until(reply, ':');
  int color = 0;
  for (int channel = 0; channel < 3; ++channel) {
    const std::string_view digits = take_until(reply, '/').substr(0, 2);
    unsigned value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    color = color << 8 | static_cast<int>(digits.size() == 1 ? value * 17 : value);
  }
  return color;
}

}  // namespace

void Decoder::feed(std::string_view bytes, Micros now, std::vector<InputEvent>& out) {
  expire(now, out);
  if (!bytes.empty()) last_byte_ = now;
  // An arrow by itself is most of what a game reads, and is spared the long way.
  if (state_ == State::Ground && bytes.size() == 3 && bytes[0] == kEscape && bytes[1] == '[' &&
      bytes[2] >= 'A' && bytes[2] <= 'D') {
    out.emplace_back().key.code = kArrows[bytes[2] - 'A'];
    return;
  }
  for (const char byte : bytes) take(byte, out);
}

void Decoder::expire(Micros now, std::vector<InputEvent>& out) {
  const Micros silence = now - last_byte_;
  if (silence < kEscapeWait) return;
  if (state_ == State::Escape) {
    out.push_back({.key = {kEscape}});
    state_ = State::AfterEscape;
  }
  if (state_ == State::StringEscape) finish_string(out);  // urxvt ends a reply with a bare Esc
  // Alt+] and the like open a string that never ends, and the keys after it must not be lost.
  const bool alt_key = state_ == State::String && body_.size() == 1;
  if (alt_key || silence >= kTailWait) state_ = State::Ground;
}

void Decoder::begin(State state, int count) {
  state_ = state;
  count_ = count;
  body_.clear();
}

void Decoder::take(char byte, std::vector<InputEvent>& out) {
  switch (state_) {
    case State::Ground: take_ground(byte, out); break;
    case State::Escape:
    case State::AfterEscape: take_escaped(byte, out); break;
    case State::Csi:
    case State::Ss3: take_sequence(byte, out); break;
    case State::String:
    case State::StringEscape: take_string(byte, out); break;
    case State::Utf8: take_utf8(byte, out); break;
    case State::Paste: take_pasted(byte, out); break;
    case State::Skip:
      if (--count_ == 0) state_ = State::Ground;
      break;
  }
}

void Decoder::take_ground(char byte, std::vector<InputEvent>& out) {
  const auto value = static_cast<unsigned char>(byte);
  begin(State::Ground);
  if (value == kEscape) {
    state_ = State::Escape;
  } else if (value >= 0xC2) {
    begin(State::Utf8, value >= 0xF0 ? 3 : value >= 0xE0 ? 2 : 1);
    body_ = byte;
  } else if (value < 0x80) {
    out.push_back({.key = plain_key(value)});
  }
}

void Decoder::take_escaped(char byte, std::vector<InputEvent>& out) {
  const bool late = state_ == State::AfterEscape;
  if (byte == '[' || byte == 'O') {
    begin(byte == '[' ? State::Csi : State::Ss3);
  } else if (byte == ']' ||
             (!late && std::string_view("P_^X").find(byte) != std::string_view::npos)) {
    begin(State::String);
    body_ = byte;
  } else if (late || static_cast<unsigned char>(byte) < ' ') {
    if (!late) out.push_back({.key = {kEscape}});
    take_ground(byte, out);
  } else {  // Alt with a key, which is not that key
    const auto value = static_cast<unsigned char>(byte);
    begin(value >= 0xC2 ? State::Skip : State::Ground, value >= 0xF0 ? 3 : value >= 0xE0 ? 2 : 1);
  }
}

void Decoder::take_sequence(char byte, std::vector<InputEvent>& out) {
  const auto value = static_cast<unsigned char>(byte);
  const bool rxvt_end = byte == '$' && !body_.starts_with('?');
  if (value < ' ' || value > '~') {
    take_ground(byte, out);
  } else if (value < '@' && !rxvt_end) {
    if (body_.size() <= kLongestBody) body_ += byte;
  } else if (state_ == State::Csi) {
    finish_csi(byte, out);
  } else {
    state_ = State::Ground;
    const bool digit = byte >= 'p' && byte <= 'y';  // the keypad in its application mode
    const Key key =
        digit ? plain_key(byte - 'p' + '0') : Key{byte == 'M' ? kEnter : letter_key(byte)};
    if (key.code != 0) out.push_back({.key = key});
  }
}

void Decoder::finish_csi(char last, std::vector<InputEvent>& out) {
  state_ = State::Ground;
  const std::string_view body = body_;
  if (body.empty() && last == 'O') out.push_back({InputEvent::Kind::FocusLost});
  if (body.starts_with('?') && last == 'u') {
    out.push_back({InputEvent::Kind::KeyboardFlags, {}, parameter(body.substr(1), 0)});
  }
  if (body.starts_with('<') && last == 'M') report_mouse(body.substr(1), out);
  if (body.empty() && last == 'M') return begin(State::Skip, 3);  // an X10 mouse report
  if (body.empty() && last == '[') return begin(State::Skip, 1);  // F1 to F5 on the Linux console
  if (body == "200" && last == '~') return begin(State::Paste);
  if (body.size() > kLongestBody ||
      body.find_first_not_of("0123456789;:") != std::string_view::npos) {
    return;
  }

  const int modifiers = std::max(parameter(body, 1) - 1, 0);
  Key key;
  if (last == 'u') {
    key = kitty_key(body, modifiers);
    key.ctrl = (modifiers & kCtrl) != 0 && !is_modifier(key.code);
    key.alt = (modifiers & kAlt) != 0 && !is_modifier(key.code);
  } else if (last == '~') {
    key.code = tilde_key(parameter(body, 0));
  } else if (last < 'a' || body.empty()) {
    key.code = letter_key(last);
  }
  const int motion = parameter(body, 1, 1);
  key.motion = motion == 3 ? Motion::Release : motion == 2 ? Motion::Repeat : Motion::Press;
  if (key.code != 0 || key.text != 0) out.push_back({.key = key});
}

void Decoder::take_string(char byte, std::vector<InputEvent>& out) {
  const bool escaped = state_ == State::StringEscape;
  if (escaped ? byte == '\\' : byte == '\a') {
    finish_string(out);
  } else if (escaped) {
    state_ = State::Escape;
    take_escaped(byte, out);
  } else if (byte == kEscape) {
    state_ = State::StringEscape;
  } else if (byte == '\x03') {  // there is always a way out
    take_ground(byte, out);
  } else if (body_.size() < kLongestBody) {
    body_ += byte;
  }
}

void Decoder::finish_string(std::vector<InputEvent>& out) {
  if (const auto value = background_in(body_))
    out.push_back({InputEvent::Kind::Background, {}, *value});
  state_ = State::Ground;
}

void Decoder::take_utf8(char byte, std::vector<InputEvent>& out) {
  if ((byte & 0xC0) != 0x80) return take_ground(byte, out);
  body_ += byte;
  if (--count_ > 0) return;
  state_ = State::Ground;
  std::string_view bytes = body_;
  const char32_t c = take_char(bytes);
  if (c != kBadChar && is_character(static_cast<int>(c))) out.push_back({.key = plain_key(c)});
}

void Decoder::take_pasted(char byte, std::vector<InputEvent>& out) {
  constexpr std::string_view kOver = "\x1b[201~";
  count_ = byte == kOver[count_] ? count_ + 1 : byte == kOver[0] ? 1 : 0;
  if (body_.size() <= kMaxPasteBytes + kOver.size()) body_ += byte;
  if (count_ < std::ssize(kOver)) return;
  body_.resize(body_.size() - kOver.size());
  out.push_back({.kind = InputEvent::Kind::Paste, .text = std::exchange(body_, "")});
  state_ = State::Ground;
}

}  // namespace blocks
