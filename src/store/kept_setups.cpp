#include "store/kept_setups.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/record_lines.hpp"
#include "practice/series.hpp"

namespace blocks {
namespace {

constexpr FileHeader kSetupsHeader = {"setups", 1};

// A name is one lowercase word, so the title "TSS Jigsaw" has the name "tss-jigsaw".
std::string setup_name_for(std::string_view title) {
  Words words;
  for (std::string_view word = take_word(title); !word.empty(); word = take_word(title))
    words.push_back(word);
  return lowercased(joined(words, "-"));
}

bool is_drill_name(std::string_view name) {
  const Words names = drill_names();
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

KeptSetups KeptSetups::parse(std::string_view text) {
  KeptSetups parsed;
  parsed.unreadable_lines_ = read_record_lines(text, kSetupsHeader, [&](std::string_view line) {
    const std::string kind = lowercased(take_word(line));
    if (kind == "setup") {
      const Opener setup = Opener::from_text(take_word(line));
      parsed.add(parsed.named(setup, as_utf8(line)));
    } else if (kind == "chosen") {
      parsed.chosen_.clear();
      for (std::string_view name = take_word(line); !name.empty(); name = take_word(line))
        parsed.set_chosen(lowercased(as_utf8(name)), true);
    } else {
      throw Error("unknown kind of line");
    }
  });
  return parsed;
}

std::string KeptSetups::format() const {
  std::string text = kSetupsHeader.line() + "chosen";
  for (const std::string& name : chosen_) text += " " + name;
  text += "\n";
  for (const Opener& setup : setups_) text += "setup " + setup.fumen() + " " + setup.title + "\n";
  return text + unreadable_lines_;
}

std::vector<Opener> KeptSetups::all_openers() const {
  std::vector<Opener> all;
  for (const Drill& drill : openers()) all.push_back(opener_of(drill));
  all.insert(all.end(), setups_.begin(), setups_.end());
  return all;
}

const Opener* KeptSetups::find(std::string_view name) const {
  return find_row(setups_, setup_name_for(name));
}

void KeptSetups::check_drill_name(std::string_view name) const {
  if (find(name) != nullptr) return;
  Words names = drill_names();
  for (const Opener& setup : setups_) names.push_back(setup.name);
  parse_choice(name, names);
}

Opener KeptSetups::named(Opener setup, std::string_view title) const {
  setup.name = setup_name_for(title);
  if (setup.name.empty()) throw Error("a setup needs a name");
  setup.title = checked_name(trimmed(title));
  const bool is_opener_title =
      std::any_of(openers().begin(), openers().end(),
                  [&](const Drill& opener) { return setup_name_for(opener.title) == setup.name; });
  if (is_drill_name(setup.name) || is_opener_title || find(setup.name) != nullptr)
    throw Error("the name " + in_quotes(setup.title) + " is taken");
  if (!setup.fits_in_fumen()) throw Error("its pattern is too long");
  return setup;
}

void KeptSetups::add(const Opener& setup) {
  if (find(setup.name) == nullptr) setups_.push_back(setup);
}

void KeptSetups::remove(const std::string& name) {
  std::erase_if(setups_, [&](const Opener& setup) { return setup.name == name; });
  std::erase(chosen_, name);
}

bool KeptSetups::is_chosen(std::string_view name) const {
  return std::find(chosen_.begin(), chosen_.end(), name) != chosen_.end();
}

void KeptSetups::set_chosen(const std::string& name, bool chosen) {
  std::erase(chosen_, name);
  if (chosen) chosen_.push_back(name);
}

}  // namespace blocks
