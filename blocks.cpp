// blocks: a falling-block game for the terminal. This is main, and the program's only loop.
#include <csignal>

#include "cli/commands.hpp"
#include "screens/app.hpp"
#include "term.hpp"

namespace blocks {
namespace {

// Each turn waits for a key or a deadline, draws what changed, and only then does a slice of work.
void play(Context& context, ScreenPtr first) {
  if (const std::string problem = terminal_problem(); !problem.empty()) throw Error(problem);
  Terminal terminal(context.detected.answers);
  Renderer renderer;
  context.now = clock_now();
  App app(context, std::move(first));
  app.resize(Terminal::size());

  while (!app.done()) {
    if (Canvas* canvas = terminal.ready() ? app.draw() : nullptr) {
      renderer.set_ascii(!overridden(context.detected, context.settings).unicode);
      terminal.send(renderer.frame(*canvas));
    }
    const bool busy = app.work();
    const Terminal::Events events = terminal.wait(busy ? 0 : app.deadline());
    if (events.ended) break;

    if (events.resumed) {
      context.keyboard.reset();
      app.interrupt();
    }
    app.step(events.input, clock_now(), terminal.stalled_since());
    if (app.done()) break;

    const App::Requests requests = app.take_requests();
    if (app.wants_releases()) terminal.request_key_releases();
    if (requests.bell && terminal.ready()) terminal.send("\a");
    if (events.resized || requests.repaint) {
      renderer.forget();
      app.resize(Terminal::size());
    }
    if (events.suspend || requests.suspend) {
      app.interrupt();
      app.save();
      terminal.suspend();
    }
  }
  app.quit();
  context.speaker.silence();
}

int run(const CommandLine& line) {
  Context context(Folders::from_environment(), detect_display(environment));
  line.apply_to(context.settings);
  context.fixed_seed = line.seed;
  context.now = clock_now();
  std::optional<int> status;
  try {
    status = run_command(line, context);
    if (!status) play(context, first_screen(line, context));
  } catch (const Error& error) {
    context.notices.post(std::string(error.what()));
    status = 1;
  }
  for (const std::string& message : context.notices.all()) complain(message);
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
    complain(usage.what());
    return 2;
  } catch (const std::exception& failure) {
    complain(failure.what());
    return 1;
  }
}
