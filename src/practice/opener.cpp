#include "practice/opener.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/fumen_conversion.hpp"
#include "formats/given_position.hpp"
#include "formats/notation.hpp"
#include "formats/pattern.hpp"
#include "formats/quiz.hpp"
#include "practice/quiz_puzzle.hpp"

namespace blocks {
namespace {

FumenPage page_of(const Board& board) { return to_fumen_page(drill_rules(), board, std::nullopt); }

// Returns a page's field with its piece, or an empty board if the field is too high for the well.
Board picture_on(FumenPage page) {
  page.locks = true;
  page.lock_piece();
  if (page.field[kRows] != FumenPage::Row{}) return {};
  return position_from_fumen({&page, 1}).board;
}

// The title is the first comment, if that is short enough to be a name.
Opener opener_from(std::span<const FumenPage> pages) {
  const std::string& comment = pages.front().comment;
  Opener opener{.title = "Your setup", .pattern = FinderOptions::parse(comment).pattern};
  const std::string_view title = trimmed(comment);
  if (!title.empty() && title == usable_name(title) && opener.pattern.empty() &&
      !Quiz::parse(comment))
    opener.title = title;
  for (const FumenPage& page : pages.first(std::min(pages.size(), Opener::kMaxPages)))
    opener.pages.push_back(picture_on(page));
  return opener;
}

// The pattern is written as an option of solution-finder, so a title must not look like one.
std::string first_comment(const Opener& opener) {
  if (!opener.pattern.empty()) return "-p " + pattern_on_one_line(opener.pattern);
  return FinderOptions::parse(opener.title).pattern.empty() ? opener.title : "";
}

}  // namespace

Opener Opener::from_text(std::string_view text) {
  const EditorState state = EditorState::from_text(text);
  check_fits_fumen(*state.rules);
  Opener opener =
      opener_from(state.pages ? *state.pages : std::vector{page_of(state.position.board)});
  // This call throws if the pattern is invalid.
  if (!opener.pattern.empty()) parse_alternatives(opener.pattern);
  return opener;
}

bool Opener::fits_in_fumen() const { return fits_in_comment(first_comment(*this)); }

std::string Opener::fumen() const {
  std::vector<FumenPage> written(pages.size());
  std::transform(pages.begin(), pages.end(), written.begin(), page_of);
  written.front().comment = first_comment(*this);
  return format_fumen(written);
}

Opener opener_of(const Drill& drill) {
  Opener opener{
      .name = std::string(drill.name), .title = std::string(drill.title), .built_in = true};
  for (const std::string_view drawing : split(drill.drawings, ' '))
    opener.pages.push_back(parse_board(drill_rules(), drawing, FullRows::Allowed));
  return opener;
}

std::optional<Opener> setup_in(const EditorState& state) {
  const StartPosition& position = state.position;
  if (&practice_rules(*state.rules) != state.rules) return std::nullopt;
  std::span<const FumenPage> pages;
  if (state.pages) pages = std::span(*state.pages).subspan(state.page);
  const bool is_fumen = !pages.empty() && position_from_fumen(pages).board == position.board;
  const FumenPage drawn_page = page_of(position.board);
  Opener opener = opener_from(is_fumen ? pages : std::span(&drawn_page, 1));
  const std::vector<Route> routes = read_routes(opener).routes;
  if (routes.empty()) return std::nullopt;

  if (!position.pattern.empty()) {
    opener.pattern = position.pattern;
    const int length = parse_alternatives(opener.pattern).front().length();
    // A shorter pattern gives the pieces that come after the setup, as a quiz does.
    const int pieces = std::min(routes.front().stages.front().pieces, kShapes);
    if (!is_fumen || length < pieces) return std::nullopt;
  } else if (!position.queue.empty()) {
    // Moves that lead to something other than a goal of their own are a setup, a piece a page.
    const bool is_only_moves = is_fumen && position.board == Board{} &&
                               !Quiz::parse(pages.front().comment) &&
                               position.queue == position_from_fumen(pages).queue;
    if (!is_only_moves || make_quiz(state).goal != Puzzle::Goal::Build) return std::nullopt;
  } else if (position.held) {
    opener.pattern = format_shape(*position.held);
  }
  return opener;
}

DrawnRoutes read_routes(const Opener& opener) {
  DrawnRoutes result = join_pages(opener.pages);
  for (Route& route : result.routes) route.title = opener.title;
  return result;
}

std::vector<Route> first_bag_routes(const Opener& opener) {
  std::vector<Route> routes;
  for (const Route& whole : read_routes(opener).routes) {
    const Route route = whole.first_stages(1);
    const CountByShape counts = count_shapes_in(route.drawing, ~CellSet());
    const bool repeats_shape = *std::max_element(counts.begin(), counts.end()) > 1;
    const bool is_listed = std::any_of(routes.begin(), routes.end(), [&](const Route& other) {
      return other.drawing == route.drawing;
    });
    if (route.start() != Board{} || repeats_shape || is_listed) continue;
    routes.insert(routes.end(), {route, route.mirror_image()});
  }
  return routes;
}

}  // namespace blocks
