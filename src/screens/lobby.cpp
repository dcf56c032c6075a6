// The screen for an online session between its matches. Depending on the session's state, it shows
// the host's invitation, the guest's connection status, the lobby, or the result of a match.
#include "view/lobby.hpp"

#include "screens/lobby_menu.hpp"
#include "screens/match_common.hpp"
#include "view/font.hpp"
#include "view/match_result.hpp"
#include "view/page.hpp"

namespace blocks {
namespace {

// A finished match, as the local player saw it.
struct OnlineMatchSummary {
  explicit OnlineMatchSummary(Replay recorded) : replay(std::move(recorded)) {
    playback.seek(replay.duration);
  }

  Replay replay;
  Playback playback{replay};
  Review review{replay};
};

class LobbyScreen : public Screen {
 public:
  LobbyScreen(AppContext& app, ConnectOptions connection)
      : app_(app), connection_(std::move(connection)) {}

  void on_key(const Keystroke& key) override {
    if (key.is(Command::Restart) && key.type == KeyEventType::Repeat) return;
    const bool match_just_ended = summary_ && key.time - entered_at_ < kIgnoreKeysFor;
    if (match_just_ended && !key.is(Command::Restart)) return;
    if (key.code == keys::kEscape) {
      app_.router.back();
    } else if (key.code == 'w' && result_ && !in_lobby()) {
      open_replay(app_, result_->from_local_side());
    } else if (summary_) {
      handle_result_key(key);
    } else if (key.code == keys::kEnter) {
      toggle_ready();
    } else if (key.is(Command::Copy) && session_->hosting()) {
      app_.copy_text("command", connection_.join_command());
    } else if (in_lobby()) {
      rebuild_menu();
      menu_.handle_key(key);
    }
  }

  void update(Micros /*now*/) override {
    if (session_->match()) {
      open_online_match(app_);
    } else if (result_ != session_->result()) {
      result_ = session_->result();
      summary_.reset();
      if (result_ && result_->abort_reason.empty()) summary_.emplace(result_->from_local_side());
    }
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    if (summary_) {
      draw_result(canvas, theme);
    } else if (in_lobby() && lobby().is_room()) {
      draw_room(canvas, theme);
    } else if (in_lobby()) {
      draw_lobby(canvas, theme);
    } else if (session_->hosting()) {
      draw_invitation(canvas, theme);
    } else {
      draw_connection_status(canvas, theme);
    }
  }

  Progress think() override {
    if (!summary_ || summary_->review.done()) return Progress::Idle;
    summary_->review.think();
    if (!summary_->review.done()) return Progress::Busy;
    const bool played_here = result_->side && summary_->replay.setup.players[0].human();
    if (played_here) app_.store.games.save_mistakes(summary_->review);
    return Progress::Changed;
  }

  void on_enter(Micros now) override {
    entered_at_ = now;
    update(now);
  }

  void on_interrupt() override { session_->set_ready(false); }

  void on_close() override {
    session_->leave();
    app_.online.reset();
  }

  Traits traits() const override {
    return {.min_window = min_window_size(has_guest() ? 2 : 1), .pauses_without_focus = false};
  }

 private:
  const LobbyState& lobby() const { return *session_->lobby(); }
  bool has_guest() const {
    return session_->connected() && session_->lobby() && session_->lobby()->has_guest;
  }
  bool in_lobby() const { return has_guest() && !summary_; }
  bool spectating() const { return !session_->side(); }
  // A spectator watches from the host's side.
  int local_side() const { return session_->side().value_or(kHostSide); }
  int opponent_side() const { return local_side() == kHostSide ? kGuestSide : kHostSide; }
  bool ready() const { return session_->ready(local_side()); }

  void toggle_ready() { session_->set_ready(!ready(), app_.usable_keys.unbound(KeySet::Solo)); }

