#include "screens/app.hpp"

#include <algorithm>
#include <utility>

namespace blocks {
namespace {

// So late a wake-up means that the machine slept, or that the program was stopped.
constexpr Micros kTooLate = kSecond;
// A terminal that takes no output for this long is showing nobody the game.
constexpr Micros kLongStall = 5 * kSecond;

}  // namespace

App::App(Context& context, ScreenPtr first) : context_(context) {
  context.jobs.emplace_front([&context] { context.load_scores(); });
  screens_.push_back(std::move(first));
  top().enter();
  navigate();
}

void App::step(std::string_view input, Micros now, Micros stalled_since) {
  if (now - kTooLate > top().deadline() || now - kLongStall > stalled_since) interrupt();
  context_.now = now;
  context_.redraw =
      context_.redraw || now >= top().deadline() || now >= context_.keyboard.deadline();
  if (context_.notices.expire(now)) context_.redraw = true;
  context_.keyboard.update(now);
  top().update();
  navigate();

  events_.clear();
  decoder_.feed(input, now, events_);
  for (const Report& event : events_) {
    if (!done()) take(event);
  }
}

void App::resize(Size size) {
  canvas_ = Canvas(size);
  context_.redraw = true;
  if (!fits()) interrupt();
}

void App::interrupt() {
  context_.keyboard.forget_keys();
  context_.redraw = true;
  if (!done()) top().interrupt();
}

Canvas* App::draw() {
  const bool keyed = std::exchange(keyed_, false);
  if (done() || !(keyed || context_.redraw)) return nullptr;
  if (!std::exchange(context_.redraw, false) && top().draw_piece(canvas_)) return &canvas_;
  canvas_.clear();
  if (fits()) {
    top().draw(canvas_);
    draw_notice();
  } else {
    const Size need = top().smallest();
    const std::string size = std::to_string(need.columns) + "x" + std::to_string(need.rows);
    const TextRows rows =
        wrapped("Needs " + size + ". The window is too small.", canvas_.size().columns, Tone::Text);
    draw_rows(canvas_, context_.theme(), {0, 0, canvas_.size().columns, canvas_.size().rows}, rows);
  }
  return &canvas_;
}

bool App::work() {
  if (context_.jobs.empty()) {
    requests_.bell = context_.speaker.update(context_.now) || requests_.bell;
    return top().work() || requests_.bell;
  }
  const std::function<void()> job = std::move(context_.jobs.front());
  context_.jobs.pop_front();
  context_.attempt(job);
  context_.redraw = true;
  return true;
}

void App::save() {
  while (!context_.jobs.empty()) work();
}

Micros App::deadline() const {
  return std::min({top().deadline(), decoder_.deadline(), context_.keyboard.deadline(),
                   context_.speaker.deadline()});
}

App::Requests App::take_requests() { return std::exchange(requests_, {}); }

bool App::wants_releases() const {
  return context_.keyboard.answered() && context_.settings.keyboard != KeyboardChoice::Presses;
}

void App::quit() {
  while (!done()) pop();
  save();
}

bool App::fits() const {
  const Size need = top().smallest();
  return canvas_.size().columns >= need.columns && canvas_.size().rows >= need.rows;
}

void App::take(const Report& event) {
  switch (event.kind) {
    case Report::Kind::Key: return take_key(event.key);
    case Report::Kind::FocusLost: return interrupt();
    case Report::Kind::KeyboardFlags: context_.keyboard.note_flags(event.value); break;
    case Report::Kind::Background:
      context_.detected.light = event.value >= 128;
      context_.restyle();
      break;
  }
  context_.redraw = true;
}

void App::take_key(const Key& key) {
  keyed_ = true;
  const bool had_releases = context_.releases();
  context_.keyboard.note(key, context_.now);
  if (context_.releases() != had_releases) context_.redraw = true;
  top().observe(key);
  if (key.motion == Motion::Release) return;
  const bool one_shot = key.code == keys::kEnter || key.code == keys::kEscape;
  if (key.motion == Motion::Repeat && one_shot) return;
  if (take_shared_key(key)) {
    context_.redraw = true;
  } else if (fits()) {
    top().key(key);
  }
  navigate();
}

// Ctrl or Alt may itself be bound and held. Then it is no part of the other keys.
bool App::take_shared_key(const Key& key) {
  const Bindings& bindings = context_.settings.bindings;
  const auto held_for_play = [&](KeyCode modifier) {
    return top().deadline() != kNever && context_.keyboard.is_down(modifier) &&
           bindings.find({modifier}, top().two_players());
  };
  if (key.ctrl && !held_for_play(keys::kLeftCtrl) && !held_for_play(keys::kRightCtrl)) {
    if (key.code == 'c' || key.code == '\\') quit();
    requests_.suspend = requests_.suspend || key.code == 'z';
    requests_.repaint = requests_.repaint || key.code == 'l';
    return true;
  }
  const bool alt = key.alt && !held_for_play(keys::kLeftAlt) && !held_for_play(keys::kRightAlt);
  if (alt && !top().typing()) return true;
  const std::optional<Binding> binding = bindings.find(key, top().two_players());
  if (!binding || top().typing() || key.motion != Motion::Press) return false;
  if (binding->command == Command::Quit) {
    quit();
  } else if (binding->command == Command::Sound) {
    Settings changed = context_.settings;
    changed.sound = !changed.sound;
    context_.change_settings(changed);
    context_.sound(Sound::Pause);
  } else if (binding->command == Command::Help && !top().is_help()) {
    context_.go(Context::Route::Push, open_help(context_));
  } else {
    return false;
  }
  return true;
}

// A screen that has just come to the top may move on at once, as a game that is already over does.
void App::navigate() {
  using Route = Context::Route;
  while (!done() && context_.route != Route::Stay) {
    const Route route = std::exchange(context_.route, Route::Stay);
    if (route == Route::Push) top().interrupt();
    if (route == Route::Replace || route == Route::Pop) pop();
    if (route == Route::Reset) {
      while (!done()) pop();
      if (!context_.opening) context_.opening = open_title(context_);
    }
    if (context_.opening) screens_.push_back(std::move(context_.opening));
    context_.redraw = true;
    if (done()) return save();
    top().enter();
    if (!fits()) top().interrupt();
  }
}

void App::pop() {
  top().close();
  screens_.pop_back();
}

// The cause comes last in a message, so it is the start that gives way.
void App::draw_notice() {
  std::string_view text = context_.notices.current();
  if (text.empty()) return;
  const auto [columns, rows] = canvas_.size();
  const bool cut = text_width(text) > columns;
  while (text_width(text) > columns - (cut ? 1 : 0)) take_char(text);
  canvas_.text(0, rows - 1, padded_to((cut ? "…" : "") + std::string(text), columns),
               context_.theme().style(Tone::Bad));
  context_.notices.shown(context_.now);
}

}  // namespace blocks
