# shellcheck shell=bash
# This file holds the long checks, which `.ci/run --all` runs after the gate. They cover other
# compilers and systems, packaging, fuzzing, and the game's dealings with other programs.

long_steps=(manuals sound recording fumen kills standalone makefile sanitizers fuzz libcxx cross
  systems latest_gcc package)

# These are the Debian packages that each step needs besides those of the gate.
declare -A long_packages=(
  [manuals]='mandoc zsh fish tmux'
  [sound]='sox tmux'
  [recording]='asciinema'
  [sanitizers]='libclang-rt-dev'
  [fuzz]='libclang-rt-dev'
  [libcxx]='bmake libc++abi-dev'
  [cross]='qemu-user g++-i686-linux-gnu g++-powerpc-linux-gnu'
  [package]='tmux'
)
# Node.js is often installed from outside Debian, and Debian's npm would conflict with it.
command -v npm >/dev/null || long_packages[fumen]=npm

# ---- The man page and the shell completions ----

# Opens the named shell with the completions loaded. The shell prints "ready" when it has started.
open_shell() {
  local config=$work/completions
  mkdir -p "$config"
  case $1 in
    bash)
      echo '. docs/completions/blocks.bash; echo ready' >"$config/bashrc"
      open_terminal bash --rcfile "$config/bashrc"
      ;;
    zsh)
      cp docs/completions/blocks.zsh "$config/_blocks"
      echo "fpath+=('$config'); autoload compinit; compinit -u -D; echo ready" >"$config/.zshrc"
      open_terminal env ZDOTDIR="$config" zsh
      ;;
    fish)
      # fish completes only the commands that it finds on PATH.
      open_terminal env PATH="$PWD:$PATH" fish --private --init-command \
        'set fish_autosuggestion_enabled 0; source docs/completions/blocks.fish; echo ready'
      ;;
  esac
}

check_completion() {
  local shell=$1 typed=$2 completed=$3
  echo "$shell must complete '$typed' to '$completed'"
  open_shell "$shell"
  wait_until screen_shows ready
  press "blocks $typed" Tab
  wait_until screen_shows "blocks $completed"
  close_terminal
}

step_manuals() {
  local shell
  make_with_gcc all
  mandoc -Tlint docs/blocks.6
  for shell in bash zsh fish; do
    check_completion "$shell" '--rules cl' '--rules classic'
    check_completion "$shell" '--rules=cl' '--rules=classic'
    check_completion "$shell" '--rules retro spr' '--rules retro sprint'
    check_completion "$shell" '--rules=retro bot ul' '--rules=retro bot ultra'
    check_completion "$shell" 'help ana' 'help analyze'
  done
}

# ---- Sound ----

# The game writes each effect to its cache when it first plays the effect.
sound_file() { echo "$HOME/.cache/blocks/$1.wav"; }

sound_was_played() { [ -s "$(sound_file "$1")" ]; }

# The rotation separates the drops. The game would treat a quick run of Spaces as one held key.
drop_and_check_game_over() {
  press z Space
  sound_was_played game-over
}

# An effect must last between 0.01 and 1 seconds, and be audible without clipping.
check_sound() {
  echo "measuring $1"
  sox "$(sound_file "$1")" -n stat 2>&1 | awk -F: '
    /^Length/ { seconds = $2 }
    /^Maximum amplitude/ { peak = $2 }
    END { exit !(seconds > 0.01 && seconds < 1 && peak > 0.05 && peak < 0.9) }'
}

# Plays a short game with a fake audio player, and measures the effects with sox. The two I pieces
# make a quad and then a perfect clear.
step_sound() {
  local effect four_rows='#########./#########./#########./#########.'
  make_with_gcc all
  mkdir "$work/fake-player"
  echo '#!/bin/sh' >"$work/fake-player/pw-play"
  chmod +x "$work/fake-player/pw-play"
  open_terminal env PATH="$work/fake-player" \
    ./blocks --rules arcade --queue II --board "$four_rows/$four_rows" --sound on
  wait_until screen_shows SCORE
  press p
  wait_until sound_was_played pause
  press p
  press x
  press .
  wait_until sound_was_played move
  press Space
  wait_until sound_was_played quad
  press x . Space
  wait_until sound_was_played perfect
  press f
  wait_until sound_was_played lock
  wait_until drop_and_check_game_over
  for effect in pause move quad perfect lock hard-drop game-over; do check_sound "$effect"; done
}

# ---- Files that other programs must be able to read ----

step_recording() {
  make_with_gcc all
  ./blocks export tests/golden/modern-versus.replay "$work/game.cast"
  script -qec "asciinema play --speed 50 '$work/game.cast'" "$work/played.txt" >/dev/null
  grep -q WINS "$work/played.txt"
}

# Decodes the fumens that the game writes with tetris-fumen, the format's standard library.
step_fumen() {
  require_reference
  HOME=$real_home npm install --silent --ignore-scripts --prefix "$work/npm" tetris-fumen@1.1.3 ||
    skip "tetris-fumen could not be downloaded"
  make_with_gcc all
  python3 .ci/practice.py "$reference/oracle" "$work/npm/node_modules"
}

# ---- Robustness ----

step_kills() {
  make_with_gcc -j"$cores" blocks tests/tools/kills
  tests/tools/kills 200
}

step_fuzz() {
  enter_copy fuzz
  make fuzz FUZZ_SECONDS=30
}

# ---- The build ----

