// A quick, seeded taste of `make fuzz`.
#include <doctest/doctest.h>

#include "tests/support/boards.hpp"
#include "tests/support/fuzz_targets.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

TEST_CASE("mangled files and keys are read or refused, and never worse") {
  const std::vector<std::string> samples = {
      contents_of("tests/golden/config.ini"),
      contents_of("tests/golden/scores"),
      contents_of("tests/golden/journal.replay"),
      contents_of("tests/golden/quiz.fumen"),
      contents_of("tests/golden/drills"),
      "\x1b[97:65;2:3;65u\x1b]11;rgb:ff/00/80\a\x1b[200~x\x1b[201~\x1bOA\x1b[M123ф\x1b[?31u"};
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string bytes = samples[i % samples.size()];
    for (int changes = 1 + random.below(4); changes > 0; --changes) {
      const auto somewhere = [&] { return random.below(static_cast<int>(bytes.size())); };
      const std::string part = random.below(2) == 0
                                   ? std::string(1, static_cast<char>(random.below(256)))
                                   : bytes.substr(somewhere(), 9);
      const int at = somewhere();
      bytes.replace(at, random.below(3), part);
    }
    REQUIRE_MESSAGE(fuzz(bytes) == "", bytes);
  }
}

}  // namespace
}  // namespace blocks
