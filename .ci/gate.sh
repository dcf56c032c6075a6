# shellcheck shell=bash
# This file holds the steps of the gate, which every change must pass. The quick steps come first,
# and the whole gate must stay under 15 minutes on two cores.

gate_steps=(format shell clang test stress oracle nes imports coach tools tidy)

# doctest is left out on purpose, because `make test` has to find it without help.
gate_packages=(g++ make git python3 clang libc++-dev clang-format clang-tidy shellcheck)

step_format() {
  list_files '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
}

# The files of .ci share variables, so they are checked together, through the script that uses them.
step_shell() {
  shellcheck --external-sources --check-sourced .ci/run
  list_files '*.sh' '*.bash' ':!.ci' | xargs -0 shellcheck
}

# The game, the tests and the tools must also compile without warnings under clang++ and libc++,
# which in version 14 has less of C++20 than g++'s library has.
step_clang() {
  parse_flags+=(-stdlib=libc++)
  make_with_gcc .doctest/ready
  check_syntax_with_clang ./*.cpp src/*.cpp tests/*.cpp tests/tools/*.cpp
}

step_test() {
  local libraries
  make_with_gcc test
  libraries=$(ldd blocks)
  if grep -vE 'vdso|ld-linux|lib[cm]\.so' <<<"$libraries"; then
    fail "blocks must need no shared library but the C library"
  fi
}

# Sends the running game signals, hangups and malformed input.
step_stress() {
  require_reference
  make_with_gcc all
  python3 "$reference/tools/ttystress.py" --start '\r' --resume p -- ./blocks
}

# Compares placements, fumens, perfect clears and studies with the answers of other programs, and
# the league rules with real games.
step_oracle() {
  require_reference
  make_with_gcc all
  python3 .ci/oracle.py "$reference/oracle/placements.txt"
  python3 .ci/practice.py "$reference/oracle"
  python3 .ci/studies.py "$reference/oracle/studies.jsonl"
  make_with_gcc .doctest/ready
  make_with_gcc -j"$cores" tests/tools/league
  tests/tools/league "$reference/oracle/attack.jsonl" \
    "$reference"/real-games/locks/v19-{league,room}-[0-9]*.jsonl
}

# Plays the buttons of reference NES games as replays, and compares every lock.
step_nes() {
  require_reference
  make_with_gcc tests/tools/nes
  python3 .ci/nes.py "$reference/oracle/nes.jsonl"
}

# Compares every lock of real TETR.IO and Jstris replays with those of another simulator. The board
# of v15-custom-1 is 50 rows high, which is not supported.
step_imports() {
  local locks name games=$reference/real-games
  require_reference
  make_with_gcc .doctest/ready
  make_with_gcc -j"$cores" tests/tools/imports
  for locks in "$games"/locks/*.jsonl; do
    name=$(basename "$locks" .jsonl)
    if [ "$name" != v15-custom-1 ]; then tests/tools/imports "$games/$name".* "$locks"; fi
  done
}

# The coach must find no stacking mistake in a good game. In a game with one blunder, its first
# finding must be the piece whose number ends the file's name.
step_coach() {
  local game review piece
  require_reference
  make_with_gcc all
  for game in "$reference"/games/good-*.replay; do
    review=$(./blocks review "$game")
    if grep '^stack' <<<"$review"; then fail "the coach finds a mistake in $game"; fi
  done
  for game in "$reference"/games/blunder-*.replay; do
    piece=$(basename "${game##*-}" .replay)
    review=$(./blocks review "$game" --json)
    [[ $review == '{"findings": [{"piece": '"$piece,"* ]] ||
      fail "the coach misses the blunder in $game"
  done
}

# `make test` does not compile the benchmarks or the tools, so they are built here.
step_tools() {
  make_with_gcc .doctest/ready
  make_with_gcc -j"$cores" tests/bench/run tests/tools/kills tests/tools/manuals tests/tools/tune \
    tests/tools/fuzz.o
}

# Prints the name under which clang-tidy must read a translation unit. The static analyser skips
# included .cpp files unless the file that includes them has "UnifiedSource" in its name, so the
# unit of a folder is copied to such a name.
name_for_tidy() {
  local unit=$1 copy=UnifiedSource-${1//\//-}
  if [ -d "${unit%.cpp}" ]; then
    cp "$unit" "$copy"
    echo "$copy"
  else
    echo "$unit"
  fi
}

# The header filter lets through the findings in every included file except system headers.
# `max-nodes` limits the analyser's work on each function, since its default is far too slow.
step_tidy() {
  local unit units
  enter_copy tidy
  make .doctest/ready
  units=(tests/*.cpp src/*.cpp ./*.cpp tests/tools/*.cpp)
  for unit in "${units[@]}"; do name_for_tidy "$unit"; done >units.txt
  xargs -P"$cores" -I{} clang-tidy --quiet --header-filter='.*' {} -- "${parse_flags[@]}" \
    -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000 <units.txt
}
