#!/bin/sh
# Checks that every source file is compiled, and that includes point in one direction only.
# Run it from the top of the repository.
set -eu

# The sources of FOLDER/ are compiled through FOLDER.cpp, which must include each of them. A test
# file that was left out would silently never run. The files of tests/tools/ are separate programs.
for source in src/*/*.cpp tests/*/*.cpp; do
  unit=${source%/*}.cpp
  if [ "$unit" != tests/tools.cpp ] && ! grep -q "\"${source#src/}\"" "$unit"; then
    echo "$unit must include $source"
    exit 1
  fi
done

# These are the rules for includes:
# - A folder of src/ may include its own headers, and those of the folders after it in `order`.
# - Any folder may include engine.hpp and term.hpp, but engine.* and term.* include no other header
#   of the project.
# - The folders in `pure` do no I/O, so they must not include term.hpp, or the headers for files,
#   processes and sockets.
# - view/ draws plain data, so it must not include store/.
grep -H '^#include "' engine.?pp term.?pp src/*/*.?pp | awk -F '[:"]' '
  BEGIN {
    order = " cli screens view audio online tbp live store profile input practice coach search formats game base "
    pure = " profile practice coach search formats game "
  }
  # Returns the folder of a path, or "engine" or "term". The spaces around the name make index()
  # match whole words only.
  function module_of(path) {
    sub(/^src\//, "", path)
    sub(/[\/.].*/, "", path)
    return " " path " "
  }
  # `from` and `to` are local variables.
  function allowed(file, header,   from, to) {
    from = module_of(file)
    to = module_of(header)
    if (from == " view " && to == " store ") return 0
    if (from == " engine " || from == " term ") return to == from
    if (index(pure, from) && header ~ /^(term|base\/(files|nonblocking|process|socket|socket_stream|terminal_loan))\./) return 0
    if (to == " engine " || to == " term ") return 1
    return index(order, from) && index(order, to) >= index(order, from)
  }
  !allowed($1, $3) {
    print $1 " must not include " $3
    failed = 1
  }
  END { exit failed }
'
