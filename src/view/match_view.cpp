#include "view/match_view.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "game/targeting.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

Effects effects_of(const Theme& theme, const Match& match, int side, const Scene& scene) {
  const Game& game = match.game(side);
  if (!theme.shows_effects() || !scene.show_effects) return {game, kNoTime};
  // The clock of a game stops when it ends, though the other sides may play on.
  const bool went_out_early = match.sides() > 2 && game.over();
  const Ms stopped_for =
      went_out_early ? match.round_time() - game.time() : match.since_round_over();
  return {game, game.last_change_time() + std::max(stopped_for, 0) + scene.time_since_end};
}

bool row_has_blocks(const Game& game, int y) {
  return game.engine().board()[y] != Board::value_type{};
}

Tone ending_tone(const Game& game) {
  return game.ending() == Ending::ToppedOut ? Tone::Bad : Tone::Good;
}

TextRow round_caption(const Match& match) {
  return {"ROUND " + std::to_string(match.round() + 1), Tone::Strong};
}

// ---- The inside of a well ----

// These are the rows of the board at which text is written in a well.
constexpr int kHeadlineRow = 3;
constexpr int kCalloutRow = 4;
constexpr int kCountdownRow = 5;
constexpr int kEndingRow = 8;
constexpr int kNotesRow = 9;

// Writes rows on a strip across the whole well, with a blank row above and below.
void add_banner(Picture& picture, int top, TextRows rows) {
  const int columns = 2 * picture.width();
  rows.insert(rows.begin(), TextRow{});
  rows.emplace_back();
  int y = top - 1;
  for (const TextRow& row : rows)
    picture.add_caption(y++, centred_in(row.first, columns), row.first_tone);
}

void add_countdown(Picture& picture, const Match& match, const Scene& scene) {
  constexpr std::array kColors = {Shape::S, Shape::O, Shape::Z};
  const int round_countdown = (match.countdown() * 3 + Match::kCountdown - 1) / Match::kCountdown;
  const int count = std::max(round_countdown, scene.count_in);
  if (count == 0 || !scene.show_captions) return;
  picture.add_large_text(kCountdownRow, std::to_string(count), cell_of(kColors[count - 1]),
                         Picture::Pixel::Whole);
}

// The key hints are written just above the lowest rows, and disappear once the stack reaches them.
void add_key_hints(Picture& picture, const Game& game, const TextRows& keys) {
  constexpr int kWidth = 17;
  constexpr int kRowsBelow = 4;
  if (row_has_blocks(game, kRows - kRowsBelow - 1)) return;
  int y = kRows - kRowsBelow - height_of(keys);
  for (const TextRow& row : keys)
    picture.add_caption(y++, padded_to(row.first + row.second, kWidth), Tone::Dim);
}

// In versus each well shows only its own result, so that no text has to span both.
TextRows ending_rows(const Match& match, int side, int width) {
  const Game& game = match.game(side);
  if (match.won_round(side)) {
    const bool played_here = !match.setup().online && !match.setup().source;
    return {{}, {played_here ? ending_title(match) : "WINNER", Tone::Good}, {}};
  }
  if (match.sides() > 2) {
    const std::optional<int> attacker = match.knocked_out_by(side);
    TextRows rows = {{"OUT · " + place_text(match.place(side)), Tone::Bad}};
    append(rows, wrapped_rows(attacker ? "knocked out by" : ending_reason(game), width));
    if (attacker) append(rows, wrapped_rows(match.setup().name_of(*attacker), width));
    return rows;
  }
  const bool lost_round = match.round_winner().has_value();
  TextRows rows = {{lost_round ? "LOST" : ending_title(match), ending_tone(game)}};
  append(rows,
         wrapped_rows(match.round_refused() ? ending_reason(match) : ending_reason(game), width));
  return rows;
}

