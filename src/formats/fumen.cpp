#include "formats/fumen.hpp"

#include <algorithm>
#include <charconv>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

// ---- What reading and writing share ----

// Fumen numbers its cells and pieces in this order.
constexpr std::array<std::uint8_t, 9> kFumenCells = {kEmpty,
                                                     cell_of(Shape::I),
                                                     cell_of(Shape::L),
                                                     cell_of(Shape::O),
                                                     cell_of(Shape::Z),
                                                     cell_of(Shape::T),
                                                     cell_of(Shape::J),
                                                     cell_of(Shape::S),
                                                     kStone};
constexpr int kNoChange = 8;
constexpr int kCommentBase = 96;
constexpr std::size_t kLongestComment = 4095;  // once escaped

int fumen_number_of(int cell) {
  const auto* found = std::find(kFumenCells.begin(), kFumenCells.end(), std::min(cell, kStone));
  return static_cast<int>(found - kFumenCells.begin());
}

// What a page's action holds after the piece, its rotation and its anchor.
enum PageFlag { kRises = 1, kMirrors = 2, kGuidelineColors = 4, kCommented = 8, kFloats = 16 };

// Rotations count from 0 as upside down, clockwise, spawn and anticlockwise. T, L and J turn about
// their anchor. The others have one outline lying and one upright, with anchors of their own.
FumenPiece piece_at(Shape shape, int rotation, Point anchor) {
  using Outline = std::array<Point, 4>;
  constexpr std::array<Outline, kShapes> kLying = {{{{{-1, 0}, {0, 0}, {1, 0}, {2, 0}}},
                                                    {{{0, 0}, {1, 0}, {0, -1}, {1, -1}}},
                                                    {{{-1, 0}, {0, 0}, {1, 0}, {0, 1}}},
                                                    {{{0, 0}, {1, 0}, {-1, -1}, {0, -1}}},
                                                    {{{-1, 0}, {0, 0}, {0, -1}, {1, -1}}},
                                                    {{{-1, 0}, {0, 0}, {1, 0}, {-1, 1}}},
                                                    {{{-1, 0}, {0, 0}, {1, 0}, {1, 1}}}}};
  const int upright = rotation % 2;
  const int clockwise = shape == Shape::O                        ? 0
                        : shape == Shape::I || shape == Shape::S ? upright
                        : shape == Shape::Z                      ? 3 * upright
                                                                 : (6 - rotation) % 4;
  Outline points = kLying[static_cast<int>(shape)];
  for (Point& p : points) {
    for (int i = 0; i < clockwise; ++i) p = {p.y, -p.x};
    p = {p.x + anchor.x, p.y + anchor.y};
  }
  return FumenPiece::of(shape, points);
}

// A field as one page leaves it to the next. Its cells are numbered from the top left, and a last
// row, under the floor, holds garbage that may rise.
struct Sheet {
  int height = kFumenHeight;
  std::array<FumenPage::Row, kFumenHeight> field{};
  FumenPage::Row garbage{};

  int size() const { return (height + 1) * kFumenWidth; }
  Point point_of(int index) const {
    return {index % kFumenWidth, height - 1 - index / kFumenWidth};
  }
  std::uint8_t& cell(Point p) { return p.y < 0 ? garbage[p.x] : field[p.y][p.x]; }

  void lock(const std::optional<FumenPiece>& piece, int flags) {
    for (int i = 0; piece && i < 4; ++i) {
      const Point p = piece->cells[i];
      if (p.x >= 0 && p.x < kFumenWidth && p.y >= 0 && p.y < height)
        cell(p) = cell_of(piece->shape);
    }
    const auto full = [](const auto& row) { return std::count(row.begin(), row.end(), 0) == 0; };
    std::fill(std::remove_if(field.begin(), field.end(), full), field.end(), FumenPage::Row{});
    if ((flags & kRises) != 0) {
      std::copy_backward(field.begin(), field.begin() + height - 1, field.begin() + height);
      field[0] = garbage;
      garbage = {};
    }
    for (int y = 0; (flags & kMirrors) != 0 && y < height; ++y)
      std::reverse(field[y].begin(), field[y].end());
  }

