// After its version, such as "v115@", a fumen is a run of base64 digits. Each number has a fixed
// count of digits, with the least significant first. A page has these parts:
//
// 1. The field, as changes from the field that the previous page left. Each run of cells with the
//    same change is a 2-digit number. If nothing changed, one more digit counts the following pages
//    that also change nothing, and those pages leave this part out.
// 2. A 3-digit number that packs the piece, its rotation, its position and the page's flags.
// 3. The comment, if a flag says that there is a new one: a 2-digit length, and then a 5-digit
//    number for every four characters.
#include "formats/fumen.hpp"

#include <algorithm>
#include <charconv>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/notation.hpp"

namespace blocks {
namespace {

// ---- Shared by reading and writing ----

// This maps fumen's colour numbers to the engine's cells. A piece's number is its colour number.
constexpr std::array<std::uint8_t, 9> kCellOfColor = {kEmpty,
                                                      cell_of(Shape::I),
                                                      cell_of(Shape::L),
                                                      cell_of(Shape::O),
                                                      cell_of(Shape::Z),
                                                      cell_of(Shape::T),
                                                      cell_of(Shape::J),
                                                      cell_of(Shape::S),
                                                      kStone};

// A change of colour number runs from -8 to 8, and is stored with this added to it.
constexpr int kColorChangeBias = 8;

// Comments are percent-encoded, and each character is then stored as its offset from the space.
constexpr int kCommentBase = 96;
constexpr std::size_t kMaxEncodedCommentLength = 4095;

// A page's number is ((flags * cell count + position) * kFumenRotations + rotation) *
// kPieceNumbers + piece.
constexpr int kPieceNumbers = 8;
constexpr int kFumenRotations = 4;

enum FumenRotation { kUpsideDown, kRotatedRight, kSpawnRotation, kRotatedLeft };

enum PageFlag {
  kRaiseGarbage = 1,
  kMirrorField = 2,
  kGuidelineColors = 4,
  kHasComment = 8,
  kNoLock = 16
};

bool is_one_of(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

int color_of_cell(int cell) {
  const auto* found = std::find(kCellOfColor.begin(), kCellOfColor.end(), std::min(cell, kStone));
  return static_cast<int>(found - kCellOfColor.begin());
}

// Returns how many times a shape's flat outline is rotated clockwise for a FumenRotation. I, S and
// Z have only a flat and an upright form, and O has a single form.
int clockwise_rotations(Shape shape, int rotation) {
  const bool upright = rotation == kRotatedRight || rotation == kRotatedLeft;
  switch (shape) {
    case Shape::O: return 0;
    case Shape::I:
    case Shape::S: return upright ? 1 : 0;
    case Shape::Z: return upright ? 3 : 0;
    default: return (kSpawnRotation - rotation + kFumenRotations) % kFumenRotations;
  }
}

// Returns the piece that a fumen describes by a rotation and the position of one cell, its anchor.
FumenPiece piece_at(Shape shape, int rotation, Point anchor) {
  using Outline = std::array<Point, 4>;
  constexpr std::array<Outline, kShapes> kFlatOutlines = {{
      {{{-1, 0}, {0, 0}, {1, 0}, {2, 0}}},    // I
      {{{0, 0}, {1, 0}, {0, -1}, {1, -1}}},   // O
      {{{-1, 0}, {0, 0}, {1, 0}, {0, 1}}},    // T
      {{{0, 0}, {1, 0}, {-1, -1}, {0, -1}}},  // S
      {{{-1, 0}, {0, 0}, {0, -1}, {1, -1}}},  // Z
      {{{-1, 0}, {0, 0}, {1, 0}, {-1, 1}}},   // J
      {{{-1, 0}, {0, 0}, {1, 0}, {1, 1}}},    // L
  }};
  Outline points = kFlatOutlines[static_cast<int>(shape)];
  for (Point& p : points) {
    for (int i = 0; i < clockwise_rotations(shape, rotation); ++i) p = {p.y, -p.x};
    p = {p.x + anchor.x, p.y + anchor.y};
  }
  return FumenPiece::from_cells(shape, points);
}

// This is the state that each page inherits from the page before it. Cells are numbered from the
// top left. One extra row under the floor holds garbage, which a page can raise into the field.
struct InheritedState {
  int height = kFumenHeight;
  std::array<FumenPage::Row, kFumenHeight> field{};
  FumenPage::Row garbage_row{};
  std::string comment;

  int cell_count() const { return (height + 1) * kFumenWidth; }
  Point point_of(int index) const {
    return {index % kFumenWidth, height - 1 - index / kFumenWidth};
  }
  std::uint8_t& cell(Point p) { return p.y < 0 ? garbage_row[p.x] : field[p.y][p.x]; }

  // Updates the state to what the page after `page` inherits.
  void finish_page(const FumenPage& page, int flags) {
    std::optional<Shape> locked;
    if (page.locks) {
      if (page.piece) {
        add_piece(*page.piece);
        locked = page.piece->shape;
      }
      clear_full_rows();
      if ((flags & kRaiseGarbage) != 0) raise_garbage();
      if ((flags & kMirrorField) != 0) mirror();
    }
    comment = next_page_comment(page.comment, locked);
  }

  void add_piece(const FumenPiece& piece) {
    for (const Point p : piece.cells) {
      const bool inside = p.x >= 0 && p.x < kFumenWidth && p.y >= 0 && p.y < height;
      if (inside) cell(p) = cell_of(piece.shape);
    }
  }

  void clear_full_rows() {
    const auto is_full = [](const FumenPage::Row& row) {
      return std::count(row.begin(), row.end(), kEmpty) == 0;
    };
    std::fill(std::remove_if(field.begin(), field.end(), is_full), field.end(), FumenPage::Row{});
  }

  void raise_garbage() {
    std::copy_backward(field.begin(), field.begin() + height - 1, field.begin() + height);
    field[0] = garbage_row;
    garbage_row = {};
  }

  void mirror() {
    for (int y = 0; y < height; ++y) std::reverse(field[y].begin(), field[y].end());
  }
};

// ---- Reading ----

// Decodes %XX, and JavaScript's %uXXXX. Any other '%' stands for itself.
std::string percent_decoded(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const bool wide = text.starts_with("%u");
    const std::size_t prefix_length = wide ? 2 : 1;
    const std::size_t escape_length = wide ? 6 : 3;
    std::uint16_t unit = 0;
    bool is_escape = false;
    if (text[0] == '%' && text.size() >= escape_length) {
      const char* end = text.data() + escape_length;
      is_escape = std::from_chars(text.data() + prefix_length, end, unit, 16).ptr == end;
    }
    units += static_cast<char16_t>(is_escape ? unit : static_cast<unsigned char>(text[0]));
    text.remove_prefix(is_escape ? escape_length : 1);
  }
  return from_utf16(units);
}

// Looks for a version such as "v115@". Returns the position of its first digit, or npos.
std::size_t find_version(std::string_view text) {
  constexpr std::size_t kNotFound = std::string_view::npos;
  for (std::size_t at_sign = text.find('@', 4); at_sign != kNotFound;
       at_sign = text.find('@', at_sign + 1)) {
    const std::size_t start = at_sign - 3;
    const bool has_digits = text.substr(start, 3).find_first_not_of("0123456789") == kNotFound;
    if (has_digits && is_one_of(text[start - 1], "vmdVMD")) return start;
  }
  return kNotFound;
}

class FumenReader {
 public:
  // `text` starts at the digits of the version.
  explicit FumenReader(std::string_view text) {
    if (!text.starts_with("115") && !text.starts_with("110"))
      throw Error("this fumen is v" + std::string(text.substr(0, 3)) + ", not v115 or v110");
    if (text.starts_with("110")) state_.height = kFumenHeight - 2;
    take_until(text, '@');
    // In a URL, the fumen ends at the next parameter or at the fragment.
    unread_ = text.substr(0, text.find_first_of("&#"));
  }