void add_captions(Picture& picture, const Match& match, int side, const Scene& scene) {
  const bool versus = match.setup().mode->versus();
  add_key_hints(picture, match.game(side), scene.keys_in_well[side]);
  if (versus && match.countdown() > 0 && scene.show_captions)
    picture.add_caption(kHeadlineRow, round_caption(match).first, Tone::Strong);
  if (match.round_over() || (match.sides() > 2 && match.game(side).over())) {
    if (scene.show_captions)
      add_banner(picture, kEndingRow, ending_rows(match, side, 2 * picture.width()));
    return;
  }
  // Versus has no panel for callouts, so they are written in the well.
  if (!versus) return;
  int y = kCalloutRow;
  for (const Callout& callout : callouts(match.game(side)))
    picture.add_caption(y++, callout.text, callout.tone);
  if (side != 0) return;
  y = std::max(y, kNotesRow);
  for (const TextRow& note : scene.notes_in_well)
    picture.add_caption(y++, note.first, note.first_tone);
}

// A half-scale cell has no room for the mark of a later target, so only the next one is shown.
void add_puzzle(Picture& picture, const Effects& effects, Scale scale, const PuzzlePanel& puzzle) {
  if (scale != Scale::Half && !puzzle.verdict.first.empty())
    add_banner(picture, kHeadlineRow, {puzzle.verdict});
  bool is_next = true;
  for (const Target& target : puzzle.targets) {
    picture.add_target(effects.as_shown(target.cells), target.shape, is_next);
    if (scale == Scale::Half) break;
    is_next = false;
  }
}

void add_falling_piece(Picture& picture, const Theme& theme, const Effects& effects,
                       const Engine& engine) {
  const Piece& piece = engine.piece();
  if (theme.shows_ghost() && engine.in_play()) {
    const Piece ghost = landed(engine.rules(), engine.board(), piece);
    for (const Point& point : effects.as_shown(cells(engine.rules(), ghost)))
      picture.add(point, Layer::Ghost, cell_of(piece.shape));
  }
  // A clutch can lift a piece wholly above the board. The top row then shows its columns.
  const auto points = cells(engine.rules(), piece);
  const bool out_of_sight = points.back().y < 0 && !engine.rules().lock_out;
  for (const Point& point : points)
    picture.add({point.x, out_of_sight ? 0 : point.y}, Layer::Falling, cell_of(piece.shape));
}

// ---- What surrounds the wells ----

Style wall_style(const Theme& theme, const Game& game, const Effects& effects) {
  constexpr int kDangerRow = 4;
  constexpr int kWarningRow = 7;
  if (!game.over() && row_has_blocks(game, kDangerRow)) return theme.style(Tone::Bad);
  if (!game.over() && row_has_blocks(game, kWarningRow)) return theme.style(Tone::Warn);
  const std::optional<int> color = effects.wall_color();
  return color ? theme.piece_text_style(*color) : theme.style(Tone::Frame);
}

// Returns the player's name and the rounds that they have won, and their targeting if there are
// several opponents.
std::string versus_caption(const Match& match, int side, int width) {
  constexpr int kMinWidthForTargetingAndName = 22;
  constexpr int kMaxRoundsAsDots = 4;
  const int rounds = match.setup().rounds;
  std::string wins;
  if (rounds > kMaxRoundsAsDots) {
    wins = " " + std::to_string(match.wins(side)) + "/" + std::to_string(rounds);
  } else {
    for (int i = 0; i < rounds; ++i) wins += i < match.wins(side) ? " ●" : " ○";
  }
  if (match.sides() > 2) {
    if (rounds == 1) wins.clear();
    std::string targeting(name_of(match.targeting(side)));
    if (width < kMinWidthForTargetingAndName) return targeting;
    wins += " ▸ " + targeting;
  }
  return clipped_to_width(match.setup().name_of(side), width - text_width(wins)) + wins;
}

Meters meters_of(const Game& game) {
  return {.incoming_rows = game.incoming().rows(),
          .ready_rows = game.incoming().ready_rows(game.last_change_time()),
          .rise_percent = game.mode().garbage == Garbage::Rise ? game.rise_percent() : 0,
          .done_percent = percent_done(game),
          .surge_rows = game.mode().versus() ? surge_charge(game) : 0,
          .has_hidden_rows = game.hidden_rows().count() > 0};
}

