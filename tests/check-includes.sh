#!/bin/sh
# Holds the direction of includes. A folder of src/ may use itself and those after it in `order`.
# engine.* and term.* use nothing, and the pure folders nothing that reaches a file or a device.
# view/ draws plain data, so it must not include store/.
set -eu

# A source that its folder's unit leaves out would never be compiled, and its tests would never run.
for source in src/*/*.cpp tests/*/*.cpp; do
  unit=${source%/*}.cpp
  if [ "$unit" != tests/tools.cpp ] && ! grep -q "\"${source#src/}\"" "$unit"; then
    echo "$unit must include $source"
    exit 1
  fi
done

grep -H '^#include "' engine.?pp term.?pp src/*/*.?pp | awk -F '[:"]' '
  BEGIN {
    order = " cli screens view audio online tbp live store profile input practice coach search formats game base "
    pure = " profile practice coach search formats game "
  }
  function part(path) {
    sub(/^src\//, "", path)
    sub(/[\/.].*/, "", path)
    return " " path " "
  }
  function allowed(file, header,   from, to) {
    from = part(file)
    to = part(header)
    if (from == " view " && to == " store ") return 0
    if (from == " engine " || from == " term ") return to == from
    if (index(pure, from) && header ~ /^(term|base\/(files|process|socket))\./) return 0
    if (to == " engine " || to == " term ") return 1
    return index(order, from) && index(order, to) >= index(order, from)
  }
  !allowed($1, $3) {
    print $1 " must not include " $3
    wrong = 1
  }
  END { exit wrong }
'