  std::vector<FumenPage> read_pages() {
    do {
      if (pages_.size() == kMaxFumenPages)
        throw Error("this fumen has more than " + std::to_string(kMaxFumenPages) + " pages");
      pages_.push_back(read_page());
    } while (!at_end());
    return std::move(pages_);
  }

 private:
  [[noreturn]] void reject(const std::string& reason) const {
    throw Error("this fumen is damaged on page " + std::to_string(pages_.size() + 1) + ": " +
                reason);
  }

  // Question marks and white space may appear between any two digits.
  std::size_t separator_length() const {
    return std::min(unread_.find_first_not_of("? \t\r\n"), unread_.size());
  }

  // Decides, after a complete page, whether the text that follows is another page or a part of the
  // message that the fumen was pasted in.
  bool at_end() const {
    const std::string_view separator = unread_.substr(0, separator_length());
    std::string_view following = unread_.substr(separator.size());
    if (following.empty() || is_one_of(following[0], ">)]}\"'`*|.,;!")) return true;
    if (separator.empty() || is_one_of('?', separator)) return false;
    // A space on the same line ends the fumen. After a newline, a line of several words ends it,
    // but a single word is taken to be more of a wrapped fumen.
    if (!is_one_of('\n', separator)) return true;
    const std::string_view next_line = trimmed(take_until(following, '\n'));
    return is_one_of(' ', next_line);
  }