# Compiles each source alone. In its folder's unit, a source could rely on a header that only a
# neighbour includes.
step_standalone() {
  make_with_gcc .doctest/ready
  check_syntax_with_clang src/*/*.cpp tests/*/*.cpp
}

# `RUNTIME=` must link the shared C++ runtime, and editing a source must recompile only its unit.
step_makefile() {
  local options=(CXX=g++ CXXFLAGS=-O0 RUNTIME=) compiled
  enter_copy makefile
  make dev "${options[@]}"
  ldd blocks | grep 'libstdc++'
  touch src/screens/help.cpp
  compiled=$(make dev "${options[@]}" | grep -o -- '-c [^ ]*')
  [ "$compiled" = '-c src/screens.cpp' ] || fail "editing one source ran: $compiled"
}

# ---- Other compilers and systems ----

# Uses the tools of macOS and the BSDs: clang++, libc++ and BSD make.
step_libcxx() {
  enter_copy libcxx
  bmake CXX=clang++ CXXFLAGS="-stdlib=libc++ ${strict_flags[*]}" test
}

# Checks that another build verifies the golden replays, and that its bot plays the same game as
# the g++ build's. The arguments are the command that runs the other build.
check_same_results() {
  local replay
  make_with_gcc all
  for replay in tests/golden/*.replay; do "$@" verify "$replay"; done
  ./blocks bot dig --seed 1 >"$work/expected-game.txt"
  "$@" bot dig --seed 1 | cmp - "$work/expected-game.txt"
}

check_cross_build() {
  local processor=$1 emulator=$2
  enter_copy "$processor"
  make CXX="$processor-linux-gnu-g++" CXXFLAGS="${strict_flags[*]} -Wno-psabi" LDFLAGS=-static
  check_same_results "$emulator" "$PWD/blocks"
}

# Both processors are 32-bit. PowerPC is also big-endian, and its `char` is unsigned.
step_cross() {
  check_cross_build i686 qemu-i386
  check_cross_build powerpc qemu-ppc
}

install_from_conda() {
  local package=$1 prefix=$2
  command -v micromamba >/dev/null || skip "micromamba is needed to install $package"
  HOME=$real_home micromamba create -y -q -p "$prefix" -c conda-forge "$package" ||
    skip "$package could not be downloaded"
}

# zig comes with the headers and libraries of each system. Only the musl build can run on Linux.
step_systems() {
  local target
  install_from_conda zig=0.15.2 "$work/zig"
  export ZIG_GLOBAL_CACHE_DIR=$work/zig-cache ZIG_LOCAL_CACHE_DIR=$work/zig-cache
  for target in aarch64-macos.11.0 x86_64-freebsd x86_64-linux-musl; do
    enter_copy "$target"
    make CXX="$work/zig/bin/zig c++ -target $target" CXXFLAGS="${strict_flags[*]}"
  done
  check_same_results "$work/x86_64-linux-musl/blocks"
}

# The version is not pinned, so that a warning that is new in g++ shows up here first.
step_latest_gcc() {
  local prefix=$work/conda-gcc
  install_from_conda gxx "$prefix"
  enter_copy latest-gcc
  "$prefix/bin/g++" --version
  make CXX="$prefix/bin/g++" CXXFLAGS="${strict_flags[*]}" LDFLAGS="-Wl,-rpath,$prefix/lib" test
}

# ---- Packaging ----

# Installs from a source folder, deletes that folder, plays one piece, and uninstalls.
# step_package sets `user_home` and `as_user`.
check_installation() {
  local source=$1 stage=$user_home/stage
  local location=(DESTDIR="$stage" PREFIX='/opt/my games') prefix="$stage/opt/my games"
  "${as_user[@]}" make -C "$source" install "${location[@]}"
  mv "$source/Makefile" "$user_home"
  rm -rf "$source"
  [ -s "$prefix/share/man/man6/blocks.6" ] || fail "the man page was not installed"

  open_terminal "${as_user[@]}" "$prefix/bin/blocks"
  wait_until screen_shows 'Press Enter to play'
  press Enter
  wait_until screen_shows SCORE
  press Space q
  wait_until terminal_is_closed
  "${as_user[@]}" "$prefix/bin/blocks" verify last | grep 'pieces 1,'

  "${as_user[@]}" make -C "$user_home" uninstall "${location[@]}"
  [ -z "$(find "$stage" -type f)" ] || fail "make uninstall left files behind"
  rm -rf "$user_home/.local"
}

# Installs from the source archive and from a clone, without root, in paths that contain a space.
step_package() {
  local user_home="$work/a user" nobody=65534
  local as_user=(env HOME="$user_home")
  if [ "$(id -u)" -eq 0 ]; then
    as_user+=(setpriv --reuid="$nobody" --regid="$nobody" --clear-groups)
  fi

  mkdir -p "$user_home/archive"
  enter_copy dist
  make dist
  tar -xzf blocks-*.tar.gz -C "$user_home/archive" --strip-components=1
  git -c safe.directory='*' clone -q "file://$repository" "$user_home/clone"
  chmod -R a+rwX "$user_home"

  "${as_user[@]}" make -C "$user_home/archive" test
  check_installation "$user_home/archive"
  check_installation "$user_home/clone"
}

step_sanitizers() {
  local flags=(-O1 '-fsanitize=address,undefined' -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  enter_copy sanitizers
  make CXX=clang++ CXXFLAGS="${flags[*]} ${strict_flags[*]}" test
}
