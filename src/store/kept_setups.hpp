// The setups that the player has kept, and the openers that they have chosen for the any-bag drill.
#pragma once

#include "practice/opener.hpp"

namespace blocks {

// The contents of the setups file. docs/formats.md describes the format.
class KeptSetups {
 public:
  static constexpr std::size_t kMaxFileBytes = 4 << 20;

  static KeptSetups parse(std::string_view text);
  std::string format() const;

  // The oldest setup is first.
  const std::vector<Opener>& setups() const { return setups_; }
  // Returns the built-in openers, followed by the kept setups.
  std::vector<Opener> all_openers() const;
  // Looks a setup up by its name or its title, in any letter case. Returns null if there is none.
  const Opener* find(std::string_view name) const;
  // Throws an Error that lists the names, unless a drill or a kept setup has this one.
  void check_drill_name(std::string_view name) const;

  // Returns the setup with this title and a name made from it. Throws an Error if that is taken.
  Opener named(Opener setup, std::string_view title) const;
  // `setup` comes from named(). Nothing is replaced if its name has been taken since.
  void add(const Opener& setup);
  void remove(const std::string& name);

  bool is_chosen(std::string_view name) const;
  void set_chosen(const std::string& name, bool chosen);

 private:
  std::vector<Opener> setups_;
  std::vector<std::string> chosen_ = {"tki", "dt-cannon", "pco"};
  // Lines that could not be parsed are written back unchanged.
  std::string unreadable_lines_;
};

}  // namespace blocks
