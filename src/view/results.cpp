#include "view/results.hpp"

#include <algorithm>

#include "view/charts.hpp"
#include "view/effects.hpp"
#include "view/figures.hpp"
#include "view/font.hpp"
#include "view/tables.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

using std::to_string;

constexpr int kSplits = 4;
constexpr std::size_t kGamesCharted = 30;

bool is_race(const Match& match) { return match.setup().mode->ranking == Ranking::Time; }

// ---- Against other games ----

std::string gap_text(const Match& match, std::int64_t gap) {
  return is_race(match) ? ratio_text(std::abs(gap), 1000, 2) + " s" : with_commas(std::abs(gap));
}

TextRow against_rival(const Match& match, const Stats& rival) {
  if (match.game().ending() == Ending::ToppedOut)
    return {"The replay went the distance", Tone::Dim};
  const std::int64_t lead =
      is_race(match) ? rival.time - match.total().time : match.total().score - rival.score;
  if (lead == 0) return {"Level with", Tone::Text, " the replay", Tone::Dim};
  return {gap_text(match, lead) + (lead > 0 ? " ahead of" : " behind"),
          lead > 0 ? Tone::Good : Tone::Text, " the replay", Tone::Dim};
}

TextRow against_best(const Result& result) {
  const Match& match = result.match;
  if (result.rival) return against_rival(match, *result.rival);
  const std::vector<Score> top = result.scores.top(category_of(match.setup()));
  const std::size_t other = result.rank() == 1 ? 1 : 0;
  if (other >= top.size() || !top[other].counts())
    return {result.rank() == 1 ? "The first of its kind" : "", Tone::Dim};
  const Score& best = top[other];
  if (!result.ranked) return {"Your best is " + ranked_text(best), Tone::Dim};
  const std::int64_t gap =
      is_race(match) ? match.total().time - best.time : match.total().score - best.score;
  if (other == 1) {
    return {gap_text(match, gap) + (is_race(match) ? " faster" : " more"), Tone::Good,
            " than on " + date_text(best.date), Tone::Dim};
  }
  return {gap == 0 ? "Level with" : gap_text(match, gap) + " behind", Tone::Text,
          " your best of " + ranked_text(best), Tone::Dim};
}

TextRow recent_average(const Result& result) {
  constexpr std::size_t kAveraged = 12;
  const std::vector<Score> games = result.scores.recent(category_of(result.match.setup()));
  const std::span<const Score> last = std::span(games).last(std::min(games.size(), kAveraged));
  if (last.size() < 2) return {};
  std::int64_t sum = 0;
  for (const Score& game : last) sum += is_race(result.match) ? game.time : game.score;
  const std::int64_t mean = sum / std::ssize(last);
  return {
      "last " + to_string(last.size()) + " average " +
          (is_race(result.match) ? short_clock_text(static_cast<Ms>(mean), 2) : with_commas(mean)),
      Tone::Dim};
}

std::string badge_of(const Result& result) {
  const int rank = result.rank();
  if (rank > 0) return standing_text(category_of(result.match.setup()), rank);
  return result.ranked || result.match.setup().mode->ranking == Ranking::None ? "" : "unranked";
}

std::string headline_of(const Match& match) {
  return is_race(match) ? short_clock_text(match.total().time, 3) : to_string(match.total().score);
}

// ---- Splits ----

struct Split {
  std::string label;
  std::int64_t value;
  std::optional<std::int64_t> best;
};

std::int64_t score_at(const Splits& pace, Ms time) {
  const auto locks =
      std::upper_bound(pace.pieces.begin(), pace.pieces.end(), time) - pace.pieces.begin();
  return locks == 0 ? 0 : pace.scores[locks - 1];
}

