#include "tbp/messages.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace blocks::tbp {
namespace {

// These lists are indexed by the piece's rotation and by Spin.
Words orientation_names() { return {"north", "east", "south", "west"}; }
Words spin_names() { return {"none", "mini", "full"}; }

// Returns TBP's centre cell within the engine's 4x4 box. I and O rotate around a corner between
// cells, so their centre cell is different in each rotation.
Point centre_of(Shape shape, int rotation) {
  constexpr std::array<Point, 4> kCentresOfI = {{{1, 1}, {2, 1}, {2, 2}, {1, 2}}};
  constexpr std::array<Point, 4> kCentresOfO = {{{1, 1}, {1, 0}, {2, 0}, {2, 1}}};
  if (shape == Shape::I) return kCentresOfI[rotation];
  if (shape == Shape::O) return kCentresOfO[rotation];
  return {1, 1};
}

std::string shapes_json(const std::vector<Shape>& shapes) {
  std::vector<std::string> letters(shapes.size());
  std::transform(shapes.begin(), shapes.end(), letters.begin(), shape_json);
  return json::array(letters);
}

std::string cell_json(int cell) {
  const char letter = letter_of(cell);
  if (letter == '.') return "null";
  if (letter == '#') return json::text("G");
  return json::text(std::string(1, letter));
}

// TBP's board is taller than the engine's, so its top rows are always empty.
std::string board_json(const Board& board) {
  std::vector<std::string> rows;
  for (int height = 0; height < kHeight; ++height) {
    std::vector<std::string> row(kWidth);
    for (int x = 0; x < kWidth; ++x)
      row[x] = cell_json(height < kRows ? board[kRows - 1 - height][x] : kEmpty);
    rows.push_back(json::array(row));
  }
  return json::array(rows);
}

// Returns the shapes that are left in the 7-bag after the last piece of the queue. This gives
// nothing away, because any player could work it out by counting pieces.
std::vector<Shape> remaining_in_bag(const Engine& engine, const StartPosition& start,
                                    const std::vector<Shape>& queue) {
  // A held piece that the starting position supplied did not come out of a bag.
  const int dealt_to_hold = engine.held() && !start.held ? 1 : 0;
  const auto dealt = engine.pieces() + std::ssize(queue) + dealt_to_hold;
  const auto dealt_from_this_bag = dealt % kShapes;
  std::vector<Shape> remaining = parse_queue(kShapeLetters);
  for (const Shape shape : std::span(queue).last(dealt_from_this_bag)) std::erase(remaining, shape);
  return remaining;
}

// A given queue may hold any pieces, so it does not follow the seven-bag rule.
bool uses_seven_bag(const Setup& setup) {
  return setup.rules->randomiser == Randomiser::Bag && setup.start.queue.empty();
}

std::string randomizer_name_json(const Setup& setup) {
  return json::text(uses_seven_bag(setup) ? "seven_bag" : "unknown");
}

}  // namespace

std::string unsupported_reason(const Setup& setup) {
  const Rules& rules = *setup.rules;
  if (rules.width != kWidth) return "a well that is " + std::to_string(rules.width) + " wide";
  if (rules.game->buttons) return "the " + std::string(rules.name) + " rules";
  if (!rules.hold) return "rules without hold";
  if (setup.level > rules.first_level) return "gravity above level 1";
  return "";
}

std::string message(std::string_view type, json::Members members) {
  members.emplace(members.begin(), "type", json::text(type));
  return json::object(members);
}

std::string rules_message(const Setup& setup) {
  return message("rules", {{"randomizer", randomizer_name_json(setup)}});
}

std::string start_message(const Match& match, int side) {
  const Engine& engine = match.game(side).engine();
  // TBP's queue begins with the current piece.
  std::vector<Shape> queue = {engine.piece().shape};
  queue.insert(queue.end(), engine.previews().begin(), engine.previews().end());
  const std::optional<Shape> held = engine.held();
  const Setup& setup = match.setup();
  json::Members randomizer = {{"type", randomizer_name_json(setup)}};
  if (uses_seven_bag(setup))
    randomizer.emplace_back("bag_state", shapes_json(remaining_in_bag(engine, setup.start, queue)));
  return message("start", {{"board", board_json(engine.board())},
                           {"queue", shapes_json(queue)},
                           {"hold", held ? shape_json(*held) : "null"},
                           {"combo", json::number(engine.chain().clears)},
                           {"back_to_back", json::boolean(engine.chain().difficult)},
                           {"randomizer", json::object(randomizer)}});
}

std::string shape_json(Shape shape) {
  return json::text(kShapeLetters.substr(static_cast<int>(shape), 1));
}

Shape parse_shape(const json::Value& letter) {
  return static_cast<Shape>(parse_choice(letter.text(), {"i", "o", "t", "s", "z", "j", "l"}));
}

std::string move_json(const Placement& placement) {
  const Piece& piece = placement.piece;
  const Point centre = centre_of(piece.shape, piece.turn);
  const std::string location =
      json::object({{"type", shape_json(piece.shape)},
                    {"orientation", json::text(orientation_names()[piece.turn])},
                    {"x", json::number(piece.x + centre.x)},
                    {"y", json::number(kRows - 1 - piece.y - centre.y)}});
  const std::string spin = json::text(spin_names()[static_cast<int>(placement.spin)]);
  return json::object({{"location", location}, {"spin", spin}});
}

Placement parse_move(const json::Value& move) {
  constexpr int kMaxCoordinate = 1000;
  const json::Value& location = move["location"];
  const Shape shape = parse_shape(location["type"]);
  const int rotation = parse_choice(location["orientation"].text(), orientation_names());
  const int x = location["x"].integer(-kMaxCoordinate, kMaxCoordinate);
  const int y = location["y"].integer(-kMaxCoordinate, kMaxCoordinate);
  const auto spin = static_cast<Spin>(parse_choice(move["spin"].text(), spin_names()));
  const Point centre = centre_of(shape, rotation);
  return {{shape, rotation, x - centre.x, kRows - 1 - y - centre.y}, spin};
}

}  // namespace blocks::tbp