SidePanels side_panels(const Theme& theme, const Layout& layout, const Match& match, int side,
                       const Scene& scene) {
  const Game& game = match.game(side);
  const Engine& engine = game.engine();
  const Effects effects = effects_of(theme, match, side, scene);
  const Rect well = layout.sides[side].well;
  SidePanels panels{
      .walls = {.area = well, .style = wall_style(theme, game, effects), .meters = meters_of(game)},
      .can_hold = engine.can_hold(),
      .level = effects.level(),
      .score = engine.score(),
      .main_figure = main_figure(game),
      .goal_figure = goal_figure(game),
      .minor_figures = minor_figures(game),
      .temporary_figures = temporary_figures(game),
      .piece_counts = piece_counts_of(game, effects.level()),
      .callouts = callouts(game),
      .sparks = effects.sparks(layout.scale, well),
      .attack = effects.attack()};
  if (theme.shakes_well()) panels.walls.area.x += effects.shake();
  if (match.setup().mode->versus()) panels.walls.caption = versus_caption(match, side, well.width);
  if (!scene.hide_pieces) {
    panels.held = engine.held();
    panels.previews.assign(engine.previews().begin(), engine.previews().end());
  }
  return panels;
}

WellWalls race_opponent_walls(const Theme& theme, const Layout& layout, const Game& game) {
  std::string caption = layout.race_opponent_scale == Scale::Half ? "" : "REPLAY · ";
  if (game.mode().ranking == Ranking::Time) {
    caption += std::to_string(std::max(game.goal() - game.progress(), 0)) + " left";
  } else {
    caption += with_commas(game.engine().score());
  }
  return {layout.sides[1].well, theme.style(Tone::Frame), caption, meters_of(game)};
}

// A half-scale well has no room for letters, so its captions go on the status line.
TextRows captions_for_status_line(const Match& match) {
  if (match.round_over())
    return {{ending_title(match), ending_tone(match.game())}, {ending_reason(match), Tone::Dim}};
  if (match.setup().mode->versus() && match.countdown() > 0) return {round_caption(match)};
  return {};
}

Surroundings surroundings_of(const Theme& theme, const Layout& layout, const Match& match,
                             Scene scene, const Match* race_opponent) {
  Surroundings result{.rules = match.setup().rules, .layout = layout};
  const bool many = match.sides() > 2;
  for (int side = 0; side < (many ? 1 : match.sides()); ++side)
    result.sides.push_back(side_panels(theme, layout, match, side, scene));
  if (many) result.opponents = opponent_cards(match, layout.opponents);
  if (match.setup().mode->versus())
    result.versus_clock = clock_text(std::max(match.round_time() - match.since_round_over(), 0), 0);
  if (race_opponent != nullptr)
    result.race_opponent = race_opponent_walls(theme, layout, race_opponent->game());
  if (layout.scale == Scale::Half && scene.show_captions)
    result.captions = captions_for_status_line(match);
  result.scene = std::move(scene);
  return result;
}

}  // namespace

Picture well_picture(const Theme& theme, Scale scale, const Match& match, int side,
                     const Scene& scene) {
  const Engine& engine = match.game(side).engine();
  const Effects effects = effects_of(theme, match, side, scene);
  Picture picture = Picture::empty_well(engine.rules(), effects.level());
  if (scene.hide_pieces) return picture;

  effects.add_stack(picture);
  effects.add_light(picture, scale);
  add_countdown(picture, match, scene);
  if (scale != Scale::Half) add_captions(picture, match, side, scene);
  if (scene.hint && side == 0)
    picture.add_outline(effects.as_shown(scene.hint->cells), scene.hint->shape);
  if (scene.puzzle) add_puzzle(picture, effects, scale, *scene.puzzle);

  // A piece that had no room to spawn stays in sight, to show why the game ended.
  const bool has_piece =
      engine.top_out() == TopOut::BlockOut || (engine.in_play() && !match.round_over());
  const bool puzzle_is_out_of_pieces = scene.puzzle && scene.puzzle->pieces_left == 0;
  if (has_piece && !puzzle_is_out_of_pieces) add_falling_piece(picture, theme, effects, engine);
  return picture;
}

