#include "view/scene.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "view/effects.hpp"
#include "view/panels.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

Effects effects_of(const Theme& theme, const Match& match, int side, const Scene& scene) {
  const Game& game = match.game(side);
  const bool on = theme.effects() && scene.moving;
  return {game, on ? game.last_change() + match.since_round_over() + scene.after_end : kNoTime};
}

Rect shaken(Rect well, const Theme& theme, const Effects& effects) {
  if (theme.shakes()) well.x += effects.shake();
  return well;
}

// ---- Words in the well ----

int beat_of(const Match& match, const Scene& scene) {
  const int countdown = (match.countdown() * 3 + Match::kCountdown - 1) / Match::kCountdown;
  return scene.captioned ? std::max(countdown, scene.count) : 0;
}

Tone ending_tone(const Game& game) {
  return game.ending() == Ending::ToppedOut ? Tone::Bad : Tone::Good;
}

// Each well tells its own part, so that nothing has to be laid across both.
TextRows ending_of(const Match& match, int side, int width) {
  const Game& game = match.game(side);
  const bool versus = match.setup().mode->versus();
  if (versus && match.won_round(side))
    return {{match.setup().online ? "WINNER" : ending_title(match), Tone::Good}};
  TextRows rows = {
      {versus && match.won_round(1 - side) ? "OUT" : ending_title(match), ending_tone(game)}};
  append(rows, wrapped(ending_reason(game), width));
  return rows;
}

void add_band(Picture& picture, int top, const TextRows& rows) {
  for (int y = top - 1; y <= top + std::ssize(rows); ++y) {
    const bool written = y >= top && y < top + std::ssize(rows);
    const TextRow row = written ? rows[y - top] : TextRow{};
    const int margin = (2 * picture.width() - text_width(row.first)) / 2;
    picture.add_caption(y, padded_to(padded_to("", margin) + row.first, 2 * picture.width()),
                        row.first_tone);
  }
}

void add_words(Picture& picture, const Match& match, int side, const Scene& scene) {
  constexpr int kKeysWidth = 17;
  const bool versus = match.setup().mode->versus();
  int y = kRows - 1 - static_cast<int>(scene.in_well[side].size()) - 3;
  const bool low = match.game(side).engine().board()[kRows - 5] == Board::value_type{};
  for (const TextRow& row : low ? scene.in_well[side] : TextRows())
    picture.add_caption(y++, padded_to(row.first + row.second, kKeysWidth), Tone::Dim);
  if (versus && match.countdown() > 0 && scene.captioned)
    picture.add_caption(3, "ROUND " + std::to_string(match.round() + 1), Tone::Strong);
  if (match.round_over()) {
    if (scene.captioned) add_band(picture, 8, ending_of(match, side, 2 * picture.width()));
  } else if (versus) {  // it has no panel for them
    y = 4;
    for (const Callout& callout : callouts(match.game(side)))
      picture.add_caption(y++, callout.text, callout.tone);
    y = std::max(y, 9);  // under where a new piece hangs
    for (const TextRow& note : side == 0 ? scene.notes_in_well : TextRows())
      picture.add_caption(y++, note.first, note.first_tone);
  }
}

// At half size a cell has no room for a spot, so there is only the next piece's place.
void add_task(Picture& picture, const Effects& effects, Scale scale, const PuzzlePanel& task) {
  if (scale != Scale::Half && !task.verdict.first.empty()) add_band(picture, 3, {task.verdict});
  Picture::Due due = Picture::Due::Next;
  for (const Target& target : task.targets) {
    picture.target(effects.as_shown(target.cells), target.shape,
                   std::exchange(due, Picture::Due::Later));
    if (scale == Scale::Half) break;
  }
}

void add_all_but_piece(Picture& picture, const Effects& effects, Scale scale, const Match& match,
                       int side, const Scene& scene) {
  effects.add_stack(picture);
  effects.add_light(picture, scale);
  if (const int beat = beat_of(match, scene); beat > 0) {
    constexpr std::array kColors = {Shape::S, Shape::O, Shape::Z};
    picture.add_lettering(5, std::to_string(beat), cell_of(kColors[beat - 1]),
                          Picture::Pixel::Whole);
  }
  if (scale != Scale::Half) add_words(picture, match, side, scene);
  if (scene.hint && side == 0)
    picture.outline(effects.as_shown(cells(*match.setup().rules, *scene.hint)), scene.hint->shape);
  if (scene.puzzle != nullptr) add_task(picture, effects, scale, *scene.puzzle);
}

// At half size a well has no room for letters.
TextRows words_for_small_well(const Match& match, const Scene& scene) {
  if (!scene.captioned) return {};
  if (match.round_over())
    return {{ending_title(match), ending_tone(match.game())}, {ending_reason(match), Tone::Dim}};
  if (match.setup().mode->versus() && match.countdown() > 0)
    return {{"ROUND " + std::to_string(match.round() + 1), Tone::Strong}};
  return {};
}

// ---- Walls ----

Style wall_style(const Theme& theme, const Game& game, const Effects& effects) {
  constexpr int kDangerRow = 4;
  constexpr int kWarningRow = 7;
  const auto reaches = [&](int row) { return game.engine().board()[row] != Board::value_type{}; };
  if (!game.over() && reaches(kDangerRow)) return theme.style(Tone::Bad);
  if (!game.over() && reaches(kWarningRow)) return theme.style(Tone::Warn);
  const std::optional<int> lit = effects.wall_color();
  return lit ? theme.ink(*lit) : theme.style(Tone::Frame);
}

