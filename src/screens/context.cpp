#include "screens/context.hpp"

#include <unistd.h>

#include <algorithm>

#include "screens/screen.hpp"

namespace blocks {

void Notices::post(const std::string& message) {
  if (message.empty() || std::find(messages_.begin(), messages_.end(), message) != messages_.end())
    return;
  messages_.push_back(message);
}

void Notices::post(const Error& error) {
  if (const auto* file = dynamic_cast<const FileError*>(&error)) {
    if (std::find(causes_.begin(), causes_.end(), file->cause) != causes_.end()) return;
    causes_.push_back(file->cause);
  }
  post(std::string(error.what()));
}

std::string_view Notices::current() const {
  return next_ < messages_.size() ? messages_[next_] : std::string_view();
}

void Notices::shown(Micros now) { since_ = std::min(since_, now); }

bool Notices::expire(Micros now) {
  constexpr Micros kReadingTime = 6 * kSecond;
  if (since_ > now - kReadingTime) return false;
  ++next_;
  since_ = kNever;
  return true;
}

Context::Context(const Folders& where, Display display)
    : folders(where),
      config(path_in(where.config, "config.ini")),
      score_file(path_in(where.data, "scores")),
      archive(where),
      detected(display),
      speaker(where.cache) {
  for (const std::string& problem : config.load(settings)) notices.post(problem);
}

Context::~Context() = default;

void Context::go(Route how, ScreenPtr screen) {
  route = how;
  opening = std::move(screen);
}

bool Context::attempt(const std::function<void()>& job) {
  try {
    job();
    return true;
  } catch (const Error& error) {
    notices.post(error);
    return false;
  }
}

void Context::change_settings(const Settings& changed) {
  for (const Setting& row : setting_table()) {
    if (row.get(changed) != row.get(settings)) later([this, &row] { config.save(row, settings); });
  }
  settings = changed;
  restyle();
}

// The change holds for this run even if the file cannot take it.
void Context::change_scores(const std::function<void(Scores&)>& edit) {
  edit(scores);
  scores = score_file.change(edit);
  notices.post(score_file.problem_in(scores));
}

void Context::load_scores() {
  scores = score_file.load();
  notices.post(score_file.problem_in(scores));
}

const Theme& Context::theme(const Rules& rules) {
  if (theme_ && themed_ == &rules) return *theme_;
  themed_ = &rules;
  return theme_.emplace(overridden(detected, settings), settings, rules);
}

std::string Context::input_kind() const {
  return std::string(settings.keyboard == KeyboardChoice::Presses ? "presses only, by choice"
                                                                  : keyboard.description());
}

void Context::sound(Sound sound) {
  if (settings.sound) speaker.play(sound, now);
}

Setup Context::seeded(Setup setup) const {
  setup.seed = fixed_seed ? *fixed_seed : random_seed();
  return setup;
}

KeyCode Context::menu_key(const Key& key) const {
  const std::optional<Binding> binding =
      key.text == 0 ? std::nullopt : settings.bindings.find(key, false);
  switch (binding ? action_for(binding->command).value_or(Action::Hold) : Action::Hold) {
    case Action::Left: return keys::kLeft;
    case Action::Right: return keys::kRight;
    case Action::Clockwise: return keys::kUp;
    case Action::SoftDrop: return keys::kDown;
    default: return key.code;
  }
}

// Short enough to read off the results and type in again.
std::uint64_t random_seed() {
  static Random random((std::uint64_t{1} << 40) * getpid() +
                       (std::uint64_t{1} << 20) * std::time(nullptr) + clock_now());
  return random.below(1'000'000'000);
}

}  // namespace blocks
