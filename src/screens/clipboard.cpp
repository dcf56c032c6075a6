#include "screens/clipboard.hpp"

#include <cstdio>

#include "base/encoding.hpp"
#include "screens/context.hpp"
#include "screens/menu.hpp"

namespace blocks {
namespace {

// Over SSH these programs would fill the server's clipboard, and not the player's.
std::vector<Words> clipboard_programs() {
  if (!environment("SSH_CONNECTION").empty() || !environment("SSH_TTY").empty()) return {};
  std::vector<Words> programs = {{"pbcopy"}};
  if (!environment("WAYLAND_DISPLAY").empty()) programs.push_back({"wl-copy"});
  if (!environment("DISPLAY").empty()) programs.push_back({"xclip", "-selection", "clipboard"});
  return programs;
}

// The text is passed in a temporary file, because a long one would fill a pipe and block the game.
std::optional<Process> start_with_input(const Words& command, const std::string& text) {
  std::FILE* file = std::tmpfile();
  if (file == nullptr) return std::nullopt;
  std::optional<Process> process;
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (written && std::fseek(file, 0, SEEK_SET) == 0)
    process.emplace(command, Process::Options{.input_output = fileno(file)});
  std::fclose(file);
  return process;
}

class TextToSelectScreen : public Screen {
 public:
  TextToSelectScreen(AppContext& app, std::string text) : app_(app), text_(std::move(text)) {}

  void on_key(const Keystroke& key) override {
    scroll_ += vertical_direction(key.menu_code());
    if (key.code == keys::kEscape || key.code == keys::kEnter) app_.router.back();
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    Rect area = Rect::of(canvas.size());
    draw_rows(canvas, theme, area.take_top(2),
              {{"Select this text to copy it. ", Tone::Accent, "It is also printed when you quit.",
                Tone::Dim}});
    const Rect hint_row = area.take_bottom(2).last_rows(1);

    TextRows lines;
    for (std::size_t start = 0; start < text_.size(); start += area.width)
      lines.push_back({text_.substr(start, area.width)});
    const int hidden_lines = std::max(static_cast<int>(lines.size()) - area.height, 0);
    scroll_ = std::clamp(scroll_, 0, hidden_lines);
    draw_rows(canvas, theme, area, {lines.begin() + scroll_, lines.end()});

    TextRows hints = {escape_key_row("back")};
    if (hidden_lines > 0) hints.insert(hints.begin(), scroll_keys_row());
    draw_hint_line(canvas, theme, hint_row.y, hints);
  }

 private:
  AppContext& app_;
  std::string text_;
  int scroll_ = 0;
};

}  // namespace

void Clipboard::copy(const std::string& what, const std::string& text) {
  std::erase(texts_, text);
  texts_.push_back(text);
  what_ = what;
  request_pending_ = true;
  confirmed_ = false;
  key_presses_since_copy_ = 0;
  untried_programs_ = clipboard_programs();
  program_.reset();
  next_check_ = 0;
}

bool Clipboard::repeats_unconfirmed_copy(const std::string& text) const {
  const bool is_repeat = key_presses_since_copy_ == 1 && !texts_.empty() && texts_.back() == text;
  return is_repeat && next_check_ == kNever && !confirmed_;
}

std::string Clipboard::take_request() {
  if (!request_pending_) return "";
  request_pending_ = false;
  return "\x1b]52;c;" + base64(texts_.back()) + "\a";
}

std::optional<Clipboard::Result> Clipboard::update(Micros now) {
  constexpr Micros kCheckInterval = 10 * kMillisecond;
  constexpr Micros kProgramTimeout = 2 * kSecond;
  if (now < next_check_) return std::nullopt;
  while (true) {
    const Process::State state = program_ ? program_->state() : Process::State::Failed;
    if (state == Process::State::Running && now - program_started_ < kProgramTimeout) {
      next_check_ = now + kCheckInterval;
      return std::nullopt;
    }
    confirmed_ = state == Process::State::Succeeded;
    if (confirmed_ || untried_programs_.empty()) break;
    start_next_program(now);
  }
  program_.reset();
  next_check_ = kNever;
  return Result{what_, confirmed_};
}

void Clipboard::start_next_program(Micros now) {
  program_ = start_with_input(untried_programs_.front(), texts_.back());
  program_started_ = now;
  untried_programs_.erase(untried_programs_.begin());
}

void open_text_to_select(AppContext& app, const std::string& text) {
  app.store.notices.dismiss_info();
  app.router.open(std::make_unique<TextToSelectScreen>(app, text));
}

}  // namespace blocks
