#include "cli/position_flags.hpp"

#include <algorithm>
#include <cerrno>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "formats/editor_state.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/given_position.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "search/solver.hpp"

namespace blocks {
namespace {

// Returns true for an argument that cannot be a board, a queue or a fumen, but can name a file.
bool looks_like_file_name(std::string_view argument) {
  if (argument.find_first_of("#*[:`\r\n") != std::string_view::npos || is_fumen(argument))
    return false;
  const auto is_stray_letter = [](char c) { return c >= 'a' && c <= 'z' && !parse_cell(c); };
  return argument.ends_with(".txt") ||
         std::count_if(argument.begin(), argument.end(), is_stray_letter) > 1;
}

// Returns the position on the chosen page of a fumen. The page also supplies the queue, the hold
// and the height, unless flags give them.
StartPosition read_fumen_page(CommandLine& line, Fields& fields, const Rules& rules) {
  check_fits_fumen(rules);
  FumenPage& page = line.fumen_pages[line.fumen_page];
  const FinderOptions options = FinderOptions::parse(page.comment);
  line.unused_options = options.unused;
  if (!options.pattern.empty() && !fields.contains("queue")) {
    try {
      parse_alternatives(options.pattern);
    } catch (const Error& error) {
      throw Error("in the fumen's comment, " + std::string(error.what()));
    }
    fields["queue"] = options.pattern;
  }
  // Without a queue from elsewhere, the page's piece is the first one to play. `analyze` asks what
  // else could be played on this page, so there --queue replaces the piece.
  // For `cover`, the pieces are the setup.
  const bool keeps_piece = line.verb == Verb::Analyze || line.verb == Verb::Cover;
  if (fields.contains("queue") && !keeps_piece) page.lock_piece();

  StartPosition position =
      position_from_fumen(std::span(line.fumen_pages).subspan(line.fumen_page));
  // A number that is lower than the stack is a label, such as the number of a step.
  if (options.height >= std::max(height_of(Grid(rules, position.board), rules.width), 1))
    line.solve_height = options.height;
  if (fields.contains("queue") || line.verb == Verb::Cover) return position;
  fields["queue"] = format_queue(position.queue);
  if (position.held && rules.hold) fields.try_emplace("hold", format_shape(*position.held));
  return position;
}

}  // namespace

void read_position_flags(CommandLine& line, Fields& fields) {
  read_field(fields, "queue",
             [&](const std::string& text) { fields["queue"] = file_text_or_literal(text); });
  GivenPosition given;
  int width = 0;
  read_field(fields, "board", [&](const std::string& text) {
    given = GivenPosition::parse(file_text_or_literal(text));
    width = given.pages.empty() ? width_of_board(given.drawing) : kFumenWidth;
  });
  fields["board"] = given.drawing;
  line.fumen_pages = given.pages;
  line.solve_height = given.height;
  read_field(fields, "page", [&](std::string_view text) {
    if (given.pages.empty()) throw Error("it needs a fumen as --board");
    line.fumen_page = parse_int(text, 1, static_cast<int>(given.pages.size())) - 1;
  });

  // These commands study a position. They default to the 10-wide guideline well, unless the board
  // is 12 wide, and they accept a drawing with full rows.
  const bool studies_position = line.verb == Verb::Drill || line.verb == Verb::Edit ||
                                line.verb == Verb::Solve || line.verb == Verb::Cover ||
                                line.verb == Verb::Export;
  if (width == kFumenWidth || (studies_position && width != kColumns))
    fields.try_emplace("rules", "guideline");
  if (given.pages.empty() && !studies_position) return;

  EditorState state{&all_rule_sets().front()};
  read_field(fields, "rules",
             [&](std::string_view text) { state.rules = &row_named(all_rule_sets(), text); });
  read_field(fields, "board", [&](std::string_view drawing) {
    if (given.pages.empty()) {
      state.position.board = parse_board(*state.rules, drawing, FullRows::Allowed);
    } else {
      state.position = read_fumen_page(line, fields, *state.rules);
    }
  });
  line.drawn_board = state.position.board;
  line.full_rows = state.full_row_count();
  fields["board"] = format_board(*state.rules, state.playable_position().board);
}

void read_cover_targets(CommandLine& line, const Fields& fields) {
  const Rules& rules = *line.setup.rules;
  std::vector<CoverTarget>& targets = line.cover_targets;
  if (line.fumen_pages.empty()) {
    targets = {CoverTarget::from_drawing(rules, line.drawn_board)};
  } else {
    targets = CoverTarget::from_fumen(rules, std::span(line.fumen_pages).subspan(line.fumen_page),
                                      /*first_only=*/fields.contains("page"));
  }
  const std::size_t mirror_count = fields.contains("mirror") ? targets.size() : 0;
  for (std::size_t i = 0; i < mirror_count; ++i) targets.push_back(targets[i].mirrored(rules));
}

std::string file_text_or_literal(const std::string& argument) {
  if (!is_regular_file(argument) && !looks_like_file_name(argument)) return argument;
  const std::optional<std::string> bytes = read_file(argument, kMaxFumenBytes);
  if (!bytes) throw FileError("read", argument, ENOENT);
  std::string text = decode_text(*bytes).text;
  if (trimmed(text).empty()) throw Error(argument + " is empty");
  return text;
}

}  // namespace blocks