  void handle_result_key(const Keystroke& key) {
    if (key.is(Command::Restart)) {
      toggle_ready();
      return;
    }
    if (key.code == 'v') open_review(app_, summary_->replay);
    if (key.code == keys::kTab) show_details_ = !show_details_;
    if (key.code == keys::kUp) --scroll_;
    if (key.code == keys::kDown) ++scroll_;
    if (key.code == keys::kEnter && !session_->closed()) summary_.reset();
  }

  void rebuild_menu() { menu_.set_items(lobby_menu_items(*session_, lobby())); }

  // ---- Drawing ----

  // The page lists `key_hints`, then the key for the last match's replay if there is one, then Esc.
  Page make_page(Size window, int preferred_width, TextRows key_hints) const {
    if (result_ && !in_lobby()) key_hints.push_back(key_row("w", "replay"));
    key_hints.push_back(escape_key_row(session_->connected() ? "leave" : "back"));
    return {.title = "ONLINE",
            .key_hints = key_hints,
            .width = Page::fit_width(window, preferred_width)};
  }

  TextRows disconnect_message(int width) const {
    TextRows rows = wrapped_rows(session_->disconnect_reason(), width, Tone::Warn);
    if (result_ && !result_->abort_reason.empty()) {
      const std::string replay = result_->save_failed ? "was not saved" : "was saved";
      append(rows, wrapped_rows("The match has no winner, and its replay " + replay + ".", width));
    }
    return rows;
  }

  // Returns a text such as "2 won, 1 lost", or nothing if the two have never played each other.
  std::optional<std::string> record_against(const std::string& opponent) const {
    const Friends::Friend record = app_.store.friends.get().record_against(opponent);
    if (spectating() || record.won + record.lost == 0) return std::nullopt;
    return std::to_string(record.won) + " won, " + std::to_string(record.lost) + " lost";
  }

  void draw_connection_status(Canvas& canvas, const Theme& theme) {
    constexpr int kPageWidth = 52;
    Page page = make_page(canvas.size(), kPageWidth, {});
    const std::string status = session_->connected()
                                   ? "Waiting for the players…"
                                   : "Connecting to " + connection_.address.text() + "…";
    page.body = session_->closed() ? disconnect_message(page.width)
                                   : wrapped_rows(status, page.width, Tone::Text);
    page.draw(canvas, theme, scroll_);
  }

  // The invitation gives the command to join with. Unless the window is small, it also has the code
  // in large letters, and more about how to connect.
  void draw_invitation(Canvas& canvas, const Theme& theme) {
    constexpr int kPageWidth = 68;
    constexpr int kLargePageWidth = 84;
    constexpr FontSize kCodeFont = FontSize::Medium;
    const Scale scale = scale_for_pages(canvas.size());
    const bool small_window = scale == Scale::Half;
    Page page = make_page(canvas.size(), scale == Scale::Large ? kLargePageWidth : kPageWidth,
                          {key_row(app_.usable_keys.label(Command::Copy), "copy the command")});
    const auto add_text = [&](const std::string& text, Tone tone) {
      append(page.body, wrapped_rows(text, page.width, tone));
    };
    page.body = disconnect_message(page.width);
    const std::string friends =
        lobby().is_room() ? "up to " + std::to_string(lobby().seats - 1) + " friends" : "a friend";
    add_text("Waiting for " + friends + ". Send them this:", Tone::Text);
    page.body.emplace_back();
    add_text(connection_.join_command(), Tone::Accent);
    if (!small_window) {
      page.body.emplace_back();
      add_text("It is not encrypted. To use SSH from another network, they add", Tone::Dim);
      add_text(connection_.ssh_option(), Tone::Text);
      add_text("Up to eight spectators can join by adding --watch.", Tone::Dim);
      page.body.emplace_back();
    }
    for (TextRow& row : page.body) row.align = TextRow::Align::Centred;

    // The code has a blank row above it and another below it.
    const int header_height = small_window ? 0 : height_of(kCodeFont) + 2;
    page.header.resize(header_height);
    const Rect header = page.draw(canvas, theme, scroll_).rows(0, header_height);
    if (small_window) return;
    draw_large_text(canvas, theme, header.inset(0, 1), connection_.code, theme.style(Tone::Warn),
                    kCodeFont, Align::Centre);
  }

