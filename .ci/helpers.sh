# shellcheck shell=bash
# This file holds the settings and functions that the steps of .ci/run share.

repository=$PWD
cores=$(getconf _NPROCESSORS_ONLN)
strict_flags=(-Wall -Wextra -Wpedantic -Wshadow -Werror)
parse_flags=(-std=c++20 -I. -Isrc -isystem .doctest)

# This folder is optional. It holds reference answers from other programs, and a stress tester.
reference=$repository/../shared

# ---- Setting up ----

# Creates the temporary folder $work, and moves HOME into it so that no step touches real saves.
create_work_folder() {
  work=$(mktemp -d) || exit 1
  trap 'rm -rf "$work"' EXIT
  # The package step works in this folder as another user.
  chmod 755 "$work"
  # npm and micromamba read their registry settings from the real HOME.
  real_home=$HOME
  export HOME=$work/home LANG=C.UTF-8
  unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME
  mkdir "$HOME"
}

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo -n "$@"; fi
}

install_packages() {
  if dpkg -s "$@" >/dev/null 2>&1; then return; fi
  as_root apt-get update &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# ---- Ending a step early ----

skip_status=77

skip() {
  echo "$1"
  exit "$skip_status"
}

fail() {
  echo "$1"
  exit 1
}

require_reference() {
  [ -d "$reference" ] || skip "there is no reference folder at ../shared"
}

# ---- Copies of the source ----

# Prints the project's files that match the patterns, committed or not, each ended by a NUL.
list_files() {
  local file
  git ls-files -z --cached --others --exclude-standard "$@" | while read -rd '' file; do
    if [ -e "$file" ]; then printf '%s\0' "$file"; fi
  done
}

# Changes to the copy of the source that has the given name, and creates the copy if it is new.
# Every build is made in a copy, because make would reuse objects compiled with other flags.
enter_copy() {
  local copy=$work/$1
  if [ ! -d "$copy" ]; then
    mkdir "$copy"
    cd "$repository" || exit 1
    list_files | tar --null -T - -cf - | tar -xf - -C "$copy"
    if [ -f .doctest/doctest/doctest.h ]; then cp -R .doctest "$copy"; fi
  fi
  cd "$copy" || exit 1
}

# Makes the targets with g++, in the one copy that all steps share, and stays in that copy.
make_with_gcc() {
  enter_copy gcc
  make CXX=g++ CXXFLAGS="${strict_flags[*]}" "$@"
}

# Checks the given sources with clang++ for errors and warnings, without generating code.
check_syntax_with_clang() {
  printf '%s\0' "$@" |
    xargs -0 -n1 -P"$cores" clang++ -fsyntax-only "${parse_flags[@]}" "${strict_flags[@]}"
}

# ---- Driving a program in a terminal ----

# Repeats a command until it succeeds. The step fails if that takes more than 30 seconds.
wait_until() {
  local deadline=$((SECONDS + 30))
  until "$@"; do
    [ "$SECONDS" -lt "$deadline" ] || fail "timed out waiting for: $*"
    sleep 0.1
  done
}

in_tmux() { tmux -S "$tmux_socket" "$@"; }

# Starts a command in an 80x24 terminal. The terminal has its own tmux server, which is stopped
# when the step ends.
open_terminal() {
  tmux_socket=$(mktemp -d "$work/tmux.XXXXXX")/socket
  trap close_terminal EXIT
  in_tmux -f /dev/null new-session -d -x 80 -y 24 "$@"
}

close_terminal() { in_tmux kill-server 2>/dev/null || true; }

terminal_is_closed() { ! in_tmux has-session 2>/dev/null; }

press() { in_tmux send-keys "$@"; }

screen_shows() { [[ $(in_tmux capture-pane -p) == *"$1"* ]]; }