  // The comment that the next page has, unless it brings its own.
  std::string pass_on(const FumenPage& page, int flags) {
    if (page.locks) lock(page.piece, flags);
    return carried_on(page.comment,
                      page.locks && page.piece ? std::optional(page.piece->shape) : std::nullopt);
  }
};

// ---- Reading ----

// Undoes %XX, and JavaScript's %uXXXX. Any other '%' stands for itself.
std::string unescaped(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const std::size_t from = text.starts_with("%u") ? 2 : 1;
    const std::size_t end = from == 2 ? 6 : 3;
    std::uint16_t unit = 0;
    const bool escape =
        text[0] == '%' && text.size() >= end &&
        std::from_chars(&text[from], text.data() + end, unit, 16).ptr == text.data() + end;
    units += static_cast<char16_t>(escape ? unit : static_cast<unsigned char>(text[0]));
    text.remove_prefix(escape ? end : 1);
  }
  return from_utf16(units);
}

// Where its version starts: "115@".
std::size_t find_version(std::string_view text) {
  for (std::size_t at = 4; (at = text.find('@', at)) != std::string_view::npos; ++at) {
    if (std::string_view("vmdVMD").find(text[at - 4]) != std::string_view::npos &&
        text.substr(at - 3, 3).find_first_not_of("0123456789") == std::string_view::npos)
      return at - 3;
  }
  return std::string_view::npos;
}

class FumenReader {
 public:
  explicit FumenReader(std::string_view text) {
    if (!text.starts_with("115") && !text.starts_with("110"))
      throw Error("this fumen is v" + std::string(text.substr(0, 3)) + ", not v115 or v110");
    if (text.starts_with("110")) sheet_.height = kFumenHeight - 2;
    text_ = text.substr(4, text.find_first_of("&#") - 4);
  }

  std::vector<FumenPage> pages() {
    do {
      if (pages_.size() == kMaxFumenPages)
        throw Error("this fumen has more than " + std::to_string(kMaxFumenPages) + " pages");
      read_page();
    } while (!at_end());
    return std::move(pages_);
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    throw Error("this fumen is damaged on page " + std::to_string(pages_.size() + 1) + ": " + why);
  }

  std::size_t gap() const { return std::min(text_.find_first_not_of("? \t\r\n"), text_.size()); }

  // After a whole page, a message may go on around it: with a space, a closing mark, or a line of
  // several words. A line that was only wrapped has none of those.
  bool at_end() const {
    const std::string_view between = text_.substr(0, gap());
    std::string_view rest = text_.substr(between.size());
    if (rest.empty() || std::string_view(">)]}\"'`*|.,;!").find(rest[0]) != std::string_view::npos)
      return true;
    if (between.empty() || between.find('?') != std::string_view::npos) return false;
    return between.find('\n') == std::string_view::npos ||
           trimmed(take_until(rest, '\n')).find(' ') != std::string_view::npos;
  }

  int take(int digits) {  // the least significant comes first
    int number = 0;
    for (int i = 0; i < digits; ++i, text_.remove_prefix(1)) {
      text_.remove_prefix(gap());
      if (text_.empty()) refuse("it is cut short");
      const std::size_t digit = kBase64Digits.find(text_.front());
      if (digit == std::string_view::npos) refuse(in_quotes(text_) + " is no part of one");
      number |= static_cast<int>(digit) << 6 * i;
    }
    return number;
  }

  // Some published fumens run past the last cell.
  void read_changes() {
    const int size = sheet_.size();
    for (int index = 0; index < size;) {
      const int run = take(2);
      if (run == kNoChange * size + size - 1 && index == 0) unchanged_pages_ = take(1);
      for (const int end = std::min(index + run % size + 1, size); index < end; ++index) {
        std::uint8_t& cell = sheet_.cell(sheet_.point_of(index));
        const int number = fumen_number_of(cell) + run / size - kNoChange;
        if (number < 0 || number >= std::ssize(kFumenCells)) refuse("a cell has no such colour");
        cell = kFumenCells[number];
      }
    }
  }

