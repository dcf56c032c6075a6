// A short run of the fuzz targets with a fixed seed. `make fuzz` runs them for much longer.
#include <doctest/doctest.h>

#include "formats/pattern.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/foreign_replays.hpp"
#include "tests/support/fuzz_targets.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

TEST_CASE("corrupted files and key sequences are either parsed or rejected cleanly") {
  const auto golden = [](const std::string& name) { return file_contents("tests/golden/" + name); };
  const std::vector<std::array<std::string, 2>> samples = {
      {"config", golden("config.ini")},
      {"scores", golden("scores")},
      {"choice", "blocks choice 1\nlines 20\nmode sprint\nrules modern\n"},
      {"replay", golden("journal.replay")},
      {"replay", golden("online.replay")},
      {"replay", golden("room.replay")},
      {"replay", golden("imported.replay")},
      {"import", ttr_file(tetrio_winner("ann"))},
      {"import", jstris_file()},
      {"import", jstris_code(jstris_file())},
      {"fumen", golden("quiz.fumen")},
      {"history", golden("history")},
      {"drills", golden("drills")},
      {"setups", golden("setups")},
      {"friends", golden("friends")},
      {"imports", golden("imports")},
      {"sides", golden("sides")},
      {"sparring", golden("sparring")},
      {"tips", golden("tips")},
      {"protocol", golden("from-guest.protocol")},
      {"protocol", golden("from-host.protocol")},
      {"protocol", golden("from-room-guest.protocol")},
      {"protocol", golden("from-room-host.protocol")},
      {"json", R"({"a": [1, -0.5e+3, "\ud83d\ude00\n", true, null], "b": {}})"},
      {"tbp", golden("from-front-end.tbp")},
      {"outside", golden("from-bot.tbp")},
      {"position", "[^TI]p3,*!,T"},
      {"keys",
       "\x1b[97:65;2:3;65u\x1b]11;rgb:ff/00/80\a\x1b[200~x\x1b[201~\x1bOA\x1b[M123ф\x1b[?31u"}};
  for (const auto& sample : samples) REQUIRE_MESSAGE(!sample[1].empty(), sample[0]);
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string bytes = samples[i % samples.size()][1];
    for (int changes = 1 + random.below(4); changes > 0; --changes) {
      const auto random_offset = [&] { return random.below(static_cast<int>(bytes.size())); };
      const std::string part = random.below(2) == 0
                                   ? std::string(1, static_cast<char>(random.below(256)))
                                   : bytes.substr(random_offset(), 9);
      const int offset = random_offset();
      bytes.replace(offset, random.below(3), part);
    }
    REQUIRE_MESSAGE(run_fuzz_targets(bytes, samples[i % samples.size()][0]) == "", bytes);
  }
}

TEST_CASE("every kind of space in a queue pattern is ignored") {
  CHECK(Pattern("\v*\f, \t,T\v").length() == 2);
}

}  // namespace
}  // namespace blocks
