# shellcheck shell=bash disable=SC2154
# The steps of .ci/run, which sets $work. A step that exits 77 is skipped, for the reason it printed.

jobs=$(getconf _NPROCESSORS_ONLN)
strict='-Wall -Wextra -Wpedantic -Wshadow -Werror'
reference=$PWD/../shared # outside measuring tools and answers, where they are at hand

as_root() { if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo -n "$@"; fi; }

as_user() {
  if [ "$(id -u)" -eq 0 ]; then setpriv --reuid=65534 --regid=65534 --clear-groups "$@"; else "$@"; fi
}

# doctest is left out on purpose: `make test` has to find it by itself.
install_packages() {
  local packages=(g++ make git python3 clang clang-format clang-tidy libclang-rt-dev libc++-dev
    libc++abi-dev bmake shellcheck mandoc zsh fish tmux sox asciinema qemu-user
    g++-powerpc-linux-gnu g++-i686-linux-gnu)
  command -v npm >/dev/null || packages+=(npm)
  dpkg -s "${packages[@]}" >/dev/null 2>&1 && return
  as_root apt-get update &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
}

skip() {
  echo "$1"
  exit 77
}

sources() { git ls-files --cached --others --exclude-standard "$@"; }

enter_copy() {
  mkdir "$work/$1"
  sources -z | tar --null -T - -cf - | tar -xf - -C "$work/$1"
  if [ -f .doctest/doctest/doctest.h ]; then cp -R .doctest "$work/$1"; fi
  cd "$work/$1" || exit 1
}

step_test() {
  make -j"$jobs" CXXFLAGS="$strict" test tests/bench/run tests/tools/kills tests/tools/manuals tests/tools/tune
  # It needs the C library and nothing else.
  if ldd blocks | grep -vE 'vdso|ld-linux|lib[cm]\.so'; then exit 1; fi
}

step_stress() {
  [ -d "$reference" ] || skip "no reference folder"
  python3 "$reference/tools/ttystress.py" --start '\r' --resume p -- ./blocks
}

