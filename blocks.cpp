// blocks: a falling-block game for the terminal. This is main, and the program's only loop.
#include <csignal>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/online.hpp"
#include "screens/app.hpp"
#include "store/store.hpp"
#include "term.hpp"

namespace blocks {
namespace {

// Whatever can be refused is refused before the terminal is touched.
void play(const CommandLine& line, Store& store) {
  const Display display = detect_display(environment);
  App app(store, display, line.seed);
  open_first_screen(line, store, app.router());
  if (const std::string problem = terminal_problem(); !problem.empty()) throw Error(problem);
  if (line.verb == Verb::Join) wait_until_connected(*app.router().online());

  Terminal terminal(display.answers_queries, display.flow);
  while (!app.done()) app.turn(terminal);

  terminal.leave();
  store.io_queue.finish();  // any that are waiting for another copy's lock
  for (const std::string& text : app.clipboard().all()) print(text + "\n");
}

int run(const CommandLine& line) {
  Store store(Folders::from_environment());
  store.settings.change_for_this_run(line.applied_to(store.settings.get()));
  std::optional<int> status;
  try {
    status = run_command(line, store);
    if (!status) play(line, store);
  } catch (const Error& error) {
    store.notices.log_error(std::string(error.what()));
    status = 1;
  }
  for (const std::string& message : store.notices.errors()) print_error(message);
  return status.value_or(0);
}

}  // namespace
}  // namespace blocks

int main(int argc, char** argv) {
  using namespace blocks;
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then an error like a full disk
  try {
    return run(parse_command_line({argv + 1, argv + argc}));
  } catch (const Error& usage) {
    print_error(usage.what());
    return 2;
  } catch (const std::exception& failure) {
    print_error(failure.what());
    return 1;
  }
}
