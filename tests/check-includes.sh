#!/bin/sh
# Holds the direction of includes: a folder may use itself and those to its right, and no others.
#   blocks.cpp > app > screens > view > store > input > game > engine;  all but game may use term.
set -eu

grep -H '^#include "' ./*.?pp game/*.?pp app/*.?pp app/*/*.?pp | awk -F '[:"]' '
  function layer(path) {
    sub(/^\.\//, "", path)
    if (path ~ /^engine\./) return 1
    if (path ~ /^game\//) return 2
    if (path ~ /^term\./) return 3
    if (path ~ /^app\/input\//) return 4
    if (path ~ /^app\/store\//) return 5
    if (path ~ /^app\/view\//) return 6
    if (path ~ /^app\/screens\//) return 7
    if (path ~ /^app\//) return 8
    return path == "blocks.cpp" ? 9 : 10
  }
  layer($3) > layer($1) || (layer($1) == 3 && layer($3) != 3) {
    print $1 " must not include " $3
    wrong = 1
  }
  END { exit wrong }
'
