// Converts between a Setup and named text fields, such as mode=sprint. The command line, replay
// headers and the title screen all use these fields, so each field is validated in one place.
#pragma once

#include <map>
#include <string>

#include "base/error.hpp"
#include "game/rule_sets.hpp"

namespace blocks {

using Fields = std::map<std::string, std::string, std::less<>>;

// A FieldError says which field is invalid, and why. Its message is "FIELD: REASON".
struct FieldError : Error {
  FieldError(const std::string& field_name, const std::string& why)
      : Error(field_name + ": " + why), field(field_name), reason(why) {}

  std::string field;
  std::string reason;
};

struct FieldInfo {
  std::string name;
  // This is the first version of the replay format that has the field.
  int min_replay_version = 1;
};

// Returns every field, in the order of a replay's header.
std::span<const FieldInfo> setup_fields();

bool mode_accepts_field(const Mode& mode, std::string_view field);

// Builds a Setup, with defaults for the missing fields. Throws a FieldError if a field is invalid.
Setup make_setup(const Fields& fields);
Fields fields_of(const Setup& setup);

// If the setup has a queue pattern, this deals a queue from the pattern, using the setup's seed.
Setup with_queue_dealt(Setup setup);

// Calls `parse` with the value of a field, if the field is present. An Error from `parse` is
// rethrown as a FieldError.
template <typename Parse>
void read_field(const Fields& fields, const std::string& name, Parse parse) {
  const auto field = fields.find(name);
  if (field == fields.end()) return;
  try {
    parse(field->second);
  } catch (const Error& error) {
    throw FieldError(name, error.what());
  }
}

}  // namespace blocks
