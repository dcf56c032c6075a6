// Parses escape sequences: the traditional xterm, rxvt and Linux console keys, the kitty keyboard
// protocol, mouse reports, bracketed paste, and the terminal's replies to queries.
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

constexpr std::size_t kMaxBodyLength = 64;

// These are the modifier bits of a CSI key. Super, Hyper and Meta are treated as Alt.
constexpr int kShiftBit = 1;
constexpr int kCtrlBit = 4;
constexpr int kAltBits = 2 | 8 | 16 | 32;

// Returns one number from the body of a CSI sequence, or 0 if it is absent. Fields are separated by
// ';', and the parts of a field by ':'.
int parameter(std::string_view body, int field, int part = 0) {
  for (int i = 0; i < field; ++i) take_until(body, ';');
  body = take_until(body, ';');
  for (int i = 0; i < part; ++i) take_until(body, ':');
  int number = 0;
  std::from_chars(body.data(), body.data() + body.size(), number);
  return number;
}

// Returns how many more bytes a UTF-8 character has, or 0 if this byte cannot start a longer one.
int utf8_continuation_bytes(unsigned char first_byte) {
  if (first_byte >= 0xF0) return 3;
  if (first_byte >= 0xE0) return 2;
  return first_byte >= 0xC2 ? 1 : 0;
}

// Returns true for a code point that can be typed as text. The kitty protocol numbers its function
// keys in the private use area.
bool is_character(int c) {
  const bool control = c < ' ' || (c >= 0x7F && c < 0xA0);
  const bool surrogate_or_private_use = c >= 0xD800 && c < 0xF900;
  return !control && !surrogate_or_private_use && c <= 0x10FFFF;
}

bool is_named_control_key(KeyCode code) {
  return code == kEnter || code == kTab || code == kEscape || code == kBackspace;
}

// Returns the key for a character that arrived outside any escape sequence.
Key plain_key(char32_t c) {
  if (c == '\n') return {kEnter};
  if (c == '\b') return {kBackspace};
  if (is_named_control_key(c)) return {c};
  // Ctrl-A is sent as 1, Ctrl-B as 2, and so on.
  if (c < ' ') return {.code = key_code_for(c + '@'), .ctrl = true};
  return {.code = key_code_for(c), .text = c};
}

// Returns the key that the final byte of a CSI or SS3 sequence stands for, or 0. rxvt sends
// lowercase letters for the arrows with Shift or Ctrl.
KeyCode final_byte_key(char final_byte) {
  constexpr std::array<KeyCode, 4> kArrows = {kUp, kDown, kRight, kLeft};
  if (final_byte >= 'A' && final_byte <= 'D') return kArrows[final_byte - 'A'];
  if (final_byte >= 'a' && final_byte <= 'd') return kArrows[final_byte - 'a'];
  if (final_byte >= 'P' && final_byte <= 'S') return kF1 + (final_byte - 'P');
  if (final_byte == 'H') return kHome;
  if (final_byte == 'F') return kEnd;
  return 0;
}

// In its application mode the keypad sends 'p' to 'y' for the digits, and 'M' for Enter.
Key ss3_key(char final_byte) {
  if (final_byte >= 'p' && final_byte <= 'y') return plain_key(final_byte - 'p' + '0');
  if (final_byte == 'M') return {kEnter};
  return {final_byte_key(final_byte)};
}

// Returns the key for "CSI number ~", or 0.
KeyCode tilde_key(int number) {
  constexpr std::array<KeyCode, 9> kCodes = {0,       kHome,     kInsert, kDelete, kEnd,
                                             kPageUp, kPageDown, kHome,   kEnd};
  constexpr std::array<int, 12> kFunctionKeys = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
  for (KeyCode code = kF1; code <= kF12; ++code) {
    if (kFunctionKeys[code - kF1] == number) return code;
  }
  return number < std::ssize(kCodes) ? kCodes[number] : 0;
}