// A race is parted by its lines, and any other game by its time.
std::vector<Split> splits_of(const Result& result) {
  const Match& match = result.match;
  const int goal = match.setup().lines;
  const int parts = is_race(match) ? std::min(goal, kSplits) : kSplits;
  std::vector<Split> splits;
  for (int part = 0; part < parts; ++part) {
    const std::int64_t whole =
        is_race(match) ? goal : std::max(match.setup().mode->time_limit, match.time());
    const auto from = static_cast<int>(whole * part / parts);
    const auto to = static_cast<int>(whole * (part + 1) / parts);
    const auto in = [&](const Splits& pace) -> std::optional<std::int64_t> {
      if (!is_race(match))
        return pace.pieces.empty()
                   ? std::nullopt
                   : std::optional(score_at(pace, to) - (part == 0 ? 0 : score_at(pace, from)));
      if (std::ssize(pace.lines) < to) return std::nullopt;
      return pace.lines[to - 1] - (from == 0 ? 0 : pace.lines[from - 1]);
    };
    if (const auto value = in(result.splits))
      splits.push_back({is_race(match) ? to_string(to) : clock_text(to, whole < 8000 ? 1 : 0),
                        *value, in(result.best_splits)});
  }
  return splits;
}

void draw_splits(Canvas& canvas, const Theme& theme, Rect area, const Result& result) {
  const bool race = is_race(result.match);
  const std::vector<Split> splits = splits_of(result);
  if (splits.empty())
    draw_rows(canvas, theme, area.rows(area.height / 2, 1),
              {centred("It ended before the first", Tone::Dim)});
  const auto text = [&](std::int64_t value) {
    return race ? ratio_text(value, 1000, 2) : with_commas(value);
  };
  std::int64_t most = 0;
  int labels = 0;
  for (const Split& split : splits) {
    most = std::max(most, split.value);
    labels = std::max(labels, text_width(split.label));
  }
  const int values = text_width(text(most)) + 2;
  const int gaps = !splits.empty() && splits[0].best ? values + 1 : 0;
  const int step = std::max((area.height - 1) / kSplits, 1);
  int y = area.y + (step > 1 ? 1 : 0);
  for (const Split& split : splits) {
    const std::int64_t exact = split.value - split.best.value_or(split.value);
    const std::int64_t gap = text(std::abs(exact)) == text(0) ? 0 : exact;
    const Tone tone = gap == 0 ? Tone::Accent : race == (gap < 0) ? Tone::Good : Tone::Bad;
    const int line = y + (step - 1) / 2;
    const int x =
        canvas.text(area.x, line, right_aligned(split.label, labels), theme.style(Tone::Dim));
    canvas.text(x, line, right_aligned(text(split.value), values));
    draw_bar(canvas,
             {x + values + 1, y, area.right() - x - values - 1 - gaps, std::max(step - 1, 1)},
             split.value, most, theme.style(tone));
    if (split.best)
      canvas.text(area.right() - gaps + 1, line,
                  right_aligned((gap < 0   ? "-"
                                 : gap > 0 ? "+"
                                           : "") +
                                    text(std::abs(gap)),
                                gaps - 1),
                  theme.style(tone));
    y += step;
  }
  if (splits.empty()) return;
  draw_rows(canvas, theme, area.rows(area.height - 1, 1),
            {stat_row(race ? "lines, seconds" : "time, points",
                      gaps == 0      ? ""
                      : result.rival ? "against the replay"
                                     : "against the best",
                      Tone::Dim)});
}

// ---- The game itself ----

std::vector<Figure> figures_of(const Result& result) {
  const Stats stats = result.match.total();
  return {is_race(result.match) ? Figure{"score", to_string(stats.score)}
                                : Figure{"time", clock_text(stats.time, 1)},
          {"lines", to_string(stats.lines)},
          {"pieces", to_string(stats.pieces)},
          {"pieces/s", pace_text(stats)},
          {"keys/piece", ratio_text(stats.keys, stats.pieces, 2)},
          {"faults", to_string(stats.faults)},
          {"singles", to_string(stats.clears[1])},
          {"doubles", to_string(stats.clears[2])},
          {"triples", to_string(stats.clears[3])},
          {"quads", to_string(stats.clears[4])},
          {"T-spins", to_string(stats.spins)},
          {"best combo", to_string(stats.best_combo)}};
}