step_oracle() {
  [ -d "$reference" ] || skip "no reference folder"
  python3 .ci/oracle.py "$reference/oracle/placements.txt"
  python3 .ci/practice.py "$reference/oracle"
  for game in "$reference"/games/good-*.replay; do
    if ./blocks review "$game" | grep '^stack'; then exit 1; fi
  done
  for game in "$reference"/games/blunder-*.replay; do
    ./blocks review "$game" --json | grep "^{\"findings\": \[{\"piece\": $(basename "${game##*-}" .replay),"
  done
}

# What the game writes is read back by the format's usual library.
step_fumen() {
  [ -d "$reference" ] || skip "no reference folder"
  HOME=$real_home npm install --silent --ignore-scripts --prefix "$work/npm" tetris-fumen@1.1.3 ||
    skip "tetris-fumen could not be fetched"
  python3 .ci/practice.py "$reference/oracle" "$work/npm/node_modules"
}

step_kills() { tests/tools/kills 200; }

step_recording() {
  ./blocks export tests/golden/modern-versus.replay "$work/game.cast"
  script -qec "asciinema play --speed 50 '$work/game.cast'" "$work/played" >/dev/null </dev/null
  grep -q WINS "$work/played"
}

# A stand-in player collects each effect of a short game, and sox measures it.
step_sound() {
  mkdir "$work/bin"
  printf '#!/bin/sh\n' >"$work/bin/pw-play"
  chmod +x "$work/bin/pw-play"
  local fours='#########./#########./#########./#########.'
  start_in_tmux "PATH='$work/bin' ./blocks --rules arcade --queue II --board '$fours/$fours' --sound on"
  wait_for SCORE
  type_slowly p p x . Space x . Space f
  sleep 1.5
  until in_tmux capture-pane -p | grep -q 'GAME OVER'; do type_slowly Space; done
  type_slowly q
  for name in move lock hard-drop pause quad perfect game-over; do
    sox "$HOME/.cache/blocks/$name.wav" -n stat 2>&1 | awk -F: '
      /^Length/ { long = $2 } /^Maximum amplitude/ { loud = $2 }
      END { exit !(long > 0.01 && long < 1 && loud > 0.05 && loud < 0.9) }'
  done
}

in_tmux() { tmux -S "$socket" "$@"; }
start_in_tmux() {
  socket=$(mktemp -u "$work/tmux.XXXXXX")
  in_tmux -f /dev/null new-session -d -x 80 -y 24 "$1"
}
type_slowly() { for key in "$@"; do in_tmux send-keys "$key" && sleep 0.3; done; }
wait_for() {
  for _ in $(seq 100); do
    if in_tmux capture-pane -p | grep -q "$1"; then return; fi
    sleep 0.1
  done
  return 1
}

step_manuals() {
  mandoc -Tlint docs/blocks.6
  for shell in bash zsh fish; do
    completes "$shell" '--rules cl' '--rules classic'
    completes "$shell" '--rules=cl' '--rules=classic'
    completes "$shell" '--rules retro spr' '--rules retro sprint'
    completes "$shell" '--rules=retro bot ul' '--rules=retro bot ultra'
    completes "$shell" 'help ana' 'help analyze'
  done
}

# Presses Tab in a real shell, after `blocks $2`, and waits for the line to read `blocks $3`.
completes() {
  mkdir -p "$work/complete"
  cp docs/completions/blocks.zsh "$work/complete/_blocks"
  echo '. docs/completions/blocks.bash; echo ready' >"$work/complete/bashrc"
  echo "fpath+=('$work/complete'); autoload compinit; compinit -u -D; echo ready" >"$work/complete/.zshrc"
  case $1 in
    bash) start_in_tmux "bash --rcfile '$work/complete/bashrc'" ;;
    zsh) start_in_tmux "ZDOTDIR='$work/complete' zsh" ;;
    fish) start_in_tmux "PATH='$PWD:$PATH' fish -P -C 'set fish_autosuggestion_enabled 0; source docs/completions/blocks.fish; echo ready'" ;;
  esac
  wait_for ready
  in_tmux send-keys "blocks $2" Tab
  wait_for "blocks $3" || { echo "$1 does not complete '$2'" && return 1; }
  in_tmux kill-session
}

