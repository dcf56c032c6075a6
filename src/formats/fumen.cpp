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
#include "formats/quiz.hpp"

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

// Leaves out any cells of the piece that lie outside the rows.
void draw_piece(const FumenPiece& piece, std::span<FumenPage::Row> rows) {
  for (const Point p : piece.cells) {
    const bool inside = p.x >= 0 && p.x < kFumenWidth && p.y >= 0 && p.y < std::ssize(rows);
    if (inside) rows[p.y][p.x] = cell_of(piece.shape);
  }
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
        draw_piece(*page.piece, std::span(field).first(height));
        locked = page.piece->shape;
      }
      clear_full_rows();
      if ((flags & kRaiseGarbage) != 0) raise_garbage();
      if ((flags & kMirrorField) != 0) mirror();
    }
    comment = next_page_comment(page.comment, locked);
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
    if (is_escape) {
      units += static_cast<char16_t>(unit);
      text.remove_prefix(escape_length);
    } else {
      const std::string_view literal = text.substr(0, text.find('%', 1));
      units += to_utf16(literal);
      text.remove_prefix(literal.size());
    }
  }
  return from_utf16(units);
}

// Looks for a version such as "v115@". Returns the position of its first digit, or npos.
std::size_t find_version(std::string_view text) {
  constexpr std::size_t kNotFound = std::string_view::npos;
  const Words versions = {"090", "095", "100", "105", "110", "115", "120"};
  for (std::size_t at_sign = text.find('@', 4); at_sign != kNotFound;
       at_sign = text.find('@', at_sign + 1)) {
    const std::size_t start = at_sign - 3;
    const bool is_version = std::count(versions.begin(), versions.end(), text.substr(start, 3)) > 0;
    if (is_version && is_one_of(text[start - 1], "vmdVMD")) return start;
  }
  return kNotFound;
}

// Returns the decoded text in which to look for fumens. Lines that start with '#' are left out.
std::string searchable_text(std::string_view text) {
  const std::string decoded = decode_text(std::string(text)).text;
  Words lines = split(decoded, '\n');
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).starts_with('#'); });
  return percent_decoded(joined(lines, "\n"));
}

// Returns true for a word that cannot be English, such as "9gA8IeB8". "vh" starts an unchanged
// field.
bool looks_like_fumen_digits(std::string_view word) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  int inner_capitals = 0;
  for (std::size_t i = 1; i < word.size(); ++i) {
    if (is_capital(word[i]) && !is_capital(word[i - 1])) ++inner_capitals;
  }
  return inner_capitals >= 2 || word.starts_with("vh");
}

void check_page_count(std::size_t count) {
  if (count > kMaxFumenPages)
    throw Error("this fumen has more than " + std::to_string(kMaxFumenPages) + " pages");
}

// A fumen has no mark at its end, and may be wrapped anywhere, so a FumenReader has to tell more
// pages from the rest of the message that the fumen was pasted in.
class FumenReader {
 public:
  // `text` starts at the digits of the version.
  explicit FumenReader(std::string_view text) {
    if (!text.starts_with("115") && !text.starts_with("110"))
      throw Error("this fumen is v" + std::string(text.substr(0, 3)) +
                  "; only v115 and v110 are supported");
    if (text.starts_with("110")) state_.height = kFumenHeight - 2;
    take_until(text, '@');
    unread_ = text;
  }

  std::vector<FumenPage> read_pages() {
    std::vector<FumenPage> pages;
    do {
      pages.push_back(read_page());
    } while (!can_end_here() || pages_follow());
    return pages;
  }

 private:
  [[noreturn]] void reject(const std::string& reason) const {
    throw Error("this fumen is damaged on page " + std::to_string(page_count_ + 1) + ": " + reason);
  }

  void skip_any_of(std::string_view characters) {
    unread_.remove_prefix(std::min(unread_.find_first_not_of(characters), unread_.size()));
  }

  // After a complete page, a fumen can end unless it has promised more pages or its digits run on.
  bool can_end_here() const {
    if (unchanged_pages_left_ > 0) return false;
    const std::size_t next = unread_.find_first_not_of('?');
    return next == std::string_view::npos || !is_one_of(unread_[next], kBase64Digits);
  }

