// Turns a terminal's bytes into reports. A sequence may be split anywhere between reads; what is
// not understood is skipped whole, and never read as letters.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

// Something that the terminal has said: most often, a key.
struct InputEvent {
  enum class Kind { Key, FocusLost, KeyboardFlags, Background, Paste, Mouse };
  Kind kind = Kind::Key;
  Key key{};
  int value = 0;  // the kitty flags in force, or the background as 0xRRGGBB
  Mouse mouse{};
  std::string text{};  // that was pasted; a byte over kLongestPaste if there was more
  bool operator==(const InputEvent&) const = default;
};

class Decoder {
 public:
  // A lone Esc differs from the start of a sequence only in that nothing follows it this soon.
  static constexpr Micros kEscapeWait = 100 * kMillisecond;
  // Bytes that can go on with a broken-off sequence are taken for its tail for this long.
  static constexpr Micros kTailWait = 2 * kSecond;

  static constexpr std::size_t kMaxPasteBytes = 1 << 20;

  // Call with no bytes when deadline() comes.
  void feed(std::string_view bytes, Micros now, std::vector<InputEvent>& out);
  Micros deadline() const { return state_ == State::Escape ? last_byte_ + kEscapeWait : kNever; }

 private:
  enum class State {
    Ground,
    Escape,
    AfterEscape,  // it was given out as the Esc key, but may yet prove to have a tail
    Csi,
    Ss3,
    String,
    StringEscape,
    Skip,  // a fixed number of bytes
    Utf8,
    Paste,
  };
  void expire(Micros now, std::vector<InputEvent>& out);
  void take(char byte, std::vector<InputEvent>& out);
  void take_ground(char byte, std::vector<InputEvent>& out);
  void take_escaped(char byte, std::vector<InputEvent>& out);
  void take_sequence(char byte, std::vector<InputEvent>& out);
  void take_string(char byte, std::vector<InputEvent>& out);
  void take_utf8(char byte, std::vector<InputEvent>& out);
  void take_pasted(char byte, std::vector<InputEvent>& out);
  void finish_csi(char last, std::vector<InputEvent>& out);
  void finish_string(std::vector<InputEvent>& out);
  void begin(State state, int count = 0);

  State state_ = State::Ground;
  std::string body_;  // of the sequence so far
  int count_ = 0;     // bytes still to come, or matched of a paste's end
  Micros last_byte_ = 0;
};

}  // namespace blocks
