#include "tbp/messages.hpp"

#include <algorithm>

#include "formats/notation.hpp"

namespace blocks::tbp {
namespace {

Words orientations() { return {"north", "east", "south", "west"}; }
Words spins() { return {"none", "mini", "full"}; }

// Within the engine's box. That of an I or an O goes round the middle of its cells as it turns.
Point centre_of(Shape shape, int turn) {
  constexpr std::array<Point, 4> kOfI = {{{1, 1}, {2, 1}, {2, 2}, {1, 2}}};
  constexpr std::array<Point, 4> kOfO = {{{1, 1}, {1, 0}, {2, 0}, {2, 1}}};
  return shape == Shape::I ? kOfI[turn] : shape == Shape::O ? kOfO[turn] : Point{1, 1};
}

std::string shapes_json(const std::vector<Shape>& shapes) {
  std::vector<std::string> letters(shapes.size());
  std::transform(shapes.begin(), shapes.end(), letters.begin(), shape_json);
  return json::array(letters);
}

std::string board_json(const Board& board) {
  std::vector<std::string> rows;
  for (int y = kRows - 1; y >= kRows - kHeight; --y) {
    std::vector<std::string> row;
    for (int x = 0; x < kWidth; ++x) {
      const char letter = y < 0 ? '.' : letter_of(board[y][x]);
      row.push_back(letter == '.' ? "null"
                                  : json::text(letter == '#' ? "G" : std::string(1, letter)));
    }
    rows.push_back(json::array(row));
  }
  return json::array(rows);
}

// What is left of the bag that the last preview came from, as anyone who counts would know.
std::vector<Shape> rest_of_bag(const Engine& engine, const StartPosition& start,
                               const std::vector<Shape>& queue) {
  const auto dealt = engine.pieces() + std::ssize(queue) + (engine.held() && !start.held ? 1 : 0) -
                     std::ssize(start.queue);
  std::vector<Shape> rest = parse_queue(kShapeLetters);
  for (const Shape shape : std::span(queue).last(dealt > 0 ? dealt % kShapes : 0))
    std::erase(rest, shape);
  return rest;
}

}  // namespace

std::string unsupported_reason(const Setup& setup) {
  const Rules& rules = *setup.rules;
  if (rules.width != kWidth) return "a well that is " + std::to_string(rules.width) + " wide";
  if (!rules.hold) return "rules without hold";
  return setup.level > rules.first_level ? "gravity above level 1" : "";
}

std::string message(std::string_view type, json::Members members) {
  members.emplace(members.begin(), "type", json::text(type));
  return json::object(members) + "\n";
}

std::string start_message(const Match& match, int side) {
  const Engine& engine = match.game(side).engine();
  std::vector<Shape> queue = {engine.piece().shape};
  queue.insert(queue.end(), engine.previews().begin(), engine.previews().end());
  const std::optional<Shape> held = engine.held();
  return message(
      "start",
      {{"board", board_json(engine.board())},
       {"queue", shapes_json(queue)},
       {"hold", held ? shape_json(*held) : "null"},
       {"combo", json::number(engine.chain().clears)},
       {"back_to_back", json::boolean(engine.chain().difficult)},
       {"randomizer", json::object({{"type", json::text("seven_bag")},
                                    {"bag_state", shapes_json(rest_of_bag(
                                                      engine, match.setup().start, queue))}})}});
}

std::string shape_json(Shape shape) {
  return json::text(kShapeLetters.substr(static_cast<int>(shape), 1));
}

Shape read_shape(const json::Value& letter) {
  return static_cast<Shape>(parse_choice(letter.text(), {"i", "o", "t", "s", "z", "j", "l"}));
}

std::string move_json(const Placement& placement) {
  const Piece& piece = placement.piece;
  const Point centre = centre_of(piece.shape, piece.turn);
  const std::string location =
      json::object({{"type", shape_json(piece.shape)},
                    {"orientation", json::text(orientations()[piece.turn])},
                    {"x", json::number(piece.x + centre.x)},
                    {"y", json::number(kRows - 1 - piece.y - centre.y)}});
  return json::object(
      {{"location", location}, {"spin", json::text(spins()[static_cast<int>(placement.spin)])}});
}

Placement read_move(const json::Value& move) {
  constexpr int kFar = 1000;
  const json::Value& location = move["location"];
  const Shape shape = read_shape(location["type"]);
  const int turn = parse_choice(location["orientation"].text(), orientations());
  const Point centre = centre_of(shape, turn);
  return {{shape, turn, location["x"].whole(-kFar, kFar) - centre.x,
           kRows - 1 - location["y"].whole(-kFar, kFar) - centre.y},
          static_cast<Spin>(parse_choice(move["spin"].text(), spins()))};
}

}  // namespace blocks::tbp
