// The golden files that release 3 wrote must open whole in every later release.
#include <doctest/doctest.h>

#include "formats/playback.hpp"
#include "profile/handling.hpp"
#include "store/store.hpp"
#include "tests/support/scratch.hpp"

namespace blocks {
namespace {

// Parses a golden file, which must format back to the same text. The caller checks its values,
// because a line that cannot be read is written back unchanged too.
template <typename File>
File parsed_golden(const std::string& name) {
  const std::string text = file_contents("tests/golden/" + name);
  File file = File::parse(text);
  CHECK(file.format() == text);
  return file;
}

TEST_CASE("the golden sparring, sides and tips files open whole") {
  const auto sparring = parsed_golden<SparringRecord>("sparring");
  CHECK(sparring.results().won == 0);
  CHECK(sparring.results().lost == 1);
  CHECK(sparring.percent_above_player() == -17);

  CHECK(parsed_golden<OnlineSides>("sides").find("20261230-090911-481039-versus.replay") == 1);

  const auto tips = parsed_golden<ShownTips>("tips");
  CHECK(tips.has("das"));
  CHECK(tips.has("taps"));
}

TEST_CASE("the golden imports file opens whole, and its fingerprints still identify its games") {
  const auto imports = parsed_golden<Imports>("imports");
  CHECK(imports.own_names() == PlayerNames{"Zoë | Z"});
  CHECK(imports.has_declined(handling_text({.das = 83})));
  REQUIRE(imports.games().size() == 2);
  CHECK(imports.games()[0].players == PlayerNames{"bob", "Zoë | Z"});

  const std::vector<GameRecord> records = imports.own_records();
  REQUIRE(records.size() == 2);
  CHECK(records[0].result == GameRecord::Result::Won);
  CHECK(records[0].score.category.source == "tetrio");
  CHECK(records[1].score.category.source == "jstris");

  const auto record_of = [&](const std::string& name) {
    return imports.find(fingerprint_of(load_replay("tests/golden/" + name)));
  };
  CHECK(record_of("imported-versus.replay") == &imports.games().front());
  CHECK(record_of("imported-solo.replay") == &imports.games().back());
}

TEST_CASE("the golden replays of imported games and of a sparring match give their results") {
  for (const std::string name : {"imported-versus", "imported-solo", "sparring"})
    CHECK_MESSAGE(Playback(load_replay("tests/golden/" + name + ".replay")).verify().empty(), name);
}

TEST_CASE("the golden history's matches open with all their figures") {
  const std::vector<GameRecord> games =
      History::parse(file_contents("tests/golden/history-with-matches"));
  REQUIRE(games.size() == 3);
  Totals totals;
  for (const GameRecord& game : games) totals.add(game);
  CHECK(totals.time_with_breakdown == totals.time);
  CHECK(totals.attack == 14);
  CHECK(totals.rows_dug == 1);
  const auto rows_from = [&](AttackSource source) {
    return totals.attack_from[static_cast<int>(source)];
  };
  CHECK(rows_from(AttackSource::Quads) == 12);
  CHECK(rows_from(AttackSource::BackToBack) == 1);
  CHECK(rows_from(AttackSource::SmallClears) == 1);
  CHECK(games.back().match.value_or(MatchRecord{}).won);
}

TEST_CASE("every line of the golden config file of all settings takes effect") {
  const std::string golden = file_contents("tests/golden/all-settings.ini");
  Settings settings;
  CHECK(read_config(golden, settings).empty());
  CHECK(settings.das_cut_delay == 17);
  for (std::string_view line : split(golden, '\n')) {
    const Setting* setting = find_setting(trimmed(take_until(line, '=')));
    if (setting != nullptr && setting->kind != Setting::Kind::Name)
      CHECK(setting->get(settings) == trimmed(line));
  }
  CHECK(settings.name == "Zoë");
}

}  // namespace
}  // namespace blocks
