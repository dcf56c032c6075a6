#include "screens/app.hpp"

#include <algorithm>

#include "screens/screens.hpp"
#include "view/color.hpp"

namespace blocks {
namespace {

// Waking this long after a deadline means that the machine slept, or that the program was stopped.
constexpr Micros kMaxLateness = kSecond;
// A terminal that accepts no output for this long is not showing the game to anyone.
constexpr Micros kMaxOutputStall = 5 * kSecond;

std::string size_text(Size size) {
  return std::to_string(size.columns) + "x" + std::to_string(size.rows);
}

// An error names its cause last, so a notice that is too long loses its start.
std::string notice_line(const Notice& notice, int columns) {
  std::string with_detail = notice.text + notice.detail;
  if (text_width(with_detail) <= columns) return with_detail;
  if (text_width(notice.text) <= columns) return notice.text;
  std::string_view end = notice.text;
  while (text_width(end) > columns - 1) take_char(end);
  return "…" + std::string(end);
}

}  // namespace

App::App(Store& store, Display display, LaunchOptions launch)
    : store_(store), context_{store, std::move(launch)}, display_(display) {
  store.scores.load_after_frame();
}

Micros App::deadline() const {
  if (has_background_work_ || needs_window_reset_) return 0;
  const Micros online = context_.online ? context_.online->deadline() : kNever;
  return std::min({current_screen().deadline(), decoder_.deadline(), context_.keyboard.deadline(),
                   context_.speaker.deadline(), context_.clipboard.deadline(),
                   context_.confirmation.deadline(), store_.io_queue.deadline(), online});
}

std::vector<Watch> App::watches() const {
  std::vector<Watch> watches;
  current_screen().add_watches(watches);
  if (context_.online) context_.online->add_watches(watches);
  return watches;
}

void App::handle(const Console::Events& events, Console& console) {
  if (events.ended) {
    quit();
    return;
  }
  now_ = console.now();
  if (events.resumed) {
    context_.keyboard.reset();
    interrupt();
  }
  if (events.resized || needs_window_reset_) {
    canvas_.resize(console.window());
    renderer_.forget();
    needs_window_reset_ = false;
    needs_draw_ = true;
  }

  // The game is brought up to this moment first, so that a key acts at the time that it arrived.
  advance_time(console.stalled_since());
  if (now_ >= context_.confirmation.deadline()) settle_question();
  input_.clear();
  decoder_.feed(events.input, now_, input_);
  for (const InputEvent& event : input_) {
    if (!done()) handle_input(event);
  }
  if (done()) {
    quit();
    return;
  }
  if (events.suspend || suspend_requested_) {
    suspend_requested_ = false;
    interrupt();
    save_everything();
    console.suspend();
    return;
  }

  if (context_.keyboard.wants_releases()) console.request_key_releases();
  if (needs_draw_ && !needs_window_reset_ && console.ready()) draw(console);
  const Progress progress = do_background_work(console);
  has_background_work_ = progress != Progress::Idle;
  if (progress == Progress::Changed) needs_draw_ = true;
}

void App::quit() {
  context_.router.close_all();
  context_.router.finish_navigation(now_);
  save_everything();
  log_editor_position(context_);
  context_.speaker.stop_all();
}

// ---- Time and input ----

void App::advance_time(Micros output_stalled_since) {
  apply_changes();
  const Micros screen_deadline = current_screen().deadline();
  const bool woke_late = now_ - kMaxLateness > screen_deadline;
  const bool output_stalled = now_ - kMaxOutputStall > output_stalled_since;
  if (woke_late || output_stalled) interrupt();

  // Every wake-up is drawn, except one that is only for the next slice of background work.
  const bool notice_expired = store_.notices.expire(now_);
  if (!has_background_work_ || now_ >= screen_deadline || notice_expired) needs_draw_ = true;
  context_.keyboard.update(now_);
  current_screen().update(now_);
  apply_changes();
}

void App::handle_input(const InputEvent& event) {
  constexpr int kMinLightBrightness = 128;
  switch (event.kind) {
    case InputEvent::Kind::Key: handle_key(event.key); break;
    case InputEvent::Kind::Paste: top_screen().on_paste(event.text); break;
    case InputEvent::Kind::Mouse:
      if (window_fits()) top_screen().on_mouse(event.mouse);
      break;
    case InputEvent::Kind::FocusLost:
      context_.keyboard.release_all_keys();
      if (current_screen().traits().pauses_without_focus) interrupt();
      break;
    case InputEvent::Kind::KeyboardFlags:
      context_.keyboard.handle_protocol_flags(event.value);
      break;
    case InputEvent::Kind::Background:
      display_.background_rgb = event.value;
      display_.light_background = brightness_of(event.value) >= kMinLightBrightness;
      theme_.reset();
      break;
  }
  needs_draw_ = true;
  apply_changes();
}

void App::handle_key(const Key& decoded) {
  const bool two_players = current_screen().traits().two_players;
  Keystroke key{decoded, now_, context_.settings().bindings.find(decoded, two_players)};
  key.type = context_.keyboard.handle_key(decoded, now_);
  if (const std::optional<Action> action = key.action())
    piece_key_pressed_ = is_shift_or_rotation(*action);
  top_screen().on_raw_key(key);
  // A held Enter or Esc must not run on through one screen after another.
  const bool may_repeat = key.code != keys::kEnter && key.code != keys::kEscape;
  if (key.type == KeyEventType::Release || (key.type == KeyEventType::Repeat && !may_repeat))
    return;
  context_.clipboard.on_key_press();
  if (handle_shortcut(key)) return;

  Confirmation& confirmation = context_.confirmation;
  if (confirmation.is_answer(key)) {
    confirmation.answer(key, context_.keyboard.reports_releases());
    if (now_ >= confirmation.deadline()) settle_question();
    return;
  }
  const bool is_bare_modifier = is_modifier(key.code) && !key.binding;
  if (key.type == KeyEventType::Press && !is_bare_modifier) settle_question();
  if (done()) return;
  if (std::optional<Question> question = context_.router.question_before(key)) {
    confirmation.ask(key, std::move(*question));
  } else {
    deliver_key(key);
  }
}

// Handles a key that is pressed with Ctrl or Alt, and returns false for any other key.
bool App::handle_shortcut(const Keystroke& key) {
  if (key.ctrl && !is_held_binding(keys::kLeftCtrl) && !is_held_binding(keys::kRightCtrl)) {
    if (key.code == 'c' || key.code == '\\') context_.router.close_all();
    if (key.code == 'z') suspend_requested_ = true;
    if (key.code == 'l') needs_window_reset_ = true;
    return true;
  }
  if (top_screen().traits().typing) return false;
  return key.alt && !is_held_binding(keys::kLeftAlt) && !is_held_binding(keys::kRightAlt);
}

void App::settle_question() {
  needs_draw_ = true;
  std::optional<Keystroke> key = context_.confirmation.settle();
  if (!key) return;
  key->time = now_;
  key->type = KeyEventType::Press;
  deliver_key(*key);
  apply_changes();
}

void App::deliver_key(const Keystroke& key) {
  if (!handle_global_key(key) && window_fits()) top_screen().on_key(key);
}

// Handles the keys that work on every screen. Returns true if the screen should not get the key.
bool App::handle_global_key(const Keystroke& key) {
  if (top_screen().traits().typing || key.type != KeyEventType::Press) return false;
  if (key.is(Command::Quit)) {
    context_.router.close_all();
  } else if (key.is(Command::Sound)) {
    Settings changed = context_.settings();
    changed.sound = !changed.sound;
    store_.settings.change(changed);
    apply_changes();
    context_.speaker.play(SoundEffect{Sound::Pause});
  } else if (key.is(Command::Help) && !top_screen().traits().is_help) {
    open_help(context_);
  } else {
    return false;
  }
  return true;
}

// A player may bind Ctrl or Alt to a move. While they hold it in play, it modifies no other key.
bool App::is_held_binding(KeyCode modifier) const {
  const Screen::Traits traits = top_screen().traits();
  return traits.playing && context_.keyboard.is_down(modifier) &&
         context_.settings().bindings.find({modifier}, traits.two_players);
}

// Catches up with any change to the open screens, the settings or the terminal's keyboard.
void App::apply_changes() {
  Router& router = context_.router;
  if (router.finish_navigation(now_)) {
    context_.confirmation.cancel();
    needs_draw_ = true;
  }
  if (!done() && !window_fits()) {
    current_screen().on_interrupt();
    router.finish_navigation(now_);
  }

  const Settings& settings = context_.settings();
  const bool settings_changed = store_.settings.revision() != applied_settings_revision_;
  if (settings_changed) {
    applied_settings_revision_ = store_.settings.revision();
    context_.keyboard.set_ignore_releases(settings.keyboard == KeyboardChoice::Presses);
    context_.speaker.set_enabled(settings.sound);
    theme_.reset();
  }
  const bool has_key_releases = context_.keyboard.reports_releases();
  if (settings_changed || has_key_releases != had_key_releases_) {
    had_key_releases_ = has_key_releases;
    context_.usable_keys = settings.bindings.usable_in_terminal(has_key_releases);
    needs_draw_ = true;
  }
}

// Pauses the game and forgets the held keys, after the focus or the terminal was lost for a while.
void App::interrupt() {
  context_.keyboard.release_all_keys();
  current_screen().on_interrupt();
  needs_draw_ = true;
  apply_changes();
}

bool App::window_fits() const {
  return is_at_least(canvas_.size(), current_screen().traits().min_window);
}

// ---- Drawing ----

void App::draw(Console& console) {
  needs_draw_ = false;
  update_theme();
  const Theme& theme = *theme_;
  Screen& screen = current_screen();
  // Some terminals leave specks where large letters stood, so a new screen rewrites every cell.
  const bool screen_changed = &screen != drawn_screen_;
  if (screen_changed) renderer_.repaint();
  drawn_screen_ = &screen;

  if (piece_key_pressed_ && screen.traits().playing && !screen_changed) {
    screen.draw_wells(canvas_, theme);
    console.send(renderer_.frame(canvas_));
  }
  piece_key_pressed_ = false;
  if (window_fits()) {
    if (!screen.traits().clears_canvas_itself) canvas_.clear();
    screen.draw(canvas_, theme);
    if (top_screen().traits().overlay) top_screen().draw(canvas_, theme);
    draw_notice(theme);
  } else {
    draw_window_too_small(theme);
  }
  draw_question(theme);
  console.send(renderer_.frame(canvas_));
}

void App::update_theme() {
  const Rules* rules = current_screen().traits().rules;
  if (theme_ && theme_rules_ == rules) return;
  theme_rules_ = rules;
  theme_.emplace(apply_display_settings(display_, context_.settings()), context_.settings(),
                 *rules);
  renderer_.set_glyphs(theme_->display().glyphs);
  canvas_.clear();
}

void App::draw_window_too_small(const Theme& theme) {
  constexpr int kMaxWidth = 20;
  const Rect window = Rect::of(canvas_.size());
  const std::string message = "Enlarge the window to " +
                              size_text(current_screen().traits().min_window) + ". It is " +
                              size_text(canvas_.size()) + ".";
  TextRows rows = wrapped_rows(message, std::min(window.width, kMaxWidth), Tone::Text);
  for (TextRow& row : rows) row.align = TextRow::Align::Centred;
  canvas_.clear();
  draw_rows(canvas_, theme, window.middle_rows(static_cast<int>(rows.size())), rows);
}

void App::draw_notice(const Theme& theme) {
  const Notice* notice = store_.notices.current();
  if (notice == nullptr) return;
  const auto [columns, rows] = canvas_.size();
  const int y = current_screen().traits().notices_at_bottom ? rows - 1 : 0;
  canvas_.text(0, y, padded_to(notice_line(*notice, columns), columns),
               theme.style(notice->is_error ? Tone::Bad : Tone::Good));
  store_.notices.mark_shown(now_);
}

// The question is a bar across the bottom of the window, with as many rows as its text needs.
void App::draw_question(const Theme& theme) {
  const Question* question = context_.confirmation.question();
  if (question == nullptr) return;
  Rect window = Rect::of(canvas_.size());
  const TextRows rows = wrapped_rows(question->text, window.width);
  for (const TextRow& row : reversed(rows)) {
    const std::string indent = padded_to("", (window.width - text_width(row.first)) / 2);
    canvas_.text(0, window.take_bottom(1).y, padded_to(indent + row.first, window.width),
                 theme.style(Tone::Warn).with(kReverse));
  }
}

// ---- Background work ----

// Does one short slice, so that the next key is not kept waiting.
Progress App::do_background_work(Console& console) {
  const bool ring_bell = context_.speaker.update(now_);
  if (ring_bell && console.ready()) console.send("\a");
  if (display_.answers_queries) {
    console.send(context_.clipboard.take_request());
    console.report_mouse(top_screen().traits().wants_mouse);
  }
  if (const std::optional<Clipboard::Result> result = context_.clipboard.update(now_)) {
    report_copy(*result);
    return Progress::Changed;
  }
  const bool online_changed = context_.online && context_.online->update(now_);
  if (!store_.notices.try_or_log([&] { current_screen().save(); })) return Progress::Changed;
  if (store_.io_queue.run_next(now_) || online_changed) return Progress::Changed;
  return current_screen().think();
}

void App::report_copy(const Clipboard::Result& result) {
  if (result.confirmed) {
    store_.notices.show_info("Copied the " + result.what);
  } else if (display_.answers_queries) {
    // The editor's keys are fixed, and do not follow the bindings.
    const std::string key =
        current_screen().traits().is_editor ? "y" : context_.usable_keys.label(Command::Copy);
    store_.notices.show_info("Asked the terminal to copy the " + result.what,
                             "; press " + key + " again to show the text");
  } else {
    // This terminal is not sent OSC 52, so selecting the text is the only way to copy it.
    open_text_to_select(context_, context_.clipboard.texts().back());
  }
}

void App::save_everything() {
  if (context_.online) context_.online->update(now_);
  if (!done()) store_.notices.try_or_log([&] { current_screen().save(); });
  while (store_.io_queue.run_next(now_)) continue;
}

}  // namespace blocks
