#include "tests/support/emulator.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"

namespace blocks {
namespace {

int take_number(std::string_view& body) {
  const std::string_view digits = take_until(body, ';');
  return digits.empty() ? 0 : parse_int(digits, 0, 9999);
}

Color take_color(std::string_view& body) {
  if (take_number(body) == 5) return indexed(take_number(body));
  std::uint32_t hex = 0;
  for (int i = 0; i < 3; ++i) hex = hex << 8 | take_number(body);
  return rgb(hex);
}

// The length of the first whole sequence or character, or 0.
std::size_t first_token(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
  if (bytes.starts_with("\x1b]")) return bytes.find('\a') + 1;
  if (lead == 0x1B) size = std::min(bytes.find_first_not_of("0123456789;?<>", 2), bytes.size()) + 1;
  return size <= bytes.size() ? size : 0;
}

}  // namespace

void Emulator::feed(std::string_view bytes) {
  pending_ += bytes;
  std::string_view rest = pending_;
  while (const std::size_t size = rest.empty() ? 0 : first_token(rest)) {
    const std::string_view token = rest.substr(0, size);
    rest.remove_prefix(size);
    if (token.starts_with("\x1b[")) control(token.substr(2, size - 3), token.back());
    if (token == "\n") ++y_;
    if (token == "\r") x_ = 0;
    if (token == "\b") --x_;
    if (static_cast<unsigned char>(token[0]) >= ' ')
      x_ = std::min(canvas_.text(x_, y_, token, pen_), canvas_.size().columns - 1);
  }
  pending_ = std::string(rest);
}

std::string Emulator::text() const {
  std::string all;
  for (int y = 0; y < canvas_.size().rows; ++y) all += canvas_.line(y) + "\n";
  return all;
}

bool Emulator::pristine() const {
  return modes_ == std::set{7, 25} && pen_ == Style{} && kitty_depth_ == 0;
}

void Emulator::control(std::string_view body, char last) {
  if (last == 'u') kitty_depth_ += body.starts_with('>') ? 1 : body.starts_with('<') ? -1 : 0;
  if (last == 'h') modes_.insert(parse_int(body.substr(1), 0, 9999));
  if (last == 'l') modes_.erase(parse_int(body.substr(1), 0, 9999));
  if (last == 'm') set_pen(body);
  if (last == 'J') canvas_.clear();
  if (last < 'A' || last > 'H') return;
  const int count = std::max(take_number(body), 1);
  y_ = last == 'H' ? count - 1 : y_ + (last == 'A' ? -count : last == 'B' ? count : 0);
  x_ = last == 'H' ? std::max(take_number(body), 1) - 1
                   : x_ + (last == 'C'   ? count
                           : last == 'D' ? -count
                                         : 0);
}

void Emulator::set_pen(std::string_view body) {
  do {
    const int code = take_number(body);
    const auto color = [&] {
      return code % 10 == 8   ? take_color(body)
             : code % 10 == 9 ? kDefaultColor
                              : indexed(code % 10 + (code >= 90 ? 8 : 0));
    };
    if (code == 0) {
      pen_ = {};
    } else if (code < 10) {
      pen_ = pen_.with(code == 1 ? kBold : code == 2 ? kFaint : code == 4 ? kUnderline : kReverse);
    } else if (code / 10 == 3 || code / 10 == 9) {
      pen_ = Style(color(), pen_.bg(), pen_.attributes());
    } else {
      pen_ = Style(pen_.fg(), color(), pen_.attributes());
    }
  } while (!body.empty());
}

bool same_cells(const Canvas& a, const Canvas& b) {
  for (int i = 0; i < a.size().columns * a.size().rows; ++i) {
    if (a.at(i % a.size().columns, i / a.size().columns) !=
        b.at(i % a.size().columns, i / a.size().columns))
      return false;
  }
  return true;
}

}  // namespace blocks
