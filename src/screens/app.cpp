#include "screens/app.hpp"

#include <algorithm>
#include <typeinfo>
#include <utility>

#include "store/store.hpp"
#include "view/color.hpp"

namespace blocks {
namespace {

// So late a wake-up means that the machine slept, or that the program was stopped.
constexpr Micros kTooLate = kSecond;
// A terminal that takes no output for this long is showing nobody the game.
constexpr Micros kLongStall = 5 * kSecond;

}  // namespace

App::App(Store& store, Display detected, std::optional<std::uint64_t> fixed_seed)
    : store_(store),
      detected_(detected),
      speaker_(store.folders.cache),
      router_({screens_, store, keyboard_, usable_keys_, speaker_, clipboard_, fixed_seed}) {
  reports_.reserve(4);
  store.scores.load_after_frame();
}

void App::turn(Console& console) {
  watches_.clear();
  screens_.base().add_watches(watches_);
  watching_ = !watches_.empty();
  if (const OnlineSession* online = router_.online()) online->add_watches(watches_);
  due_ = screens_.base().deadline();
  const Console::Events events = console.wait(busy_ ? 0 : deadline(), watches_);
  if (events.ended) return quit();
  now_ = console.now();

  if (events.resumed) {
    keyboard_.reset();
    interrupt();
  }
  if (events.resized || stale_ == Stale::Window) {
    canvas_ = Canvas(console.window());
    renderer_.forget();
    stale_ = Stale::Everything;
  }
  pass_time(console.stalled_since());

  reports_.clear();
  decoder_.feed(events.input, now_, reports_);
  for (const InputEvent& report : reports_) {
    if (!done()) take(report);
  }
  if (done()) return quit();

  if (events.suspend || std::exchange(suspend_, false)) {
    interrupt();
    save();
    return console.suspend();
  }
  if (keyboard_.wants_releases()) console.request_key_releases();
  if (stale_ != Stale::Nothing && console.ready()) show(console);
  busy_ = work(console) || stale_ == Stale::Window;
}

void App::quit() {
  screens_.clear();
  screens_.settle(now_);
  save();
  router_.mention_draft();
  speaker_.silence();
}

Micros App::deadline() const {
  return std::min({due_, decoder_.deadline(), keyboard_.deadline(), speaker_.deadline(),
                   store_.io_queue.deadline(),
                   router_.online() != nullptr ? router_.online()->deadline() : kNever});
}

// ---- Keys and time ----

// This lies between every key and its frame, so it settles only what may have moved.
void App::pass_time(Micros stalled_since) {
  const auto moved = [&] {
    return stale_ != Stale::Nothing || screens_.changed() ||
           settings_seen_ != store_.settings.revision();
  };
  if (moved()) {
    settle();
    due_ = screens_.base().deadline();
  }
  if (now_ - kTooLate > due_ || now_ - kLongStall > stalled_since) interrupt();
  const bool notice_gone = store_.notices.expire(now_);
  const bool trial_over = now_ >= keyboard_.deadline();
  if (trial_over) keyboard_.update(now_);
  if (now_ >= due_ || trial_over || notice_gone || watching_) mark(Stale::Everything);
  screens_.base().update(now_);
  if (moved()) settle();
}

void App::take(const InputEvent& report) {
  switch (report.kind) {
    case InputEvent::Kind::Key: return take_key(report.key);
    case InputEvent::Kind::FocusLost:
      return screens_.base().traits().online ? keyboard_.forget_keys() : interrupt();
    case InputEvent::Kind::Paste: screens_.top().paste(report.text); break;
    case InputEvent::Kind::Mouse:
      if (fits()) screens_.top().mouse(report.mouse);
      break;
    case InputEvent::Kind::KeyboardFlags: keyboard_.note_flags(report.value); break;
    case InputEvent::Kind::Background:
      detected_.background_rgb = report.value;
      detected_.light = brightness_of(report.value) >= 128;
      theme_.reset();
      break;
  }
  mark(Stale::Everything);
  settle();
}

void App::take_key(const Key& on_action) {
  const bool shared = screens_.base().traits().keyboard_shared;
  Keystroke key{on_action, now_, store_.settings.get().bindings.find(on_action, shared)};
  key.motion = keyboard_.note(on_action, now_);
  mark(Stale::Piece);
  screens_.top().observe(key);

  const bool one_shot = key.code == keys::kEnter || key.code == keys::kEscape;
  if (key.motion == Motion::Press || (key.motion == Motion::Repeat && !one_shot)) {
    if (take_shared_key(key)) {
      mark(Stale::Everything);
    } else if (fits()) {
      screens_.top().key(key);
    }
  }
  settle();
}

// Ctrl or Alt may itself be bound and held. Then it is no part of the other keys.
bool App::take_shared_key(const Keystroke& key) {
  if (key.action() && !key.ctrl && !key.alt) return false;
  const Screen::Traits top = screens_.top().traits();
  const Settings& settings = store_.settings.get();
  const auto held_for_play = [&](KeyCode modifier) {
    return screens_.top().deadline() != kNever && keyboard_.is_down(modifier) &&
           settings.bindings.find({modifier}, top.keyboard_shared);
  };
  if (key.ctrl && !held_for_play(keys::kLeftCtrl) && !held_for_play(keys::kRightCtrl)) {
    if (key.code == 'c' || key.code == '\\') screens_.clear();
    if (key.code == 'z') suspend_ = true;
    if (key.code == 'l') mark(Stale::Window);
    return true;
  }
  if (top.typing) return false;
  if (key.alt && !held_for_play(keys::kLeftAlt) && !held_for_play(keys::kRightAlt)) return true;
  if (key.motion != Motion::Press) return false;
  if (key.is(Command::Quit)) {
    screens_.clear();
  } else if (key.is(Command::Sound)) {
    Settings changed = settings;
    changed.sound = !changed.sound;
    store_.settings.change(changed);
    settle();
    speaker_.play(Cue{Sound::Pause});
  } else if (key.is(Command::Help) && !top.is_help) {
    router_.help();
  } else {
    return false;
  }
  return true;
}

// Follows whatever a screen has just done to the stack or the settings, or the terminal to the
// keyboard.
void App::settle() {
  if (screens_.settle(now_)) mark(Stale::Everything);
  if (!done() && !fits()) {
    screens_.base().interrupt();
    screens_.settle(now_);
  }
  const Settings& settings = store_.settings.get();
  const bool changed =
      std::exchange(settings_seen_, store_.settings.revision()) != store_.settings.revision();
  if (changed) {
    keyboard_.ignore_releases(settings.keyboard == KeyboardChoice::Presses);
    speaker_.turn_on(settings.sound);
    theme_.reset();
  }
  if (std::exchange(releases_seen_, keyboard_.releases()) != keyboard_.releases() || changed) {
    usable_keys_ = settings.bindings.usable_in_terminal(keyboard_.releases());
    mark(Stale::Everything);
  }
}

void App::interrupt() {
  keyboard_.forget_keys();
  mark(Stale::Everything);
  screens_.base().interrupt();
  settle();
}

bool App::fits() const {
  const Size need = screens_.base().traits().smallest;
  return canvas_.size().columns >= need.columns && canvas_.size().rows >= need.rows;
}

// ---- Drawing ----

void App::show(Console& console) {
  if (stale_ == Stale::Window) return;  // the next turn begins with a new canvas
  const Rules* rules = screens_.base().traits().rules;
  if (!theme_ || themed_rules_ != rules) {
    themed_rules_ = rules;
    theme_.emplace(overridden(detected_, store_.settings.get()), store_.settings.get(), *rules);
    renderer_.set_glyphs(theme_->display().glyphs);
  }
  const bool only_piece = std::exchange(stale_, Stale::Nothing) == Stale::Piece;
  if (!only_piece || !fits() || !screens_.top().draw_piece(canvas_, *theme_)) draw_all(*theme_);
  console.send(renderer_.frame(canvas_));
}

// Some terminals leave specks where large letters stood, so a new screen covers every cell.
void App::draw_all(const Theme& theme) {
  const Screen& base = screens_.base();
  if (std::exchange(kind_shown_, typeid(base).name()) != typeid(base).name()) renderer_.repaint();
  const auto [columns, rows] = canvas_.size();
  canvas_.clear();
  if (fits()) {
    screens_.base().draw(canvas_, theme);
    if (screens_.top().traits().overlay) screens_.top().draw(canvas_, theme);
    draw_notice(theme);
  } else {
    const Size need = screens_.base().traits().smallest;
    const auto text = [](Size size) {
      return std::to_string(size.columns) + "x" + std::to_string(size.rows);
    };
    TextRows words =
        wrapped("Needs " + text(need) + ", and the window is " + text(canvas_.size()) + ".",
                std::min(columns, 20), Tone::Text);
    for (TextRow& row : words) row.align = TextRow::Align::Centred;
    const int top = std::max(rows - static_cast<int>(words.size()), 0) / 2;
    draw_rows(canvas_, theme, {0, top, columns, rows - top}, words);
  }
}

// The cause comes last in a message, so it is the start that gives way.
void App::draw_notice(const Theme& theme) {
  const Notice* notice = store_.notices.current();
  if (notice == nullptr) return;
  const auto [columns, rows] = canvas_.size();
  const std::string whole = notice->text + notice->detail;
  std::string_view text = text_width(whole) > columns ? notice->text : whole;
  const bool cut = text_width(text) > columns;
  while (text_width(text) > columns - (cut ? 1 : 0)) take_char(text);
  canvas_.text(0, screens_.base().traits().notices_below ? rows - 1 : 0,
               padded_to((cut ? "…" : "") + std::string(text), columns),
               theme.style(notice->is_error ? Tone::Bad : Tone::Good));
  store_.notices.mark_shown(now_);
}

// ---- After the frame ----

// One slice. True if there may be more, or something new to draw.
bool App::work(Console& console) {
  if (speaker_.update(now_) && console.ready()) console.send("\a");
  if (detected_.answers_queries) {
    if (const std::string request = clipboard_.take_request(); !request.empty())
      console.send(request);
    console.report_mouse(screens_.top().traits().mouse);
  }
  const bool news = router_.online() != nullptr && router_.online()->work(now_);
  Screen& screen = screens_.base();
  const bool saved = store_.notices.try_or_log([&] { screen.save(); });
  const Progress progress =
      !saved || store_.io_queue.work(now_) || news ? Progress::Changed : screen.work();
  if (progress == Progress::Changed) mark(Stale::Everything);
  return progress != Progress::Idle;
}

void App::save() {
  if (OnlineSession* online = router_.online()) online->work(now_);
  if (!done()) store_.notices.try_or_log([&] { screens_.base().save(); });
  while (store_.io_queue.work(now_)) continue;
}

}  // namespace blocks