  // These rows follow the lobby's menu and line up with it, but cannot be selected.
  TextRows lobby_details() const {
    const Setup& setup = lobby().setup;
    TextRows rows;
    const auto add_row = [&](const std::string& label, const std::string& value,
                             Tone tone = Tone::Text) {
      rows.push_back(stat_row("  " + label, value + "  ", tone));
    };
    if (setup.level != setup.rules->first_level) add_row("Level", std::to_string(setup.level));
    if (setup.start.is_custom()) add_row("Start", "the host's position");
    if (const auto round_trip = session_->round_trip(); round_trip && !session_->link_down()) {
      const bool has_many_links = session_->hosting() && setup.sides() - lobby().bots > 2;
      add_row(has_many_links ? "Slowest ping" : "Ping",
              std::to_string(*round_trip / kMillisecond) + " ms", Tone::Good);
    } else {
      add_row("Ping", "no answer", Tone::Bad);
    }
    const std::optional<std::string> record = record_against(setup.name_of(opponent_side()));
    if (record && !lobby().is_room()) add_row("Your record", *record);
    if (const int count = session_->spectator_count(); count > 0)
      add_row("Watching", std::to_string(count));
    return rows;
  }

  PlayerCard player_card(int side) const {
    const Setup& setup = lobby().setup;
    std::string role = side == kHostSide ? "host" : "guest";
    if (lobby().is_host_bot(side)) role = "bot";
    if (side == session_->side()) role = "you";
    return {.name = setup.name_of(side),
            .role = role,
            .handicap = setup.players[side].handicap,
            .ready = session_->ready(side),
            .wins = lobby().wins(side),
            .is_you = side == session_->side()};
  }

  // The caller draws the players in the header, which has `header_height` rows.
  Page lobby_page(Size window, int width, int header_height) {
    TextRows hints;
    if (!spectating())
      hints = {key_row("enter", ready() ? "not ready" : "ready"), key_row("← →", "change")};
    rebuild_menu();
    Page page = make_page(window, width, hints);
    page.header.resize(header_height);
    page.body = menu_.rows();
    append(page.body, lobby_details());
    return page;
  }

  void draw_room(Canvas& canvas, const Theme& theme) {
    constexpr int kPageWidth = 72;
    std::vector<PlayerCard> cards(lobby().setup.sides());
    for (int side = 0; side < std::ssize(cards); ++side) cards[side] = player_card(side);
    const int height = seats_height(canvas.size(), lobby().seats, std::ssize(cards));
    Page page = lobby_page(canvas.size(), kPageWidth, height);
    page.title = "ROOM " + connection_.code;
    const bool has_free_seat = lobby().setup.sides() - lobby().bots < lobby().seats;
    if (session_->hosting() && has_free_seat && Page::has_room_for_frame(canvas.size()))
      page.footer = {{}, centred_row(connection_.join_command(), Tone::Accent)};
    if (result_ && !result_->abort_reason.empty())
      page.body.push_back({"  The last match was stopped, and has no winner", Tone::Warn});
    if (!session_->disconnect_reason().empty())
      append(page.body, wrapped_rows("  " + session_->disconnect_reason(), page.width, Tone::Warn));
    const Rect header = page.draw(canvas, theme, scroll_, menu_.selected()).rows(0, height);
    draw_seats(canvas, theme, header, lobby().seats, cards);
  }

