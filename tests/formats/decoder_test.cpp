// Tests for decoding terminal bytes into input events.
#include <doctest/doctest.h>

#include "base/text.hpp"
#include "input/decoder.hpp"

namespace blocks {
namespace {

// Decodes `bytes` and describes each event with a word. The bytes from index `cut` on arrive `gap`
// later than the others. In a key's word, '^' marks Ctrl, '*' a repeat and '!' a release.
std::string decoded(std::string_view bytes, std::size_t cut = 0, Micros gap = 0) {
  Decoder decoder;
  std::vector<InputEvent> events;
  decoder.feed(bytes.substr(0, cut), 10 * kSecond, events);
  decoder.feed(bytes.substr(cut), 10 * kSecond + gap, events);
  decoder.feed("", 20 * kSecond, events);
  std::string words;
  for (const auto& [kind, key, value, mouse, text] : events) {
    if (kind == InputEvent::Kind::FocusLost) words += "unfocused";
    if (kind == InputEvent::Kind::KeyboardFlags) words += "flags=" + std::to_string(value);
    if (kind == InputEvent::Kind::Background) words += "background=" + std::to_string(value);
    if (kind == InputEvent::Kind::Paste) words += "pasted(" + text + ")";
    if (kind == InputEvent::Kind::Mouse) {
      words += mouse.dragged ? "drag=" : "click=";
      words += std::to_string(mouse.x) + "," + std::to_string(mouse.y);
    }
    if (kind == InputEvent::Kind::Key) {
      if (key.shift) words += "shift+";
      words += (key.ctrl ? "^" : "") + key_name(key.code);
      if (key.type == KeyEventType::Repeat) words += '*';
      if (key.type == KeyEventType::Release) words += '!';
    }
    words += ' ';
  }
  return std::string(trimmed(words));
}

const std::vector<std::pair<std::string, std::string>> kCases = {
    {"\x1b[A\x1b[B\x1b[C\x1b[D", "up down right left"},
    {"\x1bOA\x1bOB\x1bOC\x1bOD", "up down right left"},
    {"\x1b[1;2D\x1b[d\x1bOd\x1b[1;5C", "left left left right"},
    {"\x1b[H\x1b[4~\x1b[7~\x1bOF\x1b[3~\x1b[5~", "home end home end delete pageup"},
    {"\x1bOt\x1bOv\x1bOM", "4 6 enter"},
    {"aAzZ \r\n\x7f\b\t", "a a z z space enter enter backspace backspace tab"},
    {"фФвВцЦйбю", "a a d d w w q comma ."},
    {"\x01\x03\x11\x13\x1a\x1c", "^a ^c ^q ^s ^z ^\\"},
    {"\x1b", "escape"},
    {"\x1b\x1b[D", "escape left"},
    {"\x1b[Z\x1b[9;2u\x1b[9;2:3u\x1b[9u", "shift+tab shift+tab shift+tab! tab"},
    // These are the function keys of xterm, rxvt, the Linux console and kitty.
    {"\x1bOP\x1bOS\x1b[1;2Q\x1b[15~\x1b[17~\x1b[21~\x1b[23~\x1b[24~", "f1 f4 f2 f5 f6 f10 f11 f12"},
    {"\x1b[11~\x1b[14~", "f1 f4"},
    {"\x1b[[A\x1b[[E\x1b[[q", "f1 f5"},
    {"\x1b[P\x1b[1;1:3P\x1b[R\x1b[1;1:3R\x1b[13~\x1b[15;1:2~", "f1 f1! f3 f3! f3 f5*"},
    // None of these is a key: Alt with a key, unknown keys, mouse reports, pastes, replies and
    // invalid bytes. The final '-' shows that the decoder is ready for the next key.
    {"\x1bq\x1bф-", "-"},
    {"\x1b[16~\x1b[25~\x1b[E\x1b[2$-", "-"},
    {"\x1b[<0;12;7M\x1b[<0;12;7m\x1b[M qa\x1b[<32;1;2M-", "click=11,6 drag=0,1 -"},
    {"\x1b[200~q \x1b[D\x1b[20\x1b[201~-", "pasted(q \x1b[D\x1b[20) -"},
    {"\x1b[?62;4c\x1b[?2026;2$y\x1b[12;40R\x1bP>|quad\x1b\\\x1b]0;quit\a\x1b_Gq\x1b\\\x1b[I-", "-"},
    {"\x1b[" + std::string(500, '1') + "D\x1b[99999999999u-", "-"},
    {"\xff\x80\xc3-\xed\xa0\x80", "-"},
    // These are reports from the terminal.
    {"\x1b[O\x1b[?31u", "unfocused flags=31"},
    {"\x1b]11;rgb:ffff/ffff/ffff\x1b\\\x1b]11;rgb:0/0/0\a", "background=16777215 background=0"},
    // These use the kitty protocol, alone and with Caps Lock, Num Lock, Shift and a Russian layout.
    {"\x1b[97;;97u\x1b[97;1:2;97u\x1b[97;1:3u", "a a* a!"},
    {"\x1b[D\x1b[1;1:2D\x1b[1;1:3D", "left left* left!"},
    {"\x1b[97;65;65u\x1b[1;65D\x1b[99;69u\x1b[1;129:3D", "a left ^c left!"},
    {"\x1b[57403;129;52u\x1b[57417u\x1b[57414u\x1b[27u", "4 left enter escape"},
    {"\x1b[57441u\x1b[97:65;2;65u\x1b[57441;2:3u\x1b[57442;5u",
     "left-shift a left-shift! left-ctrl"},
    {"\x1b[1092::97;u\x1b[1089::99;5u\x1b[1092u\x1b[945::97u", "a ^c a a"},
    {"\x1b[57358u\x1b[57364u-", "-"},
};

TEST_CASE("every sequence decodes correctly, even with a delay of 80 ms at any byte") {
  for (const auto& [bytes, expected] : kCases) {
    for (std::size_t cut = 0; cut < bytes.size(); ++cut)
      CHECK(decoded(bytes, cut, 80 * kMillisecond) == expected);
  }
}

TEST_CASE("the end of a sequence is not read as letters when it arrives late") {
  constexpr Micros kLate = 700 * kMillisecond;
  CHECK(decoded("\x1b[D", 1, kLate) == "escape left");
  CHECK(decoded("\x1bOA", 1, kLate) == "escape up");
  CHECK(decoded("\x1b[D", 2, kLate) == "left");
  CHECK(decoded("\x1b[97;1:3u", 5, kLate) == "a!");
  CHECK(decoded("\x1b]11;rgb:aaaa/aaaa/aaaa\a", 1, kLate) == "escape background=11184810");
}

TEST_CASE("keys after a lone Esc, or after a sequence that never ends, are not lost") {
  CHECK(decoded("\x1bp", 1, 150 * kMillisecond) == "escape p");
  CHECK(decoded("\x1b]q", 2, 150 * kMillisecond) == "q");
  CHECK(decoded("\x1b[200~textq", 10, 3 * kSecond) == "q");
  CHECK(decoded("\x1b]11;rgb:0/0/0\x1bp", 15, 150 * kMillisecond) == "background=0 p");
  CHECK(decoded("\x1b[1;\x03") == "^c");
  CHECK(decoded("\x1b]junk\x03") == "^c");
}

TEST_CASE("a key carries the text that it types") {
  Decoder decoder;
  std::vector<InputEvent> events;
  decoder.feed("Ж日\x1b[47:63;2;63u\x1b[1092:1060:97;2u\x1b[0;;233u", 0, events);
  std::string typed;
  for (const InputEvent& event : events) append_char(typed, event.key.text);
  CHECK(typed == "Ж日?Фé");
}

}  // namespace
}  // namespace blocks