// Returns the key for a kitty key number that is not a character, or 0.
KeyCode kitty_function_key(int number) {
  constexpr int kKittyKeypadZero = 57399;
  constexpr std::array<KeyCode, 28> kKeypadKeys = {
      '0', '1',   '2',     '3',       '4',   '5',    '6',     '7',    '8',   '9',
      '.', '/',   '*',     '-',       '+',   kEnter, '=',     ',',    kLeft, kRight,
      kUp, kDown, kPageUp, kPageDown, kHome, kEnd,   kInsert, kDelete};
  if (number >= kKittyKeypadZero && number - kKittyKeypadZero < std::ssize(kKeypadKeys))
    return kKeypadKeys[number - kKittyKeypadZero];

  switch (number) {
    case 57441: return kLeftShift;
    case 57442: return kLeftCtrl;
    case 57443: return kLeftAlt;
    case 57447: return kRightShift;
    case 57448: return kRightCtrl;
    case 57449: return kRightAlt;
    default: return is_named_control_key(number) ? number : 0;
  }
}

// Parses "CSI key:shifted_key:us_key ; modifiers:event_type ; text u", where us_key is the key in
// the same position on a US keyboard.
Key kitty_key(std::string_view body) {
  constexpr int kEndOfLatinLetters = 0x250;
  const int modifiers = std::max(parameter(body, 1) - 1, 0);
  const int number = parameter(body, 0);
  const int shifted = (modifiers & kShiftBit) != 0 ? parameter(body, 0, 1) : 0;
  const int us_key = parameter(body, 0, 2);

  Key key;
  if (!is_character(number)) {
    key.code = kitty_function_key(number);
  } else if (number >= kEndOfLatinLetters && is_character(us_key)) {
    key.code = key_code_for(us_key);
  } else {
    key.code = key_code_for(number);
  }
  if (is_character(us_key) && key_code_for(us_key) != key.code)
    key.us_layout_code = key_code_for(us_key);
  for (const int text : {parameter(body, 2), shifted, number}) {
    if (key.text == 0 && is_character(text)) key.text = text;
  }
  key.ctrl = (modifiers & kCtrlBit) != 0 && !is_modifier(key.code);
  key.alt = (modifiers & kAltBits) != 0 && !is_modifier(key.code);
  key.shift = (modifiers & kShiftBit) != 0 && key.code == kTab;
  return key;
}

// Returns the key that a CSI sequence stands for, or nothing if it is not a known key.
std::optional<Key> csi_key(std::string_view body, char final_byte) {
  constexpr int kRepeatEvent = 2;
  constexpr int kReleaseEvent = 3;
  const bool only_numbers = body.find_first_not_of("0123456789;:") == std::string_view::npos;
  if (!only_numbers || body.size() > kMaxBodyLength) return std::nullopt;
  // A report of the cursor's position ends in 'R', as F3 does, but it starts with a row number.
  if (final_byte == 'R' && parameter(body, 0) > 1) return std::nullopt;

  Key key;
  if (final_byte == 'Z') {
    key = {.code = kTab, .shift = true};
  } else if (final_byte == 'u') {
    key = kitty_key(body);
  } else if (final_byte == '~') {
    key.code = tilde_key(parameter(body, 0));
  } else if (final_byte < 'a' || body.empty()) {
    key.code = final_byte_key(final_byte);
  }
  if (key.code == 0 && key.text == 0) return std::nullopt;

  const int event_type = parameter(body, 1, 1);
  if (event_type == kRepeatEvent) key.type = KeyEventType::Repeat;
  if (event_type == kReleaseEvent) key.type = KeyEventType::Release;
  return key;
}

// Parses "CSI < button ; column ; row M". Returns nothing for the middle button and the wheel.
std::optional<MouseEvent> parse_mouse(std::string_view body) {
  constexpr int kLeftButton = 0;
  constexpr int kRightButton = 2;
  constexpr int kModifierBits = 4 | 8 | 16;
  constexpr int kDragBit = 32;
  const int bits = parameter(body, 0);
  const int button = bits & ~(kModifierBits | kDragBit);
  if (button != kLeftButton && button != kRightButton) return std::nullopt;

  const auto coordinate = [&](int field) {
    return std::clamp(parameter(body, field), 1, 10'000) - 1;
  };
  return MouseEvent{.x = coordinate(1),
                    .y = coordinate(2),
                    .right_button = button == kRightButton,
                    .dragged = (bits & kDragBit) != 0};
}

// Parses the reply to a query for the background colour, "]11;rgb:rrrr/gggg/bbbb", into 0xRRGGBB.
// Each channel has one to four hex digits.
std::optional<int> parse_background(std::string_view reply) {
  if (!reply.starts_with("]11;rgb")) return std::nullopt;
  take_until(reply, ':');
  int color = 0;
  for (int channel = 0; channel < 3; ++channel) {
    const std::string_view digits = take_until(reply, '/').substr(0, 2);
    unsigned value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    if (digits.size() == 1) value *= 0x11;
    color = color << 8 | static_cast<int>(value);
  }
  return color;
}

}  // namespace