  std::string read_comment() {
    std::string text;
    int four = 0;
    for (int i = 0, length = take(2); i < length; ++i, four /= kCommentBase) {
      if (i % 4 == 0) four = take(5);
      text += static_cast<char>(' ' + four % kCommentBase);
    }
    return unescaped(text);
  }

  void read_page() {
    unchanged_pages_ > 0 ? void(--unchanged_pages_) : read_changes();
    const int action = take(3);
    const int flags = action / 32 / sheet_.size();
    FumenPage page{.field = sheet_.field, .locks = (flags & kFloats) == 0};
    if (action % 8 != 0) {
      page.piece = piece_at(static_cast<Shape>(kFumenCells[action % 8] - 1), action / 8 % 4,
                            sheet_.point_of(action / 32 % sheet_.size()));
    }
    page.comment = (flags & kCommented) != 0 ? read_comment() : comment_;
    comment_ = sheet_.pass_on(page, flags);
    pages_.push_back(std::move(page));
  }

  std::string_view text_;
  Sheet sheet_;
  std::string comment_;
  int unchanged_pages_ = 0;
  std::vector<FumenPage> pages_;
};

// ---- Writing ----

std::string escaped(std::string_view utf8) {
  std::string text;
  for (const char16_t unit : to_utf16(utf8)) {
    const char c = static_cast<char>(unit);
    const bool plain = unit < 0x80 && (kBase64Digits.find(c) != std::string_view::npos ||
                                       std::string_view("@*_-.").find(c) != std::string_view::npos);
    std::string written = plain ? std::string(1, c) : unit < 0x100 ? "%" : "%u";
    for (int shift = unit < 0x100 ? 4 : 12; !plain && shift >= 0; shift -= 4)
      written += "0123456789ABCDEF"[unit >> shift & 15];
    if (text.size() + written.size() > kLongestComment) break;
    text += written;
  }
  return text;
}

class FumenWriter {
 public:
  void add(const FumenPage& page) {
    write_changes(page);
    const bool commented = page.comment != comment_;
    const int flags = kGuidelineColors | (commented ? kCommented : 0) | (page.locks ? 0 : kFloats);
    put(flags * sheet_.size() * 32 + (page.piece ? number_for(*page.piece) : 0), 3);
    if (commented) write_comment(escaped(page.comment));
    comment_ = sheet_.pass_on(page, flags);
  }

  // The question marks let a long one break across lines.
  std::string text() const {
    constexpr std::size_t kLine = 47;
    std::string text = "v115@";
    for (std::size_t i = 0; i < digits_.size(); ++i) {
      if ((i + 5) % kLine == 0) text += '?';
      text += digits_[i];
    }
    return text;
  }

 private:
  void put(int number, int digits) {
    for (int i = 0; i < digits; ++i) digits_ += kBase64Digits[number >> 6 * i & 63];
  }

  void write_changes(const FumenPage& page) {
    const bool same = page.field == sheet_.field;
    if (same && count_at_ != 0 && digits_[count_at_] != kBase64Digits.back()) {
      digits_[count_at_] = kBase64Digits[kBase64Digits.find(digits_[count_at_]) + 1];
      return;
    }
    const auto change = [&](int index) {
      const Point p = sheet_.point_of(index);
      return p.y < 0 ? 0 : fumen_number_of(page.field[p.y][p.x]) - fumen_number_of(sheet_.cell(p));
    };
    for (int from = 0, to = 0; from < sheet_.size(); from = to) {
      while (to < sheet_.size() && change(to) == change(from)) ++to;
      put((change(from) + kNoChange) * sheet_.size() + to - from - 1, 2);
    }
    count_at_ = same ? digits_.size() : 0;
    if (same) put(0, 1);
    sheet_.field = page.field;
  }

  // 0, for no piece, if it lies too far outside the field.
  int number_for(const FumenPiece& piece) const {
    for (const int rotation : {2, 1, 0, 3}) {
      const Point first = piece_at(piece.shape, rotation, {}).cells[0];
      const Point anchor = {piece.cells[0].x - first.x, piece.cells[0].y - first.y};
      const int index = (sheet_.height - 1 - anchor.y) * kFumenWidth + anchor.x;
      if (index >= 0 && index < sheet_.size() &&
          piece_at(piece.shape, rotation, sheet_.point_of(index)) == piece)
        return (index * 4 + rotation) * 8 + fumen_number_of(cell_of(piece.shape));
    }
    return 0;
  }