void draw_figures(Canvas& canvas, const Theme& theme, Rect area,
                  const std::vector<Figure>& figures) {
  const bool large = area.height >= 15;
  const int down = 3;
  const int across = static_cast<int>(figures.size()) / down;
  const int width = (area.width + 2) / across;
  for (int i = 0; i < std::ssize(figures); ++i) {
    const Rect cell{area.x + i / down * width, area.y + (large ? 1 + i % down * 5 : i % down),
                    width - 2, 1};
    if (large) {
      canvas.text(cell.x, cell.y, figures[i].label, theme.style(Tone::Dim));
      draw_large(canvas, theme, cell.rows(1, 3), figures[i].value, theme.style(Tone::Strong),
                 FontSize::Small);
    } else {
      draw_rows(canvas, theme, cell, {stat_row(figures[i].label, figures[i].value)});
    }
  }
}

// In hundredths of a piece a second, over equal stretches of the game.
void draw_pace(Canvas& canvas, const Theme& theme, Rect area, const Result& result) {
  const Ms duration = std::max(result.match.time(), 1);
  const int room = std::max(area.width - 5, 3);
  const int wanted = std::clamp(static_cast<int>(result.splits.pieces.size()) / 5, 1, room / 3);
  const int stretches = room / (room / wanted);  // as many as fill it
  std::vector<std::int64_t> rates(stretches);
  for (const Ms time : result.splits.pieces)
    rates[std::int64_t{time} * stretches / (duration + 1)] += 100'000;
  for (std::int64_t& rate : rates) rate = rate * stretches / duration;
  draw_chart(canvas, theme, area,
             {.form = Series::Form::Bars,
              .values = rates,
              .label = [](std::int64_t rate) { return ratio_text(rate, 100, 1); },
              .first = "0:00",
              .last = clock_text(duration, 0)});
}

// The seed, and before it as much else as fits.
std::string footnote(const Match& match, int width) {
  std::string text = "seed " + to_string(match.setup().seed);
  const auto add = [&](const std::string& more) {
    if (text_width(more + text) + 3 <= width) text.insert(0, more + " · ");
  };
  if (!match.setup().mode->level_fixed) add("level " + to_string(match.game().engine().level()));
  if (match.total().perfects > 0) add(counted(match.total().perfects, "perfect clear"));
  return text;
}

TextRow ending_row(const Match& match) {
  const bool lost = match.game().ending() == Ending::ToppedOut;
  return {ending_title(match), lost ? Tone::Bad : Tone::Good, " · " + ending_reason(match),
          Tone::Dim};
}

void draw_headline(Canvas& canvas, const Theme& theme, Rect area, const Result& result) {
  const bool counts = !is_race(result.match) || result.match.game().ending() == Ending::Goal;
  const Tone tone = result.new_best() ? Tone::Warn : counts ? Tone::Strong : Tone::Dim;
  const Rect taken = draw_large(canvas, theme, {area.x, area.y, area.width * 3 / 5, area.height},
                                headline_of(result.match), theme.style(tone), FontSize::Large);
  const bool large = area.height >= 10;
  Rect words{taken.right() + (large ? 8 : 4), area.y, area.right() - taken.right() - 4, 1};
  int x = words.x;
  if (const std::string badge = badge_of(result); large && result.rank() > 0) {
    words.y +=
        draw_large(canvas, theme, words.rows(0, 5), badge,
                   theme.style(result.new_best() ? Tone::Warn : Tone::Accent), FontSize::Medium)
            .height +
        1;
  } else if (!badge.empty()) {
    const Style style =
        result.rank() == 0
            ? theme.style(Tone::Dim)
            : theme.style(result.new_best() ? Tone::Warn : Tone::Accent).with(kReverse);
    x = canvas.text(x, words.y, result.rank() == 0 ? badge : " " + badge + " ", style) + 2;
  }
  if (!result.player.empty()) x = canvas.text(x, words.y, "by ", theme.style(Tone::Dim));
  canvas.text(x, words.y, result.player, theme.style(Tone::Strong));
  draw_rows(canvas, theme, words.rows(x == words.x && result.player.empty() ? 0 : 1, 2),
            {against_best(result), recent_average(result)});
}