void Decoder::feed(std::string_view bytes, Micros now, std::vector<InputEvent>& events) {
  apply_timeouts(now, events);
  if (!bytes.empty()) last_byte_time_ = now;
  for (const char byte : bytes) handle_byte(byte, events);
}

void Decoder::apply_timeouts(Micros now, std::vector<InputEvent>& events) {
  const Micros idle_time = now - last_byte_time_;
  if (idle_time < kEscapeTimeout) return;
  if (state_ == State::Escape) {
    events.push_back({.key = {kEscape}});
    state_ = State::EscapeTimedOut;
  }
  // urxvt ends a reply with a bare Esc.
  if (state_ == State::StringEscape) finish_string(events);
  // Alt+] and a few similar keys look like the start of a control string. That string never ends,
  // so it is abandoned early, or it would swallow the keys that follow.
  const bool was_alt_key = state_ == State::String && body_.size() == 1;
  if (was_alt_key || idle_time >= kSequenceTimeout) state_ = State::Ground;
}

void Decoder::begin(State state, int bytes_left) {
  state_ = state;
  bytes_left_ = bytes_left;
  paste_end_matched_ = 0;
  body_.clear();
}

void Decoder::handle_byte(char byte, std::vector<InputEvent>& events) {
  switch (state_) {
    case State::Ground: handle_ground(byte, events); break;
    case State::Escape:
    case State::EscapeTimedOut: handle_escape(byte, events); break;
    case State::Csi:
    case State::Ss3:
    case State::ConsoleFunctionKey: handle_sequence(byte, events); break;
    case State::String:
    case State::StringEscape: handle_string(byte, events); break;
    case State::Utf8: handle_utf8(byte, events); break;
    case State::Paste: handle_paste(byte, events); break;
    case State::Skip:
      --bytes_left_;
      if (bytes_left_ == 0) state_ = State::Ground;
      break;
  }
}

// The other handlers call this too, for a byte that breaks off the sequence in progress.
void Decoder::handle_ground(char byte, std::vector<InputEvent>& events) {
  const auto value = static_cast<unsigned char>(byte);
  const int continuation_bytes = utf8_continuation_bytes(value);
  begin(State::Ground);
  if (value == kEscape) {
    state_ = State::Escape;
  } else if (continuation_bytes > 0) {
    begin(State::Utf8, continuation_bytes);
    body_ = byte;
  } else if (value < 0x80) {
    events.push_back({.key = plain_key(value)});
  }
}

void Decoder::handle_escape(char byte, std::vector<InputEvent>& events) {
  const auto value = static_cast<unsigned char>(byte);
  const bool timed_out = state_ == State::EscapeTimedOut;
  // "Esc ]" starts an OSC string. The four rarer kinds of string start with characters that a
  // player may well type after pressing Esc, so they count only before the timeout.
  const bool starts_rare_string = std::string_view("P_^X").find(byte) != std::string_view::npos;
  if (byte == '[') {
    begin(State::Csi);
  } else if (byte == 'O') {
    begin(State::Ss3);
  } else if (byte == ']' || (starts_rare_string && !timed_out)) {
    begin(State::String);
    body_ = byte;
  } else if (timed_out) {
    handle_ground(byte, events);
  } else if (value < ' ') {
    events.push_back({.key = {kEscape}});
    handle_ground(byte, events);
  } else {
    // Esc followed by a character is that key with Alt, which is ignored.
    const int continuation_bytes = utf8_continuation_bytes(value);
    begin(continuation_bytes > 0 ? State::Skip : State::Ground, continuation_bytes);
  }
}

