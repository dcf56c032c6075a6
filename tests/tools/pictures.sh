#!/bin/sh
# Regenerates the pictures in docs/pictures by running the game in kitty on a virtual display.
# It needs Xvfb, kitty, xdotool, ImageMagick, ffmpeg, gifsicle and the DejaVu fonts.
set -eu
cd "$(dirname "$0")/../.."

# ---- A temporary HOME and a virtual display ----

HOME=$(mktemp -d)
export HOME USER=you LANG=C.UTF-8 LIBGL_ALWAYS_SOFTWARE=1
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x800x24 3>"$HOME/display" &
x_server=$!
trap 'kill "$x_server"; rm -rf "$HOME"' EXIT
# Xvfb writes its display number to the file when it is ready.
# shellcheck disable=SC2016 # The inner shell expands HOME.
timeout 30 sh -c 'until [ -s "$HOME/display" ]; do sleep 0.1; done'
DISPLAY=:$(cat "$HOME/display")
export DISPLAY

pictures=docs/pictures
unfinished_games=$HOME/.local/state/blocks/unfinished
mkdir -p "$pictures" "$unfinished_games"

# ---- Helpers ----

# Runs ./blocks with the given arguments in an 80x24 window, and sets `game` and `window`.
start_game() {
  kitty --config NONE -o remember_window_size=no -o initial_window_width=80c \
    -o initial_window_height=24c -o window_padding_width=8 -o font_size=12 \
    -o 'font_family=DejaVu Sans Mono' -o background=#0c0d11 ./blocks "$@" 2>/dev/null &
  game=$!
  window=$(timeout 30 xdotool search --sync --onlyvisible --pid "$game")
  xdotool windowfocus --sync "$window"
}

quit_game() {
  xdotool key q
  wait "$game"
}

# Usage: screenshot_and_quit NAME SECONDS. The delay lets the screen reach the moment to be shown.
screenshot_and_quit() {
  sleep "$2"
  import -window "$window" -depth 8 "png24:$pictures/$1.png"
  quit_game
}

# Usage: add_sprint BOT_LEVEL SEED. The bot plays a sprint, which is saved as a person's unfinished
# game. The game adds the sprint to the scores when it resumes.
add_sprint() {
  replay=$(./blocks bot sprint --player "$1" --seed "$2" --json |
    sed 's/.*"replay": "\([^"]*\)".*/\1/')
  grep -v '^player' "$replay" >"$unfinished_games/${replay##*/}"
}

# ---- The animation ----

start_game watch ultra --player 9 --seed 4
sleep 1
eval "$(xdotool getwindowgeometry --shell "$window")"
# shellcheck disable=SC2154 # The line above sets WIDTH, HEIGHT, X and Y.
ffmpeg -loglevel error -f x11grab -draw_mouse 0 -framerate 25 -video_size "${WIDTH}x$HEIGHT" \
  -i "$DISPLAY+$X,$Y" -t 12 -c:v rawvideo "$HOME/play.nut"
quit_game
ffmpeg -loglevel error -i "$HOME/play.nut" \
  -vf 'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none' "$HOME/play.gif"
gifsicle -O3 "$HOME/play.gif" -o "$pictures/play.gif"

# ---- The screenshots ----

# The newest sprint is added to the scores first, so these scores show a player who improves.
add_sprint 5 13
for seed in 12 11 10 9 8 7 6 5 4 3 2 1; do add_sprint $((2 + seed / 5)) "$seed"; done
start_game resume
screenshot_and_quit results 4

start_game
xdotool key Right
screenshot_and_quit title 2

start_game watch versus --player 8 --opponent 7 --seed 2
screenshot_and_quit versus 25

./blocks bot versus --rules league --player 4 --opponent 5 --rounds 3 --seed 2 --json |
  sed 's/.*"replay": "\([^"]*\)".*/\1/' >"$HOME/match"
start_game replay "$(cat "$HOME/match")"
xdotool sleep 1 key v
screenshot_and_quit review 6

start_game watch versus --player 7 --opponent 6,7,6,7,6,7,6 --seed 2
screenshot_and_quit many 40

start_game host --listen 127.0.0.1 --port 17420 --code blocks --name PLAYER
sleep 1
./blocks join 127.0.0.1:17420 --code blocks --player 5 --handicap 2 --json >/dev/null 2>&1 &
screenshot_and_quit lobby 2

start_game drill
screenshot_and_quit practice 1

start_game drill tki --seed 5
screenshot_and_quit drill 1

start_game
xdotool sleep 1 key Up Left Return
screenshot_and_quit settings 1