  void draw_lobby(Canvas& canvas, const Theme& theme) {
    constexpr int kPageWidth = 66;
    constexpr int kLargePageWidth = 100;
    const Size window = canvas.size();
    const int width = scale_for_pages(window) == Scale::Large ? kLargePageWidth : kPageWidth;
    const int cards_height = player_cards_height(window);
    const Page page = lobby_page(window, width, cards_height);
    const Rect header = page.draw(canvas, theme, scroll_, menu_.selected()).rows(0, cards_height);
    draw_player_cards(canvas, theme, header,
                      {player_card(local_side()), player_card(opponent_side())});
  }

  // Returns how many are ready for a rematch, and the leaders of the tally.
  TextRows room_status() const {
    constexpr std::size_t kLeadersShown = 3;
    TextRows rows;
    if (lobby().ready_count() > lobby().bots) {
      rows.push_back({std::to_string(lobby().ready_count()) + " of " +
                          std::to_string(lobby().setup.sides()) + " ready",
                      ready() ? Tone::Accent : Tone::Good});
    }
    std::vector<std::pair<std::string, int>> leaders(lobby().tally.begin(), lobby().tally.end());
    std::erase_if(leaders, [](const auto& entry) { return entry.second == 0; });
    std::stable_sort(leaders.begin(), leaders.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    leaders.resize(std::min(leaders.size(), kLeadersShown));
    for (const auto& [name, wins] : leaders)
      rows.push_back(stat_row(name + ":", count_with_noun(wins, "win")));
    return rows;
  }

  TextRows rematch_status(const std::string& opponent) const {
    if (!has_guest()) return {{session_->disconnect_reason(), Tone::Warn}};
    if (lobby().is_room()) return room_status();
    if (spectating()) return {};
    if (ready()) return {{"Waiting for " + opponent + "…", Tone::Accent}};
    if (session_->ready(opponent_side())) return {{opponent + " wants a rematch", Tone::Good}};
    return {};
  }

  void draw_result(Canvas& canvas, const Theme& theme) {
    const std::string opponent = summary_->replay.setup.name_of(1);
    const Splits no_splits;
    ResultsScene scene{.match = summary_->playback.match(),
                       .scores = app_.scores(),
                       .splits = no_splits,
                       .best_splits = no_splits,
                       .replay_name = file_name(result_->path),
                       .save_failed = result_->save_failed,
                       .advice = coach_advice(summary_->review, app_.usable_keys),
                       .online_record = rematch_status(opponent),
                       .watched = !result_->side,
                       .show_details = show_details_};
    const std::optional<std::string> record = record_against(opponent);
    if (!lobby().is_room())
      scene.online_record.push_back(record ? stat_row("your record", *record) : TextRow{});

    TextRows hints;
    if (has_guest() && !spectating())
      hints = {key_row(app_.usable_keys.label(Command::Restart), ready() ? "cancel" : "rematch")};
    append(hints, {key_row("w", "replay"), key_row("v", "review")});
    if (!session_->closed())
      hints.push_back(key_row("enter", has_guest() ? "lobby" : "wait for a player"));
    append(hints, {key_row("tab", "details"), escape_key_row("leave")});
    draw_match_result(canvas, theme, scene, hints, scroll_);
  }

  AppContext& app_;
  OnlineSessionPtr session_ = app_.online;
  ConnectOptions connection_;
  OnlineResultPtr result_;
  // The summary exists only while the result of a match is on the screen.
  std::optional<OnlineMatchSummary> summary_;
  Menu menu_;
  Micros entered_at_ = 0;
  bool show_details_ = false;
  int scroll_ = 0;
};

void open_lobby(AppContext& app, const OnlineSessionPtr& session,
                const ConnectOptions& connection) {
  app.store.notices.try_or_log([&] { app.store.friends.load(); });
  session->on_start = [&app](LiveMatch& live) {
    live.set_player(0, app.keyboard_player(KeySet::Solo, *live.match().setup().rules));
  };
  session->on_end = [&app](const OnlineResultPtr& result) {
    app.store.games.save_online_match(result);
  };
  app.online = session;
  app.router.open(std::make_unique<LobbyScreen>(app, connection));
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