std::string floor_caption(const Match& match, int side, const std::string& name, int width) {
  if (!match.setup().mode->versus()) return "";
  const int rounds = match.setup().rounds;
  std::string marks;
  for (int i = 0; i < rounds; ++i) marks += i < match.wins(side) ? " ●" : " ○";
  if (rounds > 4) marks = " " + std::to_string(match.wins(side)) + "/" + std::to_string(rounds);
  return clipped(name.empty() ? match.setup().name_of(side) : name, width - text_width(marks)) +
         marks;
}

// The left wall shows what is coming at the player, and the right how far they have come.
void draw_meters(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Game& game) {
  const int blocks = kRows - game.engine().rules().spawn_rows;
  const int ready = game.incoming().ready(game.last_change());
  draw_meter(canvas, theme, scale, well, Wall::Left, 0, ready, Tone::Bad);
  draw_meter(canvas, theme, scale, well, Wall::Left, ready, game.incoming().rows(), Tone::Warn);
  if (game.mode().garbage == Garbage::Rise) {
    const int percent = game.rise_percent();
    draw_meter(canvas, theme, scale, well, Wall::Left, 0, percent * blocks / 100,
               percent > 80 ? Tone::Bad : Tone::Warn);
  }
  draw_meter(canvas, theme, scale, well, Wall::Right, 0, percent_done(game) * blocks / 100,
             Tone::Good);
}

// Without effects, which would draw the eye from the player's own well.
void draw_rival(Canvas& canvas, const Theme& theme, const Layout& layout, const Match& rival,
                const Scene& scene) {
  const Game& game = rival.game();
  const Rect well = layout.sides[1].well;
  const bool race = game.mode().ranking == Ranking::Time;
  const std::string figure =
      race ? std::to_string(std::max(game.goal() - game.progress(), 0)) + " left"
           : with_commas(game.engine().score());
  draw_walls(canvas, theme, layout.rival_scale, well, game.engine().rules(),
             theme.style(Tone::Frame),
             (layout.rival_scale == Scale::Half ? "" : "REPLAY · ") + figure);
  draw_meters(canvas, theme, layout.rival_scale, well, game);
  draw_inside(canvas, theme, layout.rival_scale, well, rival, 0,
              {.moving = false, .captioned = rival.over(), .hidden = scene.hidden});
}

}  // namespace

Inside draw_inside(Canvas& canvas, const Theme& theme, Scale scale, Rect well, const Match& match,
                   int side, const Scene& scene) {
  const Engine& engine = match.game(side).engine();
  Picture picture = Picture::empty_well(engine.rules());
  const Effects effects = effects_of(theme, match, side, scene);
  if (!scene.hidden) add_all_but_piece(picture, effects, scale, match, side, scene);
  Inside inside(picture, effects.drops(), scale, {well.x + 1, well.y});
  inside.draw(canvas, theme);
  const bool no_room = engine.top_out() == TopOut::BlockOut;  // that piece stays on show
  const bool in_puzzle = scene.puzzle == nullptr || scene.puzzle->pieces > 0;
  if (!scene.hidden && in_puzzle && (no_room || (engine.in_play() && !match.round_over())))
    inside.move_piece(canvas, theme, engine);
  return inside;
}

std::vector<Inside> draw_scene(Canvas& canvas, const Theme& theme, const Match& match,
                               const Scene& scene) {
  std::vector<Inside> insides;
  const Rules& rules = *match.setup().rules;
  const Layout layout = scene.rival != nullptr ? lay_out_race(canvas.size(), rules)
                                               : lay_out(canvas.size(), rules, match.sides());
  if (layout.cramped() && match.sides() == 2 && layout.scale != Scale::Half &&
      !scene.notes.empty()) {
    Scene inward = scene;  // the only row for them holds the floors and the names
    inward.notes_in_well = std::exchange(inward.notes, {});
    return draw_scene(canvas, theme, match, inward);
  }
  if (scene.rival != nullptr) draw_rival(canvas, theme, layout, *scene.rival, scene);
  TextRows status = draw_panels(canvas, theme, layout, match, scene);
  for (int side = 0; side < match.sides(); ++side) {
    const Game& game = match.game(side);
    const Effects effects = effects_of(theme, match, side, scene);
    const Rect well = shaken(layout.sides[side].well, theme, effects);
    draw_walls(canvas, theme, layout.scale, well, game.engine().rules(),
               wall_style(theme, game, effects),
               floor_caption(match, side, scene.names[side], well.width));
    draw_meters(canvas, theme, layout.scale, well, game);
    insides.push_back(draw_inside(canvas, theme, layout.scale, well, match, side, scene));
  }
  for (int side = 0; side < match.sides(); ++side) {
    const Effects effects = effects_of(theme, match, side, scene);
    effects.draw_sparks(canvas, theme, layout.scale, layout.sides[side].well);
    effects.draw_attack(canvas, theme, layout.scale, layout.sides[side].well,
                        layout.sides[1 - side].well);
  }
  const TextRows words =
      layout.scale == Scale::Half ? words_for_small_well(match, scene) : TextRows();
  draw_line(canvas, theme, layout.status_row, words.empty() ? status : words);
  return insides;
}

}  // namespace blocks
