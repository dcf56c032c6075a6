// `blocks cover` counts the queues of a pattern that can build a setup.
#include "search/cover.hpp"

#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "cli/reports.hpp"
#include "formats/notation.hpp"
#include "view/study.hpp"

namespace blocks {

void run_cover(const CommandLine& line) {
  const Rules rules = line.search_rules();
  const std::vector<CoverTarget>& targets = line.cover_targets;
  const StartPosition& start = line.setup.start;
  const std::vector<Pattern> patterns = patterns_of(start);
  CoverCount count(rules, targets, start.held, patterns);
  for (ProgressLine progress; !count.done(); count.think()) {
    if (progress.update_due())
      progress.show(with_commas(count.list().listed()) + " of " + with_commas(count.list().size()) +
                    " queues tried");
  }

  std::vector<std::string> setups_json;
  std::vector<CaptionedBoard> drawings;
  const int pieces_given = patterns.front().length() + (start.held && rules.hold ? 1 : 0);
  bool has_enough_pieces = false;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Board drawing = targets[i].drawing();
    setups_json.push_back(json::object({{"board", json::text(format_board(rules, drawing))},
                                        {"queues", json::number(count.covered(i))}}));
    drawings.push_back({drawing, queue_share(count.covered(i), count.total())});
    has_enough_pieces = has_enough_pieces || targets[i].piece_count() <= pieces_given;
  }
  if (line.json) {
    print_line(json::object({{"covered", json::number(count.covered())},
                             {"total", json::number(count.total())},
                             {"setups", json::array(setups_json)},
                             {"with_180", json::boolean(rules.half_turn)}}));
    return;
  }
  print(with_commas(count.covered()) + " of " + with_commas(count.total()) + " queues can build " +
        (targets.size() == 1 ? "the setup: " : "one of the setups: ") +
        queue_percent(count.covered(), count.total()) +
        (has_enough_pieces ? "" : ", since there are too few pieces") + "\n" +
        boards_text(rules, drawings) + "\nTried " + movement_text(line) + ".\n");
}

}  // namespace blocks