  // Looks past a gap of any kind, so that a gap that cannot be skipped is reported as damage and
  // does not hide the pages after it. Words are made of base64 digits too, but they almost never
  // decode to whole pages whose runs fit the field exactly.
  bool pages_follow() const {
    const std::size_t start = unread_.find_first_of(kBase64Digits);
    if (start == std::string_view::npos) return false;
    FumenReader trial = *this;
    trial.unread_.remove_prefix(start);
    trial.run_overshot_ = false;
    const std::size_t word_length = trial.unread_.find_first_not_of(kBase64Digits);
    if (looks_like_fumen_digits(trial.unread_.substr(0, word_length))) return true;
    try {
      do {
        trial.read_page();
      } while (!trial.can_end_here());
    } catch (const Error&) {
      // Several sound pages before the damage are too many to have come about by chance.
      return !trial.run_overshot_ && trial.page_count_ > page_count_ + 1;
    }
    return !trial.run_overshot_;
  }

  int read_number(int digit_count) {
    // Question marks, white space and the quote marks of a reply may come between any two digits.
    constexpr std::string_view kSeparators = "? \t\n>";
    int number = 0;
    for (int i = 0; i < digit_count; ++i) {
      skip_any_of(kSeparators);
      if (unread_.empty()) reject("it is cut short");
      const std::size_t digit = kBase64Digits.find(unread_.front());
      if (digit == std::string_view::npos)
        reject("it is cut short or broken at " + in_quotes(unread_.substr(0, unread_.find('\n'))));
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
      if (index + length > cell_count) run_overshot_ = true;
      const int end = std::min(index + length, cell_count);
      for (; index < end; ++index) {
        std::uint8_t& cell = state_.cell(state_.point_of(index));
        const int color = color_of_cell(cell) + change;
        if (color < 0 || color >= std::ssize(kCellOfColor)) reject("a cell has an unknown colour");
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
    check_page_count(page_count_ + 1);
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
    ++page_count_;
    return page;
  }

  std::string_view unread_;
  InheritedState state_;
  int unchanged_pages_left_ = 0;
  std::size_t page_count_ = 0;
  bool run_overshot_ = false;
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

}  // namespace

FumenPiece FumenPiece::from_cells(Shape shape, std::array<Point, 4> cells) {
  std::sort(cells.begin(), cells.end(),
            [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  return {shape, cells};
}

bool is_fumen(std::string_view text) {
  return find_version(searchable_text(text.substr(0, kMaxFumenBytes))) != std::string_view::npos;
}

std::vector<FumenPage> parse_fumen(std::string_view text) {
  if (text.size() > kMaxFumenBytes) throw Error("this fumen is larger than the limit of 1 MiB");
  const std::string searchable = searchable_text(text);
  std::string_view unread = searchable;
  std::vector<FumenPage> pages;
  std::vector<FumenPage> previous_fumen;
  std::size_t pages_read = 0;
  for (std::size_t start = find_version(unread); start != std::string_view::npos;
       start = find_version(unread)) {
    unread.remove_prefix(start);
    // A fumen ends no later than the letter that starts the next one.
    const std::size_t next_start = std::min(find_version(unread), unread.size() + 1);
    const std::vector<FumenPage> fumen = FumenReader(unread.substr(0, next_start - 1)).read_pages();
    pages_read += fumen.size();
    check_page_count(pages_read);
    // A link often holds its fumen twice, in its text and in its address.
    if (fumen == previous_fumen) continue;
    if (!pages.empty()) pages.back().ends_fumen = true;
    pages.insert(pages.end(), fumen.begin(), fumen.end());
    previous_fumen = fumen;
  }
  if (!pages.empty()) return pages;
  if (find_version(percent_decoded(text)) != std::string_view::npos)
    throw Error("the fumen's line starts with '#', so it is a comment; remove the '#'");
  throw Error(in_quotes(text) + " is not a fumen; a fumen starts with v115@");
}

std::string format_fumen(const std::vector<FumenPage>& pages) {
  FumenWriter writer;
  for (const FumenPage& page : pages) writer.write_page(page);
  return writer.text();
}

bool fits_in_comment(std::string_view text) {
  return percent_decoded(encoded_comment(text)) == text;
}

void FumenPage::lock_piece() {
  if (!piece || !locks) return;
  draw_piece(*piece, field);
  piece.reset();
}

}  // namespace blocks
