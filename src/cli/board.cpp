#include "cli/board.hpp"

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "formats/editor_state.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/notation.hpp"

namespace blocks {

std::string text_or_file(const std::string& given) {
  if (!is_regular_file(given)) return given;
  return decode_text(read_file(given, kMaxFumenBytes).value_or("")).text;
}

GivenPages resolve_board(Fields& given) {
  GivenPages pages;
  std::string field = "board";
  try {
    std::string& board = given["board"];
    board = text_or_file(board);
    if (is_fumen(board)) pages.all = parse_fumen(board);
    if (pages.all.empty() && width_of_board(board) == kFumenWidth)
      given.try_emplace("rules", "guideline");
    if (given.contains("page")) {
      field = "page";
      if (pages.all.empty()) throw Error("it needs a fumen as --board");
      pages.chosen = parse_int(given["page"], 1, static_cast<int>(pages.all.size())) - 1;
    }
    if (pages.all.empty()) return pages;

    field = "rules";
    const Rules& rules =
        row_named(rule_sets(), given.try_emplace("rules", "guideline").first->second);
    field = "board";
    check_fits_fumen(rules);
    const StartPosition position =
        EditorState{&rules, position_from_fumen(std::span(pages.all).subspan(pages.chosen))}
            .playable_position();
    board = format_board(rules, position.board);
    if (given.contains("queue")) return pages;
    given["queue"] = format_queue(position.queue);
    if (position.held && rules.hold) given.try_emplace("hold", format_queue({&*position.held, 1}));
    return pages;
  } catch (const Error& error) {
    throw Error(field + ": " + error.what());
  }
}

}  // namespace blocks
