// The end of a game: why it ended, its figures, and what to do next.
#include <algorithm>

#include "record/playback.hpp"
#include "screens/line_editor.hpp"
#include "screens/screens.hpp"
#include "view/scene.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

constexpr Micros kDeafTime = 400 * kMillisecond;  // to keys that were meant for the game
constexpr int kPanelWidth = 22;

using std::to_string;

// Pieces a second, over equal stretches of the game.
std::vector<std::int64_t> pace_bars(const std::vector<Ms>& locks, Ms duration) {
  const int stretches = std::clamp(static_cast<int>(locks.size()) / 3, 1, kPanelWidth);
  std::vector<std::int64_t> counts(stretches);
  for (const Ms time : locks) ++counts[std::int64_t{time} * stretches / (duration + 1)];
  std::vector<std::int64_t> bars(kPanelWidth);
  for (int x = 0; x < kPanelWidth; ++x) bars[x] = counts[x * stretches / kPanelWidth];
  return bars;
}

class ResultsScreen : public Screen {
 public:
  ResultsScreen(Router& router, SettingsKeeper& settings, ScoreKeeper& scores, const Bindings& keys,
                MatchPtr live)
      : router_(router),
        settings_(settings),
        scores_(scores),
        keys_(keys),
        live_(std::move(live)),
        match_(live_->match()) {}

  void enter(Micros now) override { opened_ = std::min(opened_, now); }

  void key(const Keystroke& key) override {
    if (editor_) return type(key);
    if (key.is(Command::Restart)) return retry(match_.setup());
    if (key.time - opened_ < kDeafTime || key.motion == Motion::Repeat) return;
    const Replay& replay = live_->replay();
    switch (key.code) {
      case keys::kEnter:  // unless it is a second player's late hard drop
        if (!live_->keyboard_shared()) retry(match_.setup());
        return;
      case keys::kEscape: return router_.title();
      case 'w': return router_.replay(replay);
      case 'v': return router_.review(replay);
      case 'n': return against_bot() ? play_suggested() : start_typing();
      case keys::kUp: --top_; return;
      case keys::kDown: ++top_; return;
      default: return;
    }
  }

  Progress work() override {
    if (!chart_.empty() || versus()) return Progress::Idle;
    chart_ = bar_chart(pace_bars(pace_of(live_->replay()).pieces, match_.time()), 4);
    return Progress::Changed;
  }

  Traits traits() const override {
    return {.rules = match_.setup().rules, .typing = editor_.has_value()};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Layout layout = lay_out(canvas.size(), *match_.setup().rules, match_.sides());
    const Rect well = layout.wells[0];
    if (layout.scale == Scale::Half || (!versus() && well.x < kPanelWidth + 3))
      return draw_page(canvas, theme);

    Scene scene{.banner = heading(), .status = keys(), .bare = !versus()};
    if (versus()) append(scene.banner, comparison());
    draw_scene(canvas, theme, match_, scene);
    if (!versus()) {
      const int y = well.y + (well.height - kRows) / 2 + 1;
      draw_rows(canvas, theme, {well.x - kPanelWidth - 3, y, kPanelWidth, kRows}, summary());
      draw_rows(canvas, theme, {well.right() + 3, y, kPanelWidth, kRows}, details());
    }
  }

 private:
  bool versus() const { return match_.setup().mode->versus(); }
  bool against_bot() const { return match_.setup().rival_bot().has_value(); }

  std::optional<std::pair<int, Score>> rank() const {
    const std::vector<Score> top = scores_.get().top(category_of(match_.setup()));
    for (int i = 0; i < std::ssize(top); ++i) {
      if (top[i].replay == live_->name() && top[i].counts()) return std::pair(i + 1, top[i]);
    }
    return std::nullopt;
  }

  void retry(const Setup& setup) { router_.play(setup, Router::Place::Instead); }

  void play_suggested() {
    Setup setup = match_.setup();
    setup.entrants.back() = Entrant::bot(scores_.get().suggested_opponent());
    retry(setup);
  }

  void start_typing() {
    if (const auto ranked = rank()) editor_.emplace(ranked->second.name);
  }

  void type(const Keystroke& key) {
    editor_->key(key);
    const std::string name(trimmed(editor_->text()));
    if (key.code == keys::kEnter || key.code == keys::kEscape) editor_.reset();
    if (key.code != keys::kEnter || name.empty()) return;
    Settings changed = settings_.get();
    changed.name = name;
    settings_.change(changed);
    scores_.change([name, replay = live_->name()](Scores& scores) { scores.rename(replay, name); });
  }

  TextRows heading() const {
    const bool lost = match_.game().ending() == Ending::ToppedOut && !live_->keyboard_shared();
    TextRows rows = {centred(ending_title(match_), lost ? Tone::Bad : Tone::Good),
                     centred(ending_reason(match_), Tone::Dim)};
    if (const auto ranked = rank()) {
      rows.push_back({});
      rows.push_back(centred(standing_text(ranked->second, ranked->first), Tone::Accent));
      rows.push_back(centred(editor_ ? editor_->with_cursor() : ranked->second.name, Tone::Strong));
    }
    return rows;
  }