  int read_number(int digit_count) {
    int number = 0;
    for (int i = 0; i < digit_count; ++i) {
      unread_.remove_prefix(separator_length());
      if (unread_.empty()) reject("it is cut short");
      const std::size_t digit = kBase64Digits.find(unread_.front());
      if (digit == std::string_view::npos) reject(in_quotes(unread_) + " is no part of one");
      number |= static_cast<int>(digit) << (6 * i);
      unread_.remove_prefix(1);
    }
    return number;
  }

  void read_field_changes() {
    if (unchanged_pages_left_ > 0) {
      --unchanged_pages_left_;
      return;
    }
    const int cell_count = state_.cell_count();
    int index = 0;
    while (index < cell_count) {
      const int run = read_number(2);
      const int change = run / cell_count - kColorChangeBias;
      const int length = run % cell_count + 1;
      if (index == 0 && change == 0 && length == cell_count) unchanged_pages_left_ = read_number(1);

      // Some published fumens have a run that goes past the last cell.
      const int end = std::min(index + length, cell_count);
      for (; index < end; ++index) {
        std::uint8_t& cell = state_.cell(state_.point_of(index));
        const int color = color_of_cell(cell) + change;
        if (color < 0 || color >= std::ssize(kCellOfColor)) reject("a cell has no such colour");
        cell = kCellOfColor[color];
      }
    }
  }

  std::string read_comment() {
    const int length = read_number(2);
    std::string text;
    int packed = 0;
    for (int i = 0; i < length; ++i) {
      if (i % 4 == 0) packed = read_number(5);
      text += static_cast<char>(' ' + packed % kCommentBase);
      packed /= kCommentBase;
    }
    return percent_decoded(text);
  }

  FumenPage read_page() {
    read_field_changes();

    int packed = read_number(3);
    const int piece_color = packed % kPieceNumbers;
    packed /= kPieceNumbers;
    const int rotation = packed % kFumenRotations;
    packed /= kFumenRotations;
    const Point anchor = state_.point_of(packed % state_.cell_count());
    const int flags = packed / state_.cell_count();

    FumenPage page{.field = state_.field, .locks = (flags & kNoLock) == 0};
    if (piece_color != 0)
      page.piece = piece_at(static_cast<Shape>(kCellOfColor[piece_color] - 1), rotation, anchor);
    page.comment = (flags & kHasComment) != 0 ? read_comment() : state_.comment;
    state_.finish_page(page, flags);
    return page;
  }

  std::string_view unread_;
  InheritedState state_;
  int unchanged_pages_left_ = 0;
  std::vector<FumenPage> pages_;
};

// ---- Writing ----

// Encodes one UTF-16 unit as JavaScript's escape() does.
std::string percent_encoded_unit(char16_t unit) {
  const char c = static_cast<char>(unit);
  if (unit < 0x80 && (is_one_of(c, kBase64Digits) || is_one_of(c, "@*_-."))) return {c};
  const bool wide = unit >= 0x100;
  std::string escape = wide ? "%u" : "%";
  for (int shift = wide ? 12 : 4; shift >= 0; shift -= 4)
    escape += "0123456789ABCDEF"[(unit >> shift) & 15];
  return escape;
}

// A comment that is too long for the format is cut short.
std::string encoded_comment(std::string_view utf8) {
  std::string text;
  for (const char16_t unit : to_utf16(utf8)) {
    const std::string encoded = percent_encoded_unit(unit);
    if (text.size() + encoded.size() > kMaxEncodedCommentLength) break;
    text += encoded;
  }
  return text;
}

class FumenWriter {
 public:
  void write_page(const FumenPage& page) {
    write_field_changes(page);

    const bool new_comment = page.comment != state_.comment;
    int flags = kGuidelineColors;
    if (new_comment) flags |= kHasComment;
    if (!page.locks) flags |= kNoLock;
    const int packed_flags = flags * state_.cell_count() * kFumenRotations * kPieceNumbers;
    write_number(packed_flags + (page.piece ? packed_piece(*page.piece) : 0), 3);

    if (new_comment) write_comment(encoded_comment(page.comment));
    state_.finish_page(page, flags);
  }