void MatchView::draw(Canvas& canvas, const Theme& theme, const Match& match, Scene scene,
                     const Match* race_opponent) {
  const Rules& rules = *match.setup().rules;
  const Layout layout = race_opponent != nullptr ? lay_out_race(canvas.size(), rules)
                                                 : lay_out(canvas.size(), rules, match.sides());
  // In a short window the status line covers the players' names, so notes go inside the well.
  if (layout.status_covers_floor() && match.sides() > 1 && layout.scale != Scale::Half)
    scene.notes_in_well.swap(scene.notes);

  Surroundings surroundings =
      surroundings_of(theme, layout, match, std::move(scene), race_opponent);
  if (canvas.revision() != canvas_revision_ || surroundings != drawn_surroundings_) {
    canvas.clear();
    draw_surroundings(canvas, theme, surroundings);
    drawn_surroundings_ = std::move(surroundings);
    drawn_wells_ = {};
    canvas_revision_ = canvas.revision();
  }
  draw_wells(canvas, theme, match);
  draw_small_wells(canvas, theme, match, *drawn_surroundings_);
  if (race_opponent != nullptr) {
    // The race opponent's well has no effects, since they would distract from the player's own.
    const Scene opponent_scene{.show_effects = false,
                               .show_captions = race_opponent->over(),
                               .hide_pieces = drawn_surroundings_->scene.hide_pieces};
    draw_well(canvas, theme, 1,
              well_picture(theme, layout.race_opponent_scale, *race_opponent, 0, opponent_scene),
              layout.race_opponent_scale, layout.sides[1].well);
  }
}

void MatchView::draw_wells(Canvas& canvas, const Theme& theme, const Match& match) {
  if (!drawn_surroundings_ || canvas.revision() != canvas_revision_) return;
  const Surroundings& surroundings = *drawn_surroundings_;
  const Scale scale = surroundings.layout.scale;
  for (int side = 0; side < std::ssize(surroundings.sides); ++side) {
    draw_well(canvas, theme, side, well_picture(theme, scale, match, side, surroundings.scene),
              scale, surroundings.sides[side].walls.area);
  }
}

// A small well has no captions and no effects, which would draw the eye from the player's own well.
void MatchView::draw_small_wells(Canvas& canvas, const Theme& theme, const Match& match,
                                 const Surroundings& surroundings) {
  constexpr int kRowsLeftOut = kRows - kSmallWellRows;
  const OpponentsLayout& layout = surroundings.layout.opponents;
  for (int side = 1; side < match.sides() && layout.scale; ++side) {
    const Game& game = match.game(side);
    Picture picture = Picture::empty_well(game.engine().rules(), game.engine().level());
    if (!surroundings.scene.hide_pieces) {
      picture.add(game.engine().board(), game.over() ? Layer::Dead : Layer::Locked);
      if (game.engine().in_play() && !game.over())
        picture.add(game.engine().piece(), Layer::Falling);
    }
    picture.erase_top_rows(kRowsLeftOut);
    Rect walls = layout.tile_of(side - 1);
    walls.y -= rows_of(kRowsLeftOut, *layout.scale);
    draw_well(canvas, theme, side, picture, *layout.scale, walls);
  }
}

void MatchView::draw_well(Canvas& canvas, const Theme& theme, int index, const Picture& picture,
                          Scale scale, Rect walls) {
  std::optional<Picture>& drawn = drawn_wells_[index];
  picture.draw(canvas, theme, scale, {walls.x + 1, walls.y}, drawn ? &*drawn : nullptr);
  drawn = picture;
  canvas_revision_ = canvas.revision();
}

}  // namespace blocks