  TextRows summary() const {
    const Stats stats = match_.total();
    const std::vector<Score> top = scores_.get().top(category_of(match_.setup()));
    const std::size_t rival = !top.empty() && top.front().replay == live_->name() ? 1 : 0;
    TextRows rows = {{category_name(category_of(match_.setup())), Tone::Accent},
                     {is_ranked(*live_) ? "" : "unranked", Tone::Dim},
                     figure("SCORE", with_commas(stats.score)),
                     figure("TIME", clock_text(stats.time, 3)),
                     figure(rival == 0 ? "BEST" : "OLD BEST",
                            rival < top.size() ? ranked_text(top[rival]) : "-", Tone::Text),
                     {},
                     figure("LINES", to_string(stats.lines)),
                     figure("LEVEL", to_string(match_.game().engine().level())),
                     figure("PIECES", to_string(stats.pieces)),
                     figure("PIECES/S", pace_text(stats)),
                     figure("KEYS/PIECE", ratio_text(stats.keys, stats.pieces, 2)),
                     {},
                     figure("FINESSE FAULTS", to_string(stats.faults))};
    if (const std::optional<Fault>& fault = match_.game().last_fault()) {
      Keys keys = fault->shorter;
      keys.push_back(Action::HardDrop);
      rows.push_back(figure("last needed", keys_text(keys, keys_), Tone::Text));
    }
    append(rows, {{}, figure("SEED", to_string(match_.setup().seed), Tone::Text)});
    return rows;
  }

  TextRows details() const {
    const Stats stats = match_.total();
    TextRows rows = {{"clears", Tone::Accent}, {}};
    for (int lines = 1; lines <= 4; ++lines)
      rows.push_back(figure(clear_name({lines}), to_string(stats.clears[lines])));
    append(rows, {figure("T-SPIN", to_string(stats.spins)),
                  figure("PERFECT", to_string(stats.perfects)),
                  figure("BEST COMBO", to_string(stats.best_combo)),
                  {},
                  {"pace", Tone::Accent}});
    append(rows, chart_);
    rows.push_back(figure("0:00", clock_text(stats.time, 0), Tone::Dim));
    return rows;
  }

  TextRows comparison() const {
    TextRows rows = {{}};
    const auto compare = [&](const char* label, auto value) {
      rows.push_back(figure(label, value(0) + right_aligned(value(1), 8)));
    };
    const auto total = [&](int side) { return match_.total(side); };
    compare("", [&](int side) { return match_.setup().name_of(side); });
    compare("ROUNDS", [&](int side) { return to_string(match_.wins(side)); });
    compare("ATTACK/MIN", [&](int side) {
      return ratio_text(total(side).attack * std::int64_t{60'000}, total(side).time, 1);
    });
    compare("PIECES/S", [&](int side) { return pace_text(total(side)); });
    compare("SENT",
            [&](int side) { return to_string(total(side).attack - total(side).cancelled); });
    compare("CANCELLED", [&](int side) { return to_string(total(side).cancelled); });
    if (against_bot()) {
      const WinLoss& record = scores_.get().record(match_.setup().entrants.back().level);
      append(
          rows,
          {{},
           figure("YOUR RECORD",
                  to_string(record.won) + " won, " + to_string(record.lost) + " lost", Tone::Text),
           figure("TRY NEXT", "bot " + to_string(scores_.get().suggested_opponent()), Tone::Text)});
    }
    return rows;
  }

  TextRows keys() const {
    if (editor_) return {key_row("enter", "keep"), key_row("esc", "cancel")};
    const Bindings& bindings = keys_;
    TextRows rows = {key_row(bindings.label(Command::Restart), versus() ? "rematch" : "retry"),
                     key_row("w", "replay"), key_row("v", "review")};
    if (against_bot()) rows.push_back(key_row("n", "next bot"));
    if (rank()) rows.push_back(key_row("n", "name"));
    append(rows, {key_row("esc", "title"), key_row(bindings.label(Command::Quit), "quit")});
    return rows;
  }

  void draw_page(Canvas& canvas, const Theme& theme) {
    Page page{heading(), {}, {}, keys(), Page::width_in(canvas.size(), 30)};
    if (versus()) {
      page.body = comparison();
    } else {
      page.body = summary();
      page.body.push_back({});
      append(page.body, details());
    }
    page.body.push_back({});
    append(page.body, keys());
    page.draw(canvas, theme, top_);
  }

  Router& router_;
  SettingsKeeper& settings_;
  ScoreKeeper& scores_;
  const Bindings& keys_;
  MatchPtr live_;
  const Match& match_;
  Micros opened_ = kNever;
  TextRows chart_;
  std::optional<LineEditor> editor_;
  int top_ = 0;
};

}  // namespace

ScreenPtr results_screen(Router& router, SettingsKeeper& settings, ScoreKeeper& scores,
                         const Bindings& keys, MatchPtr live) {
  return std::make_unique<ResultsScreen>(router, settings, scores, keys, std::move(live));
}

}  // namespace blocks