  // Returns the finished fumen. By convention it has a question mark after every 47 characters, so
  // that it can wrap across lines.
  std::string text() const {
    constexpr std::string_view kPrefix = "v115@";
    constexpr std::size_t kLineLength = 47;
    std::string text(kPrefix);
    for (std::size_t i = 0; i < digits_.size(); ++i) {
      if ((kPrefix.size() + i) % kLineLength == 0) text += '?';
      text += digits_[i];
    }
    return text;
  }

 private:
  void write_number(int number, int digit_count) {
    for (int i = 0; i < digit_count; ++i) digits_ += kBase64Digits[(number >> (6 * i)) & 63];
  }

  void write_field_changes(const FumenPage& page) {
    const bool unchanged = page.field == state_.field;
    if (unchanged && unchanged_count_position_) {
      char& count = digits_[*unchanged_count_position_];
      if (count != kBase64Digits.back()) {
        count = kBase64Digits[kBase64Digits.find(count) + 1];
        return;
      }
    }

    const auto change_at = [&](int index) {
      const Point p = state_.point_of(index);
      if (p.y < 0) return 0;
      return color_of_cell(page.field[p.y][p.x]) - color_of_cell(state_.cell(p));
    };
    const int cell_count = state_.cell_count();
    int start = 0;
    while (start < cell_count) {
      const int change = change_at(start);
      int length = 1;
      while (start + length < cell_count && change_at(start + length) == change) ++length;
      write_number((change + kColorChangeBias) * cell_count + length - 1, 2);
      start += length;
    }
    state_.field = page.field;

    unchanged_count_position_.reset();
    if (unchanged) {
      unchanged_count_position_ = digits_.size();
      write_number(0, 1);
    }
  }

  // Finds the rotation and the anchor that give the piece's cells, and packs them with its shape.
  // Returns 0, which means no piece, if the anchor would lie outside the field.
  int packed_piece(const FumenPiece& piece) const {
    for (const int rotation : {kSpawnRotation, kRotatedRight, kUpsideDown, kRotatedLeft}) {
      const Point offset = piece_at(piece.shape, rotation, {}).cells[0];
      const Point anchor = {piece.cells[0].x - offset.x, piece.cells[0].y - offset.y};
      const int index = (state_.height - 1 - anchor.y) * kFumenWidth + anchor.x;
      if (index < 0 || index >= state_.cell_count()) continue;
      if (piece_at(piece.shape, rotation, state_.point_of(index)) != piece) continue;
      const int color = color_of_cell(cell_of(piece.shape));
      return (index * kFumenRotations + rotation) * kPieceNumbers + color;
    }
    return 0;
  }

  void write_comment(std::string_view text) {
    write_number(static_cast<int>(text.size()), 2);
    for (std::size_t start = 0; start < text.size(); start += 4) {
      int packed = 0;
      int place_value = 1;
      for (const char c : text.substr(start, 4)) {
        packed += (c - ' ') * place_value;
        place_value *= kCommentBase;
      }
      write_number(packed, 5);
    }
  }

