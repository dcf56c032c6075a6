// Decodes the bytes that a terminal sends into key presses and other input events.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/key.hpp"
#include "term.hpp"

namespace blocks {

// An InputEvent is one message from the terminal. Its kind says which other member is filled in.
struct InputEvent {
  enum class Kind { Key, FocusLost, KeyboardFlags, Background, Paste, Mouse };
  Kind kind = Kind::Key;
  Key key{};
  // This holds the active flags of the kitty keyboard protocol, or the background as 0xRRGGBB.
  int value = 0;
  MouseEvent mouse{};
  // This holds the pasted text. A paste that is too long is cut to kMaxPasteBytes + 1 bytes.
  std::string text{};
  bool operator==(const InputEvent&) const = default;
};

// The Decoder is a state machine, so an escape sequence may be split anywhere between two reads.
// An unknown sequence is skipped as a whole, and is never mistaken for typed letters.
class Decoder {
 public:
  // An Esc byte is taken to be the Esc key if no other byte follows it within this time.
  static constexpr Micros kEscapeTimeout = 100 * kMillisecond;
  // An unfinished sequence is abandoned after this time.
  static constexpr Micros kSequenceTimeout = 2 * kSecond;

  static constexpr std::size_t kMaxPasteBytes = 1 << 20;

  // Appends the events that `bytes` complete to `events`.
  void feed(std::string_view bytes, Micros now, std::vector<InputEvent>& events);

  // Returns the time at which to call feed(), even with no bytes, so that it can report a lone Esc.
  Micros deadline() const {
    return state_ == State::Escape ? last_byte_time_ + kEscapeTimeout : kNever;
  }

 private:
  enum class State {
    // No sequence is in progress.
    Ground,
    // An Esc byte has been read.
    Escape,
    // The Esc timed out and was reported as a key, but the rest of a sequence may still arrive.
    EscapeTimedOut,
    // The sequence began with "Esc [".
    Csi,
    // The sequence began with "Esc O".
    Ss3,
    // The sequence began with "Esc [ [", as F1 to F5 do on the Linux console.
    ConsoleFunctionKey,
    // A control string, such as an OSC reply, is being read. It ends with BEL or "Esc \".
    String,
    // An Esc byte has been read inside a control string.
    StringEscape,
    // The next bytes_left_ bytes are ignored.
    Skip,
    // A UTF-8 character needs bytes_left_ more bytes.
    Utf8,
    // A bracketed paste is being read.
    Paste,
  };

  void apply_timeouts(Micros now, std::vector<InputEvent>& events);
  void begin(State state, int bytes_left = 0);
  void handle_byte(char byte, std::vector<InputEvent>& events);
  void handle_ground(char byte, std::vector<InputEvent>& events);
  void handle_escape(char byte, std::vector<InputEvent>& events);
  void handle_sequence(char byte, std::vector<InputEvent>& events);
  void handle_string(char byte, std::vector<InputEvent>& events);
  void handle_utf8(char byte, std::vector<InputEvent>& events);
  void handle_paste(char byte, std::vector<InputEvent>& events);
  void finish_csi(char final_byte, std::vector<InputEvent>& events);
  void finish_string(std::vector<InputEvent>& events);

  State state_ = State::Ground;
  // This collects the bytes of the sequence, character or paste that is being read.
  std::string body_;
  int bytes_left_ = 0;
  // This counts how many bytes of the sequence that ends a paste have just been read.
  std::size_t paste_end_matched_ = 0;
  Micros last_byte_time_ = 0;
};

}  // namespace blocks
