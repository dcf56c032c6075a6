// blocks: a falling-block game for the terminal. This file holds main() and the event loop.
#include <csignal>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/online.hpp"
#include "screens/app.hpp"
#include "term.hpp"

namespace blocks {
namespace {

// This is the program's only event loop. The client is the App, or a HeadlessSession when an online
// session runs without any screen.
template <typename Client>
void run_event_loop(Client& client, Console& console) {
  while (!client.done()) {
    const Console::Events events = console.wait(client.deadline(), client.watches());
    client.handle(events, console);
  }
}

// A guest connects before the terminal is put in raw mode, so that ssh can ask for a password.
void wait_until_connected(OnlineSession& session) {
  HeadlessSession connecting(session, HeadlessSession::Until::Connected);
  HeadlessConsole console;
  run_event_loop(connecting, console);
  if (session.closed()) throw Error(session.disconnect_reason());
  if (connecting.cancelled()) throw Error("cancelled");
}

// With --json, `host` and `join` play one match and print its result. Returns the exit status.
int play_headless_match(const CommandLine& line, Store& store) {
  const OnlineSessionPtr session = start_headless_match(line, store);
  HeadlessSession playing(*session, HeadlessSession::Until::MatchEnds);
  HeadlessConsole console;
  run_event_loop(playing, console);
  return finish_headless_match(*session, playing.cancelled(), store);
}

// The first screen is opened before raw mode, so that an error there leaves the terminal untouched.
void run_screens(const CommandLine& line, Store& store, std::optional<Terminal>& terminal) {
  const Display display = detect_display(environment);
  App app(store, display, launch_options(line));
  open_first_screen(line, app.context());
  if (const std::string problem = terminal_problem(); !problem.empty()) throw Error(problem);
  if (line.verb == Verb::Join) wait_until_connected(*app.context().online);

  terminal.emplace(display.answers_queries, display.flow_control);
  run_event_loop(app, *terminal);
  terminal->leave();
  // Some writes may still be waiting for another copy of the game to release its lock.
  store.io_queue.run_all();
  for (const std::string& text : app.context().clipboard.texts()) print_line(text);
}

// Returns the exit status.
int dispatch(const CommandLine& line, Store& store, std::optional<Terminal>& terminal) {
  const bool online = line.verb == Verb::Host || line.verb == Verb::Join;
  if (online && line.json) return play_headless_match(line, store);
  if (const std::optional<int> status = run_command(line, store)) return *status;
  run_screens(line, store, terminal);
  return 0;
}

int run(const CommandLine& line) {
  // The terminal is destroyed last, because its destructor raises any signal that ended the game.
  std::optional<Terminal> terminal;
  Store store(Folders::from_environment());
  store.settings.change_for_this_run(line.apply_setting_flags(store.settings.get()));
  int status = 1;
  try {
    status = dispatch(line, store, terminal);
  } catch (const Error& error) {
    store.notices.log_error(std::string(error.what()));
  }
  if (terminal) terminal->leave();
  for (const std::string& message : store.notices.errors()) print_error(message);
  return status;
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) {
  using namespace blocks;
  // With this signal ignored, exceeding the file size limit is an ordinary error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return run(parse_command_line({argv + 1, argv + argc}));
  } catch (const Error& wrong_usage) {
    print_error(wrong_usage.what());
    return 2;
  } catch (const std::exception& failure) {
    print_error(failure.what());
    return 1;
  }
}