  std::string digits_;
  // During a run of pages that change nothing, this is the position of the digit that counts them.
  std::optional<std::size_t> unchanged_count_position_;
  InheritedState state_;
};

// ---- Quizzes ----

// Removes a pair of brackets with at most one piece letter between them, such as "[T]" or "()",
// from the start of `text`. Returns false if `text` does not start with such a pair.
bool take_bracketed_piece(std::string_view& text, char open, char close,
                          std::optional<Shape>& piece) {
  const std::size_t end = text.find(close);
  if (!text.starts_with(open) || end > 2) return false;
  if (end == 2) piece = parse_queue(text.substr(1, 1)).front();
  text.remove_prefix(end + 1);
  return true;
}

// Removes the piece that has locked from a quiz, using hold if that was needed to play it. The quiz
// is unchanged if the piece could not have been played.
void remove_locked_piece(Quiz& quiz, Shape locked) {
  std::vector<Shape>& queue = quiz.queue;
  if (queue.empty()) return;
  if (queue[0] == locked) {
    queue.erase(queue.begin());
  } else if (quiz.held == locked) {
    quiz.held = queue[0];
    queue.erase(queue.begin());
  } else if (!quiz.held && queue.size() > 1 && queue[1] == locked) {
    quiz.held = queue[0];
    queue.erase(queue.begin(), queue.begin() + 2);
  }
}

}  // namespace

FumenPiece FumenPiece::from_cells(Shape shape, std::array<Point, 4> cells) {
  std::sort(cells.begin(), cells.end(),
            [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  return {shape, cells};
}

bool is_fumen(std::string_view text) {
  return find_version(percent_decoded(text.substr(0, kMaxFumenBytes))) != std::string_view::npos;
}

std::vector<FumenPage> parse_fumen(std::string_view text) {
  if (text.size() > kMaxFumenBytes) throw Error("a fumen may be 1 MiB at most, and this is longer");
  const std::string decoded = percent_decoded(text);
  const std::size_t start = find_version(decoded);
  if (start == std::string::npos) throw Error(in_quotes(text) + " is no fumen, which starts v115@");
  return FumenReader(std::string_view(decoded).substr(start)).read_pages();
}

std::string format_fumen(const std::vector<FumenPage>& pages) {
  FumenWriter writer;
  for (const FumenPage& page : pages) writer.write_page(page);
  return writer.text();
}

std::optional<Quiz> Quiz::parse(std::string_view comment) {
  constexpr std::string_view kPrefix = "#Q=";
  if (!comment.starts_with(kPrefix)) return std::nullopt;
  std::string body(comment.substr(kPrefix.size()));
  std::erase_if(body, is_white_space);

  const std::size_t suffix_start = std::min(body.find(';'), body.size());
  std::string_view pieces = std::string_view(body).substr(0, suffix_start);
  if (lowercased(pieces).find_first_not_of("[]()iotszjl") != std::string::npos) return std::nullopt;

  Quiz quiz{.suffix = body.substr(suffix_start)};
  std::optional<Shape> current;
  try {
    if (!take_bracketed_piece(pieces, '[', ']', quiz.held)) return std::nullopt;
    if (!take_bracketed_piece(pieces, '(', ')', current)) return std::nullopt;
    // The letters are parsed one at a time, because a quiz may exceed parse_queue()'s length limit.
    for (const char& letter : pieces) quiz.queue.push_back(parse_queue({&letter, 1}).front());
  } catch (const Error&) {
    return std::nullopt;
  }
  // If there is no current piece, the held piece becomes the current piece.
  if (!current) current.swap(quiz.held);
  if (current) quiz.queue.insert(quiz.queue.begin(), *current);
  return quiz;
}

std::string Quiz::format() const {
  const std::string held_letter = held ? std::string{letter_of(*held)} : "";
  const std::string letters = format_queue(queue);
  const std::string current_letter = letters.substr(0, 1);
  const std::string next_letters = letters.substr(current_letter.size());
  return "#Q=[" + held_letter + "](" + current_letter + ")" + next_letters + suffix;
}

std::string next_page_comment(const std::string& comment, std::optional<Shape> locked) {
  std::optional<Quiz> quiz = Quiz::parse(comment);
  if (!quiz) return comment;
  if (locked) remove_locked_piece(*quiz, *locked);
  if (quiz->queue.empty() && quiz->held) {
    quiz->queue.push_back(*quiz->held);
    quiz->held.reset();
  }
  if (!quiz->queue.empty()) return quiz->format();
  // When the quiz has run out of pieces, only the text after its ';' remains.
  return quiz->suffix.empty() ? "" : quiz->suffix.substr(1);
}

}  // namespace blocks
