// A Setup as named texts. The command line, a replay's header and the title screen all come through
// here, so each field is spelled and checked in one place.
#pragma once

#include <map>
#include <string>

#include "base/error.hpp"
#include "game/setup.hpp"

namespace blocks {

struct Field {
  std::string_view name;
  int since = 1;  // the first version of the replay format that has it
};
std::span<const Field> setup_fields();  // in the order of a replay's header
bool mode_takes(const Mode& mode, std::string_view field);

using Fields = std::map<std::string, std::string, std::less<>>;

// Fills in defaults. An Error's message starts with the name of the field at fault.
Setup make_setup(const Fields& fields);
Fields fields_of(const Setup& setup);

Setup with_queue_dealt(Setup setup);  // from its pattern and by its seed, if it has a pattern

// Hands a field's value to `take`, if it is there, and puts its name on any Error.
template <typename Take>
void read_field(const Fields& fields, const std::string& name, Take take) {
  try {
    if (const auto field = fields.find(name); field != fields.end()) take(field->second);
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
}

}  // namespace blocks