void celebrate(Canvas& canvas, const Theme& theme, Ms age) {
  constexpr int kBursts = 5;
  const auto [columns, rows] = canvas.size();
  for (int i = 0; i < kBursts; ++i) {
    const Burst burst{.from = {columns * (1 + 2 * (i * 2 % kBursts)) / (2 * kBursts), rows / 4},
                      .count = columns / 2,
                      .reach = columns / 4,
                      .life = kCelebration - 150 * (kBursts - 1)};
    if (age >= 150 * i) draw_burst(canvas, theme, burst, age - 150 * i);
  }
}

void draw_as_page(Canvas& canvas, const Theme& theme, const Result& result, const TextRows& keys,
                  int& top) {
  const Match& match = result.match;
  Page page{.title = ending_title(match), .keys = keys, .width = Page::width_in(canvas.size(), 40)};
  const std::string badge = badge_of(result);
  page.head = {centred(ending_reason(match), Tone::Dim),
               stat_row(is_race(match) ? "TIME" : "SCORE",
                        is_race(match) ? headline_of(match) : with_commas(match.total().score))};
  if (!badge.empty())
    page.head.push_back({badge, result.new_best() ? Tone::Warn : Tone::Accent, result.player,
                         Tone::Strong, TextRow::Align::Apart});
  const TextRow gain = against_best(result);
  const bool brief =
      gain.first_tone == Tone::Good && text_width(gain.first + gain.second) > page.width;
  append(page.head, wrapped(gain.first + (brief ? "" : gain.second), page.width, gain.first_tone));
  page.head.emplace_back();
  page.body = advice_for_page(result, page.width);
  for (const Figure& one : figures_of(result)) page.body.push_back(stat_row(one.label, one.value));
  for (const Split& split : splits_of(result))
    page.body.push_back(stat_row("split to " + split.label, is_race(match)
                                                                ? ratio_text(split.value, 1000, 2)
                                                                : with_commas(split.value)));
  page.body.push_back(stat_row("seed", to_string(match.setup().seed)));
  append(page.body, file_for_page(result, page.width));
  append(page.body, keys);
  page.draw(canvas, theme, top);
}

}  // namespace

int Result::rank() const {
  const std::vector<Score> top = scores.top(category_of(match.setup()));
  for (int i = 0; i < std::ssize(top); ++i) {
    if (top[i].replay == name && top[i].counts()) return i + 1;
  }
  return 0;
}

bool Result::new_best() const { return rank() == 1 && !match.setup().seed_chosen; }

void draw_coach(Canvas& canvas, const Theme& theme, Rect frame, const Result& result) {
  const Rect inside = draw_frame(canvas, theme, frame, "COACH");
  const int spare = std::max(inside.height - static_cast<int>(result.advice.size()), 0);
  draw_rows(canvas, theme, inside.rows(spare / 2, inside.height - spare), result.advice);
  const auto priced = [](const TextRow& row) { return !row.second.empty(); };
  if (std::any_of(result.advice.begin(), result.advice.end(), priced))
    canvas.text(frame.right() - 8, frame.y, " COST ", theme.style(Tone::Dim));
}

TextRows advice_for_page(const Result& result, int width) {
  TextRows rows;
  for (const TextRow& row : result.advice) append(rows, wrapped(row.first, width, row.first_tone));
  rows.emplace_back();
  return rows;
}

TextRows file_for_page(const Result& result, int width) {
  TextRows rows = {{}, {"SAVED AS", Tone::Dim}};
  std::string name(result.name);
  if (text_width(name) > width) name.insert(name.rfind('-') + 1, " ");
  append(rows, wrapped(name, width, Tone::Text));
  rows.emplace_back();
  return rows;
}

