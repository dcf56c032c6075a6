#!/bin/sh
# Makes the pictures in docs/pictures again, from the real game in a real kitty.
# It needs Xvfb, kitty, xdotool, ImageMagick, ffmpeg, gifsicle and the DejaVu fonts.
set -eu
cd "$(dirname "$0")/../.."

HOME=$(mktemp -d)
export HOME USER=you LANG=C.UTF-8 LIBGL_ALWAYS_SOFTWARE=1
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x800x24 3>"$HOME/display" &
server=$!
trap 'kill "$server"; rm -rf "$HOME"' EXIT
until [ -s "$HOME/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$HOME/display")
export DISPLAY
out=docs/pictures
mkdir -p "$out" "$HOME/.local/state/blocks/unfinished"

start() {
  kitty --config NONE -o remember_window_size=no -o initial_window_width=80c \
    -o initial_window_height=24c -o window_padding_width=8 -o font_size=12 \
    -o 'font_family=DejaVu Sans Mono' -o background=#0c0d11 ./blocks "$@" 2>/dev/null &
  game=$!
  window=$(timeout 30 xdotool search --sync --onlyvisible --pid "$game")
  xdotool windowfocus --sync "$window"
}

finish() {
  xdotool key q
  wait "$game"
}

shoot() {
  sleep "$2"
  import -window "$window" -depth 8 "png24:$out/$1.png"
  finish
}

# A bot's sprint, left as if a person had just finished it. Resuming it files its score.
sprint_by() {
  played=$(./blocks bot sprint --player "$1" --seed "$2" --json | sed 's/.*"replay": "\([^"]*\)".*/\1/')
  grep -v '^player' "$played" >"$HOME/.local/state/blocks/unfinished/${played##*/}"
}

start watch ultra --player 9 --seed 4
sleep 1
eval "$(xdotool getwindowgeometry --shell "$window")"
# shellcheck disable=SC2154 # the line above sets them
ffmpeg -loglevel error -f x11grab -draw_mouse 0 -framerate 25 -video_size "${WIDTH}x$HEIGHT" \
  -i "$DISPLAY+$X,$Y" -t 12 -c:v rawvideo "$HOME/play.nut"
finish
ffmpeg -loglevel error -i "$HOME/play.nut" \
  -vf 'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none' "$HOME/play.gif"
gifsicle -O3 "$HOME/play.gif" -o "$out/play.gif"

# They are filed the latest first, so this is a player who improves.
sprint_by 5 13
for seed in 12 11 10 9 8 7 6 5 4 3 2 1; do sprint_by $((2 + seed / 5)) "$seed"; done
start resume
shoot results 4
start
xdotool key Right
shoot title 2
start watch versus --player 8 --opponent 7 --seed 2
shoot versus 25
start host --listen 127.0.0.1 --port 17420 --code blocks --name PLAYER
sleep 1
./blocks join 127.0.0.1:17420 --code blocks --player 5 --handicap 2 --json >/dev/null 2>&1 &
shoot lobby 2
start drill
shoot practice 1
start drill tki --seed 5
shoot drill 1
start
xdotool sleep 1 key Up Up Return Tab
shoot settings 1
