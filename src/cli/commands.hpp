// Carries out a parsed command line: either a command prints its result, or a screen is opened. A
// failure throws an Error.
#pragma once

#include "cli/options.hpp"
#include "screens/screens.hpp"

namespace blocks {

// Runs the command and returns its exit status. Returns nothing if the command needs a screen.
std::optional<int> run_command(const CommandLine& line, Store& store);

LaunchOptions launch_options(const CommandLine& line);
void open_first_screen(const CommandLine& line, AppContext& app);
// Returns why the terminal cannot show a screen, or "" if it can.
std::string terminal_problem();

// These two write to standard output and flush it. They throw an Error if that fails.
void print(std::string_view text);
void print_line(const std::string& text);
// Writes "blocks: MESSAGE" to standard error, with any control characters replaced.
void print_error(std::string_view message);
// Reads a line from standard input, and returns up to `max_bytes` of it without the newline.
// Returns nothing at the end of the input.
std::optional<std::string> read_input_line(std::size_t max_bytes);

// ---- The commands that have source files of their own ----

// These two return the exit status.
int run_verify(const CommandLine& line, const Store& store);
int run_import(const CommandLine& line, Store& store);
void run_review(const CommandLine& line, const Store& store);
void run_export(const CommandLine& line, const Store& store);
void run_solve(const CommandLine& line);
void run_cover(const CommandLine& line);
// Returns the end of a sentence on what `solve` or `cover` tried, such as "with 180 rotations".
std::string movement_text(const CommandLine& line);
void run_bot(const CommandLine& line, Store& store);
// Acts as a Tetris Bot Protocol bot on standard input and output, until it is told to quit.
void run_tbp_server(int bot_level);

// A Tally counts the first side's results in the matches that `blocks bot` plays. A match that was
// stopped early counts as drawn.
struct Tally {
  int won = 0;
  int lost = 0;
  int drawn = 0;
  // These wins came from a forfeit. They are counted in `won` as well.
  int forfeits = 0;

  // The rate and the bounds of its 95% Wilson interval are in tenths of a percent.
  struct WinRate {
    int low;
    int observed;
    int high;
  };
  // A draw counts as half a win.
  WinRate win_rate() const;
};

}  // namespace blocks