  void write_comment(std::string_view text) {
    put(static_cast<int>(text.size()), 2);
    for (std::size_t at = 0; at < text.size(); at += 4) {
      int four = 0;
      for (std::size_t i = std::min(at + 4, text.size()); i > at; --i)
        four = four * kCommentBase + text[i - 1] - ' ';
      put(four, 5);
    }
  }

  std::string digits_;
  std::size_t count_at_ = 0;  // of the unchanged pages that are being written, if any are
  Sheet sheet_;
  std::string comment_;
};

}  // namespace

FumenPiece FumenPiece::of(Shape shape, std::array<Point, 4> cells) {
  std::sort(cells.begin(), cells.end(),
            [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  return {shape, cells};
}

bool is_fumen(std::string_view text) {
  return find_version(unescaped(text.substr(0, kMaxFumenBytes))) != std::string_view::npos;
}

std::vector<FumenPage> parse_fumen(std::string_view text) {
  if (text.size() > kMaxFumenBytes) throw Error("a fumen may be 1 MiB at most, and this is longer");
  const std::string plain = unescaped(text);
  const std::size_t at = find_version(plain);
  if (at == std::string::npos) throw Error(in_quotes(text) + " is no fumen, which starts v115@");
  return FumenReader(std::string_view(plain).substr(at)).pages();
}

std::string format_fumen(const std::vector<FumenPage>& pages) {
  FumenWriter writer;
  for (const FumenPage& page : pages) writer.add(page);
  return writer.text();
}

std::optional<Quiz> Quiz::parse(std::string_view comment) {
  if (!comment.starts_with("#Q=")) return std::nullopt;
  std::string packed(comment.substr(3));
  std::erase_if(packed, [](const char& c) { return trimmed({&c, 1}).empty(); });
  Quiz quiz{.rest = packed.substr(std::min(packed.find(';'), packed.size()))};
  std::string_view text = std::string_view(packed).substr(0, packed.find(';'));
  const auto take_slot = [&](std::string_view brackets, std::optional<Shape>& slot) {
    const std::size_t end = text.find(brackets[1]);
    if (!text.starts_with(brackets[0]) || end > 2) return false;
    for (const Shape shape : parse_queue(text.substr(1, end - 1))) slot = shape;
    text.remove_prefix(end + 1);
    return true;
  };
  std::optional<Shape> current;
  if (lowered(text).find_first_not_of("[]()iotszjl") != std::string::npos) return std::nullopt;
  try {
    if (!take_slot("[]", quiz.held) || !take_slot("()", current)) return std::nullopt;
    for (const char& letter : text) quiz.queue.push_back(parse_queue({&letter, 1}).front());
  } catch (const Error&) {
    return std::nullopt;
  }
  if (!current) current.swap(quiz.held);
  if (current) quiz.queue.insert(quiz.queue.begin(), *current);
  return quiz;
}

std::string Quiz::format() const {
  const std::string letters = format_queue(queue);
  return "#Q=[" + (held ? format_queue({&*held, 1}) : "") + "](" + letters.substr(0, 1) + ")" +
         letters.substr(letters.empty() ? 0 : 1) + rest;
}

std::string carried_on(const std::string& comment, std::optional<Shape> locked) {
  std::optional<Quiz> quiz = Quiz::parse(comment);
  if (!quiz) return comment;
  std::vector<Shape>& queue = quiz->queue;
  if (locked && !queue.empty()) {
    const bool from_queue = !quiz->held && queue.size() > 1 && queue[1] == locked;
    if (queue[0] == locked) {
      queue.erase(queue.begin());
    } else if (quiz->held == locked || from_queue) {
      quiz->held = queue[0];
      queue.erase(queue.begin(), queue.begin() + (from_queue ? 2 : 1));
    }
  }
  if (queue.empty() && quiz->held) {
    queue.push_back(*quiz->held);
    quiz->held.reset();
  }
  return queue.empty() ? quiz->rest.substr(quiz->rest.empty() ? 0 : 1) : quiz->format();
}

}  // namespace blocks
