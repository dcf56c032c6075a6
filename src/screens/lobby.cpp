// All of an online sitting but the matches: the wait, the lobby, and each result.
#include "view/lobby.hpp"

#include "coach/review.hpp"
#include "screens/screens.hpp"
#include "view/findings.hpp"
#include "view/font.hpp"
#include "view/results.hpp"

namespace blocks {
namespace {

class LobbyScreen : public Screen {
 public:
  LobbyScreen(AppContext& app, OnlineSessionPtr online, ConnectOptions connection)
      : app_(app), online_(std::move(online)), connection_(std::move(connection)) {}

  void on_enter(Micros now) override {
    entered_ = now;
    update(now);
  }

  void update(Micros /*now*/) override {
    if (online_->match()) return open_online_match(app_);
    if (result_ == online_->result()) return;
    result_ = online_->result();
    ended_.reset();
    if (result_ && result_->abort_reason.empty())
      ended_ = std::make_unique<Ended>(result_->from_local_side());
  }

  void on_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Repeat && key.is(Command::Restart)) return;
    if (ended_ && !key.is(Command::Restart) && key.time - entered_ < kIgnoreKeysFor) return;
    if (key.code == keys::kEscape) return app_.router.back();
    if (result_ && key.code == 'w' && !in_lobby())
      return open_replay(app_, result_->from_local_side());
    if (ended_) return key_on_result(key);
    if (key.code == keys::kEnter) return toggle_ready();
    if (key.is(Command::Copy) && online_->hosting()) return copy_join_line();
    if (!in_lobby()) return;
    list();
    menu_.key(key);
  }

  Progress think() override {
    if (!ended_ || ended_->review.done()) return Progress::Idle;
    ended_->review.think();
    return ended_->review.done() ? Progress::Changed : Progress::Busy;
  }

  void on_interrupt() override { online_->set_ready(false); }
  void on_close() override {
    online_->leave();
    app_.online.reset();
  }
  Traits traits() const override {
    return {.min_window = min_window_size(seated() ? 2 : 1), .pauses_without_focus = false};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    if (ended_) return draw_ended(canvas, theme);
    if (in_lobby()) return draw_lobby(canvas, theme);
    if (online_->hosting()) return draw_invitation(canvas, theme);
    Page page = page_for(canvas, 52);
    page.body =
        online_->closed()
            ? news(page.width)
            : wrapped_rows(online_->connected() ? "Waiting for the players…"
                                                : "Calling " + connection_.address.text() + "…",
                           page.width, Tone::Text);
    if (result_) page.key_hints.insert(page.key_hints.begin(), key_row("w", "replay"));
    page.draw(canvas, theme, top_);
  }

 private:
  struct Ended {
    explicit Ended(Replay seen) : replay(std::move(seen)) { playback.seek(replay.duration); }
    Replay replay;
    Playback playback{replay};
    Review review{replay};
  };

  bool seated() const {
    return online_->connected() && online_->lobby() && online_->lobby()->has_guest;
  }
  bool in_lobby() const { return seated() && !ended_; }
  int own() const { return online_->side().value_or(0); }

  void copy_join_line() {
    app_.clipboard.copy(connection_.join_command());
    app_.store.notices.show_info("Copied the line", "; it is also printed when you quit");
  }

  void toggle_ready() {
    online_->set_ready(!online_->ready(own()),
                       app_.usable_keys.unbound(KeySet::Solo, app_.keyboard.reports_releases()));
  }

  void key_on_result(const Keystroke& key) {
    if (key.is(Command::Restart)) return toggle_ready();
    if (key.code == 'v') return open_review(app_, ended_->replay);
    if (key.code == keys::kUp || key.code == keys::kDown) top_ += key.code == keys::kUp ? -1 : 1;
    if (key.code == keys::kEnter && !online_->closed()) ended_.reset();
  }