void Decoder::handle_sequence(char byte, std::vector<InputEvent>& events) {
  const auto value = static_cast<unsigned char>(byte);
  // rxvt ends some keys with '$', which is not a final byte in the standard.
  const bool is_final_byte = value >= '@' || (byte == '$' && !body_.starts_with('?'));
  if (value < ' ' || value > '~') {
    handle_ground(byte, events);
  } else if (!is_final_byte) {
    if (body_.size() <= kMaxBodyLength) body_ += byte;
  } else if (state_ == State::Csi) {
    finish_csi(byte, events);
  } else if (state_ == State::ConsoleFunctionKey) {
    state_ = State::Ground;
    if (byte >= 'A' && byte <= 'E') events.push_back({.key = {kF1 + (byte - 'A')}});
  } else {
    state_ = State::Ground;
    const Key key = ss3_key(byte);
    if (key.code != 0) events.push_back({.key = key});
  }
}

void Decoder::finish_csi(char final_byte, std::vector<InputEvent>& events) {
  state_ = State::Ground;
  const std::string_view body = body_;
  if (body.empty() && final_byte == 'O') {
    events.push_back({.kind = InputEvent::Kind::FocusLost});
  } else if (body.starts_with('?') && final_byte == 'u') {
    events.push_back(
        {.kind = InputEvent::Kind::KeyboardFlags, .value = parameter(body.substr(1), 0)});
  } else if (body.starts_with('<') && final_byte == 'M') {
    if (const std::optional<MouseEvent> mouse = parse_mouse(body.substr(1)))
      events.push_back({.kind = InputEvent::Kind::Mouse, .mouse = *mouse});
  } else if (body.empty() && final_byte == 'M') {
    // An X10 mouse report has three more bytes.
    begin(State::Skip, 3);
  } else if (body.empty() && final_byte == '[') {
    begin(State::ConsoleFunctionKey);
  } else if (body == "200" && final_byte == '~') {
    begin(State::Paste);
  } else if (const std::optional<Key> key = csi_key(body, final_byte)) {
    events.push_back({.key = *key});
  }
}

void Decoder::handle_string(char byte, std::vector<InputEvent>& events) {
  constexpr char kCtrlC = '\x03';
  const bool after_escape = state_ == State::StringEscape;
  const char terminator = after_escape ? '\\' : '\a';
  if (byte == terminator) {
    finish_string(events);
  } else if (after_escape) {
    state_ = State::Escape;
    handle_escape(byte, events);
  } else if (byte == kEscape) {
    state_ = State::StringEscape;
  } else if (byte == kCtrlC) {
    // Ctrl-C must work even if the string never ends.
    handle_ground(byte, events);
  } else if (body_.size() < kMaxBodyLength) {
    body_ += byte;
  }
}

void Decoder::finish_string(std::vector<InputEvent>& events) {
  if (const std::optional<int> color = parse_background(body_))
    events.push_back({.kind = InputEvent::Kind::Background, .value = *color});
  state_ = State::Ground;
}

void Decoder::handle_utf8(char byte, std::vector<InputEvent>& events) {
  const bool is_continuation_byte = (byte & 0xC0) == 0x80;
  if (!is_continuation_byte) {
    handle_ground(byte, events);
    return;
  }
  body_ += byte;
  --bytes_left_;
  if (bytes_left_ > 0) return;

  state_ = State::Ground;
  std::string_view bytes = body_;
  const char32_t c = take_char(bytes);
  if (c != kBadChar && is_character(static_cast<int>(c))) events.push_back({.key = plain_key(c)});
}

void Decoder::handle_paste(char byte, std::vector<InputEvent>& events) {
  constexpr std::string_view kPasteEnd = "\x1b[201~";
  if (byte != kPasteEnd[paste_end_matched_]) paste_end_matched_ = 0;
  if (byte == kPasteEnd[paste_end_matched_]) ++paste_end_matched_;
  if (body_.size() <= kMaxPasteBytes + kPasteEnd.size()) body_ += byte;
  if (paste_end_matched_ < kPasteEnd.size()) return;

  body_.resize(body_.size() - kPasteEnd.size());
  events.push_back({.kind = InputEvent::Kind::Paste, .text = std::move(body_)});
  begin(State::Ground);
}

}  // namespace blocks