step_format() { sources -z '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror; }

step_shell() { sources -z '*.sh' '*.bash' .ci/run | xargs -0 shellcheck; }

# A folder at a time, since most of its work is on the standard headers. The analyser looks into
# included sources only under this name, and with its usual budget would take half an hour.
step_tidy() {
  make .doctest/ready
  mkdir "$work/tidy"
  for file in $(sources '*.cpp'); do
    case $file in
      src/* | tests/bench/* | tests/support/*) unit=$(basename "$(dirname "$file")") ;;
      tests/[a-m]*_test.cpp) unit=tests-a-m ;;
      tests/[n-z]*_test.cpp) unit=tests-n-z ;;
      *) unit=alone-$(basename "$file" .cpp) ;;
    esac
    echo "#include \"$file\"  // NOLINT(bugprone-suspicious-include)" >>"$work/tidy/UnifiedSource-$unit.cpp"
  done
  printf '%s\0' "$work"/tidy/* | sort -zr | xargs -0 -P"$jobs" -I{} clang-tidy --quiet --config-file=.clang-tidy {} -- \
    -std=c++20 -I. -Isrc -isystem .doctest -Xclang -analyzer-config -Xclang max-nodes=20000
}

# File by file, where no source can lean on its neighbours' includes; and as a packager links it.
step_dev() {
  enter_copy dev
  make -j"$jobs" dev CXXFLAGS="-O0 $strict" RUNTIME=
  ldd blocks | grep 'libstdc++'
  touch src/screens/help.cpp
  [ "$(make dev CXXFLAGS=-O0 | grep -c '^compile')" -eq 1 ]
}

step_clang() {
  enter_copy clang
  bmake -j"$jobs" CXX=clang++ CXXFLAGS="-stdlib=libc++ $strict" test
}

step_sanitizers() {
  enter_copy sanitizers
  make -j"$jobs" CXX=clang++ test \
    CXXFLAGS='-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'
}

step_fuzz() {
  enter_copy fuzz
  make fuzz FUZZ_SECONDS=30
}

# Both are 32-bit, and PowerPC is big-endian with an unsigned char.
step_cross() {
  ./blocks bot dig --seed 1 >"$work/native"
  for target in i686:i386 powerpc:ppc; do (
    enter_copy "${target%:*}"
    make -j"$jobs" CXX="${target%:*}-linux-gnu-g++" CXXFLAGS="$strict -Wno-psabi" LDFLAGS=-static
    for replay in tests/golden/*.replay; do "qemu-${target#*:}" ./blocks verify "$replay"; done
    "qemu-${target#*:}" ./blocks bot dig --seed 1 | cmp - "$work/native"
  ); done
}

from_conda() {
  command -v micromamba >/dev/null || skip "no micromamba to get $2 with"
  HOME=$real_home micromamba create -y -q -p "$work/$1" -c conda-forge "$2" ||
    skip "$2 could not be fetched"
}

# zig carries each system's headers and libraries. Of the three programs, only musl's can run here.
step_systems() {
  from_conda zig zig=0.15.2
  export PATH=$work/zig/bin:$PATH ZIG_GLOBAL_CACHE_DIR=$work/zig-cache ZIG_LOCAL_CACHE_DIR=$work/zig-cache
  ./blocks bot dig --seed 1 >"$work/native"
  for target in aarch64-macos.11.0 x86_64-freebsd x86_64-linux-musl; do (
    enter_copy "$target"
    make -j"$jobs" CXX="zig c++ -target $target" CXXFLAGS="$strict"
  ); done
  for replay in tests/golden/*.replay; do "$work/x86_64-linux-musl/blocks" verify "$replay"; done
  "$work/x86_64-linux-musl/blocks" bot dig --seed 1 | cmp - "$work/native"
}

step_current() {
  from_conda conda gxx
  enter_copy current
  "$work/conda/bin/g++" --version
  make -j"$jobs" CXX="$work/conda/bin/g++" CXXFLAGS="$strict" LDFLAGS="-Wl,-rpath,$work/conda/lib" test
}

# As a user who is not root, in a path with a space: build, install, delete the source, and play.
step_package() {
  local top="$work/a user" tree=$PWD
  mkdir -p "$top/archive"
  (enter_copy dist && make dist && tar -xzf blocks-*.tar.gz -C "$top/archive" --strip-components=1)
  git -c safe.directory='*' clone -q "file://$tree" "$top/clone"
  chmod -R a+rwX "$top"
  for from in archive clone; do
    local prefix="$top/stage/opt/my games"
    as_user env HOME="$top" make -C "$top/$from" -j"$jobs" install DESTDIR="$top/stage" PREFIX='/opt/my games'
    if [ $from = archive ]; then as_user env HOME="$top" make -C "$top/$from" -j"$jobs" test; fi
    mv "$top/$from/Makefile" "$top"
    rm -rf "${top:?}/$from"
    { sleep 1; printf '\r'; sleep 1; printf ' q'; sleep 1; } |
      as_user env HOME="$top" SHELL=/bin/sh TERM=xterm script -qec "'$prefix/bin/blocks'" /dev/null >/dev/null
    as_user env HOME="$top" "$prefix/bin/blocks" verify last | grep 'pieces 1,'
    [ -s "$prefix/share/man/man6/blocks.6" ]
    as_user make -C "$top" uninstall DESTDIR="$top/stage" PREFIX='/opt/my games'
    [ -z "$(find "$top/stage" -type f)" ]
    rm -rf "$top/.local"
  done
}