  void list() {
    const Setup& setup = online_->lobby()->setup;
    const auto item = [](const char* label, const std::string& value, bool own,
                         const std::function<void(int)>& change) {
      return own ? Menu::Item{label, {}, "‹ " + value + " ›", change}
                 : Menu::Item{label, {}, value + "  "};
    };
    const int rows = online_->handicap();
    std::vector<Menu::Item> items = {
        item("Rules", std::string(setup.rules->name), online_->hosting(),
             [this, &setup](int by) {
               online_->set_rules(rule_sets()[wrapped_index(setup.rules - rule_sets().data(), by,
                                                            std::ssize(rule_sets()))],
                                  setup.rounds);
             }),
        item("First to", std::to_string(setup.rounds), online_->hosting(), [this, &setup](int by) {
          online_->set_rules(*setup.rules, wrapped_index(setup.rounds - 1, by, 9) + 1);
        })};
    if (online_->side())
      items.insert(items.begin(),
                   item("Your handicap", rows == 0 ? "none" : count_with_noun(rows, "row"), true,
                        [this, rows](int by) {
                          online_->set_handicap(wrapped_index(rows, by, kMaxHandicap + 1));
                        }));
    menu_.set_items(items);
  }

  // ---- What it shows ----

  Page page_for(const Canvas& canvas, int width) const {
    return {.title = "ONLINE",
            .key_hints = {escape_key_row(online_->connected() ? "leave" : "back")},
            .width = Page::fit_width(canvas.size(), width)};
  }

  TextRows news(int width) const {
    TextRows rows = wrapped_rows(online_->disconnect_reason(), width, Tone::Warn);
    if (result_ && !result_->abort_reason.empty())
      append(rows, wrapped_rows("The match has no winner, and its replay is kept.", width));
    return rows;
  }

  TextRow record() const {
    const Setup& setup = ended_ ? ended_->replay.setup : online_->lobby()->setup;
    const Friends::Friend record =
        app_.store.friends.get().record_against(setup.name_of(ended_ ? 1 : 1 - own()));
    if (!online_->side() || record.won + record.lost == 0) return {};
    return stat_row("your record",
                    std::to_string(record.won) + " won, " + std::to_string(record.lost) + " lost");
  }

  void draw_invitation(Canvas& canvas, const Theme& theme) {
    const Scale scale = scale_for_pages(canvas.size());
    const FontSize font = canvas.size().rows >= 22 ? FontSize::Medium : FontSize::Small;
    Page page = page_for(canvas, scale == Scale::Large ? 84 : 68);
    const auto say = [&](const std::string& text, Tone tone) {
      for (const TextRow& row : wrapped_rows(text, page.width))
        page.body.push_back(centred_row(row.first, tone));
    };
    if (scale != Scale::Half) page.header.resize(height_of(font) + 2);
    for (const TextRow& row : news(page.width)) say(row.first, row.first_tone);
    say("Waiting for a friend to run", Tone::Text);
    page.body.emplace_back();
    say(connection_.join_command(), Tone::Accent);
    if (scale != Scale::Half) {
      page.body.emplace_back();
      say("It is not encrypted. From another network, they add", Tone::Dim);
      say(connection_.ssh_option(), Tone::Text);
      say("Up to eight more can add --watch.", Tone::Dim);
      page.body.emplace_back();
    }
    page.key_hints.insert(page.key_hints.begin(),
                          key_row(app_.usable_keys.label(Command::Copy), "copy the line"));
    if (result_) page.key_hints.insert(page.key_hints.begin() + 1, key_row("w", "replay"));
    const Rect area = page.draw(canvas, theme, top_);
    if (scale != Scale::Half)
      draw_large_text(canvas, theme, area.rows(1, height_of(font)), connection_.code,
                      theme.style(Tone::Warn), font, Align::Centre);
  }