void draw_progress(Canvas& canvas, const Theme& theme, Rect area, const std::vector<Score>& games) {
  if (games.size() < 2) {
    const TextRows rows = {
        centred(games.empty() ? "Ranked games are charted here," : "One more game, and your",
                Tone::Dim),
        centred(games.empty() ? "from your second on" : "progress is charted here", Tone::Dim)};
    return draw_rows(canvas, theme, area.rows((area.height - 2) / 2, 2), rows);
  }
  const bool race = games[0].category.mode->ranking == Ranking::Time;
  Series series{.first = date_text(games.front().date), .last = "latest"};
  for (const Score& game : games) series.values.push_back(race ? game.time : game.score);
  series.label = [&](std::int64_t value) { return result_text(games[0].category, value, 1); };
  draw_chart(canvas, theme, area, series);
}

void draw_result(Canvas& canvas, const Theme& theme, const Result& result, const TextRows& keys,
                 int& top) {
  const Size size = canvas.size();
  const Scale scale = scale_for_pages(size);
  if (scale == Scale::Half) return draw_as_page(canvas, theme, result, keys, top);
  const bool large = scale == Scale::Large;
  const Match& match = result.match;
  const int width = std::min(size.columns - 2, large ? 172 : 92);
  const int height = std::min(size.rows, large ? 59 : 24);
  const Rect whole{(size.columns - width) / 2, (size.rows - height) / 2, width, height};
  const Rect inner{whole.x + 2, whole.y + (large ? 1 : 0), width - 4, 1};

  const Category category = category_of(match.setup());
  const TextRow ending = ending_row(match);
  const int ending_width = text_width(ending.first + ending.second);
  draw_rows(canvas, theme, {inner.x, inner.y, inner.width - ending_width - 2, 1},
            {{category_name(category), Tone::Dim}});
  draw_rows(canvas, theme, {inner.right() - ending_width, inner.y, ending_width, 1}, {ending});
  const Rect headline = inner.rows(2, large ? 10 : 3);
  draw_headline(canvas, theme, headline, result);

  const int first = headline.bottom() + (large ? 1 : 0);
  const int footnotes = whole.bottom() - 2;
  const int bottom = footnotes + (height > 23 ? 0 : 1);  // or they are set into the last frame
  const int third = bottom - Result::kFindings - 2;
  const int second = third - (height >= 52 ? 17 : large ? 11 : 5);
  const auto across = [&](int from, int to) {
    return Rect{whole.x, from, width / 2 * 2, to - from};
  };
  const auto panel = [&](int column, int from, int to, const std::string& title) {
    return draw_frame(canvas, theme,
                      {whole.x + column * (width / 2 + 1), from, width / 2 - 1, to - from}, title);
  };
  std::vector<Score> games = result.scores.recent(category);
  const auto charted = std::min<std::size_t>(
      {games.size(), kGamesCharted, static_cast<std::size_t>(width / 2 - 14)});
  games.erase(games.begin(), games.end() - static_cast<std::ptrdiff_t>(charted));
  draw_splits(canvas, theme, panel(0, first, second, "SPLITS"), result);
  if (large || charted >= 2)
    draw_progress(
        canvas, theme,
        panel(1, first, second, charted < 2 ? "PROGRESS" : "LAST " + to_string(charted) + " GAMES"),
        games);
  if (large || charted < 2)
    draw_pace(canvas, theme,
              panel(1, large ? second : first, large ? third : second, "PIECES A SECOND"), result);
  draw_figures(canvas, theme,
               large ? panel(0, second, third, "THIS GAME")
                     : draw_frame(canvas, theme, across(second, third), "THIS GAME"),
               figures_of(result));
  draw_coach(canvas, theme, across(third, bottom), result);
  const std::string margin = bottom > footnotes ? " " : "";
  const std::string seed = footnote(match, inner.width - text_width(result.name) - 6);
  draw_rows(
      canvas, theme, {inner.x, footnotes, inner.width, 1},
      {stat_row(margin + std::string(result.name) + margin, margin + seed + margin, Tone::Dim)});
  draw_line(canvas, theme, whole.bottom() - 1, keys);
  if (result.new_best() && theme.effects()) celebrate(canvas, theme, result.age);
}

}  // namespace blocks
