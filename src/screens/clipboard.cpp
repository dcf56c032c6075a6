#include "screens/clipboard.hpp"

#include <cstdio>

#include "base/encoding.hpp"
#include "base/files.hpp"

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

}  // namespace blocks