  void draw_lobby(Canvas& canvas, const Theme& theme) {
    const Setup& setup = online_->lobby()->setup;
    list();
    Page page = page_for(canvas, scale_for_pages(canvas.size()) == Scale::Large ? 100 : 66);
    page.header.resize(player_cards_height(canvas.size()));
    page.body = menu_.rows();
    const auto fact = [&](const char* label, const std::string& value, Tone tone = Tone::Text) {
      page.body.push_back(stat_row("  " + std::string(label), value + "  ", tone));
    };
    if (setup.level != setup.rules->first_level) fact("Level", std::to_string(setup.level));
    if (setup.start.is_custom()) fact("Start", "the host's position");
    const std::optional<Micros> trip = online_->link_down() ? std::nullopt : online_->round_trip();
    fact("Round trip", trip ? std::to_string(*trip / kMillisecond) + " ms" : "no answer",
         trip ? Tone::Good : Tone::Bad);
    if (!record().first.empty()) fact("Your record", record().second);
    if (online_->spectator_count() > 0)
      fact("Watching", std::to_string(online_->spectator_count()));
    if (online_->side())
      page.key_hints.insert(page.key_hints.begin(),
                            {key_row("enter", online_->ready(own()) ? "not ready" : "ready"),
                             key_row("← →", "change")});
    const Rect area = page.draw(canvas, theme, top_, menu_.selected());
    const auto card = [&](int side, const char* role) {
      return PlayerCard{setup.name_of(side), side == online_->side() ? "you" : role,
                        setup.players[side].handicap, online_->ready(side)};
    };
    std::array seats = {card(0, "host"), card(1, "guest")};
    if (own() == 1) std::swap(seats[0], seats[1]);
    draw_player_cards(canvas, theme, area.rows(0, player_cards_height(canvas.size())), seats);
  }

  void draw_ended(Canvas& canvas, const Theme& theme) {
    const Splits none;
    ResultsScene result{.match = ended_->playback.match(),
                        .scores = app_.scores(),
                        .splits = none,
                        .best_splits = none,
                        .replay_name = file_name(result_->path)};
    result.advice.push_back({"Looking it over…", Tone::Dim});
    if (ended_->review.done())
      result.advice =
          finding_rows(ended_->review.findings(), app_.usable_keys, ResultsScene::kMaxFindings);
    result.watched = !online_->side();
    TextRows keys = {key_row("w", "replay"), key_row("v", "review")};
    const std::string other = ended_->replay.setup.name_of(1);
    if (!seated()) {
      result.online_record = {{online_->disconnect_reason(), Tone::Warn}};
    } else if (online_->side()) {
      keys.insert(keys.begin(), key_row(app_.usable_keys.label(Command::Restart),
                                        online_->ready(own()) ? "cancel" : "rematch"));
      if (online_->ready(1 - own()))
        result.online_record = {{other + " wants a rematch", Tone::Good}};
      if (online_->ready(own()))
        result.online_record = {{"Waiting for " + other + "…", Tone::Accent}};
    }
    result.online_record.push_back(record());
    if (!online_->closed()) keys.push_back(key_row("enter", seated() ? "lobby" : "wait for more"));
    keys.push_back(escape_key_row("leave"));
    draw_match_result(canvas, theme, result, keys, top_);
  }

  AppContext& app_;
  OnlineSessionPtr online_;
  ConnectOptions connection_;
  OnlineResultPtr result_;
  std::unique_ptr<Ended> ended_;  // while a finished match's result is on show
  Menu menu_;
  Micros entered_ = 0;
  int top_ = 0;
};

void open_lobby(AppContext& app, const OnlineSessionPtr& session,
                const ConnectOptions& connection) {
  app.store.notices.try_or_log([&] { app.store.friends.load(); });
  session->on_start = [&app](LiveMatch& live) {
    live.set_player(0, app.keyboard_player(KeySet::Solo));
  };
  session->on_end = [&app](const OnlineResultPtr& result) {
    app.store.games.save_online_match(result);
  };
  app.online = session;
  app.router.open(std::make_unique<LobbyScreen>(app, session, connection));
}

}  // namespace

void open_host_lobby(AppContext& app, const Setup& setup, ConnectOptions connection) {
  const OnlineSessionPtr session = host_session(connection, setup, app.settings(), app.launch.seed);
  open_lobby(app, session, connection);
}

void open_guest_lobby(AppContext& app, const ConnectOptions& connection,
                      const PlayerSetup& player) {
  open_lobby(app, join_session(connection, player, app.settings()), connection);
}

}  // namespace blocks
