# shellcheck shell=bash
# Written by `make manuals` from the tables in src/; edit those.
_blocks() {
  local current=${COMP_WORDS[COMP_CWORD]} words='' word
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --rules) words='modern guideline classic retro arcade' ;;
    --seed) words='' ;;
    --level) words='' ;;
    --lines) words='' ;;
    --board) words='' ;;
    --queue) words='' ;;
    --hold) words='' ;;
    --combo) words='' ;;
    --back-to-back) words='on off' ;;
    --opponent) words='1 2 3 4 5 6 7 8 9 10 human' ;;
    --rounds) words='' ;;
    --player) words='' ;;
    --games) words='' ;;
    --pieces) words='' ;;
    --das) words='' ;;
    --arr) words='' ;;
    --soft-drop) words='' ;;
    --das-cut) words='' ;;
    --catch-gaps) words='off on' ;;
    --early-keys) words='off first every' ;;
    --debounce) words='' ;;
    --drop-guard) words='' ;;
    --count-in) words='' ;;
    --keyboard) words='auto presses' ;;
    --theme) words='auto standard brackets basic colorblind' ;;
    --colors) words='auto truecolor 256 16 none' ;;
    --glyphs) words='auto unicode ascii' ;;
    --background) words='auto dark light' ;;
    --ghost) words='off on auto' ;;
    --effects) words='off on' ;;
    --sound) words='off on' ;;
    --trainer) words='off on' ;;
    --name) words='' ;;
    --key-left) words='' ;;
    --key-right) words='' ;;
    --key-left-wall) words='' ;;
    --key-right-wall) words='' ;;
    --key-cw) words='' ;;
    --key-ccw) words='' ;;
    --key-180) words='' ;;
    --key-soft-drop) words='' ;;
    --key-floor) words='' ;;
    --key-hard-drop) words='' ;;
    --key-hold) words='' ;;
    --key-pause) words='' ;;
    --key-restart) words='' ;;
    --key-sound) words='' ;;
    --key-hint) words='' ;;
    --key-undo) words='' ;;
    --key-help) words='' ;;
    --key-quit) words='' ;;
    --p1-left) words='' ;;
    --p1-right) words='' ;;
    --p1-left-wall) words='' ;;
    --p1-right-wall) words='' ;;
    --p1-cw) words='' ;;
    --p1-ccw) words='' ;;
    --p1-180) words='' ;;
    --p1-soft-drop) words='' ;;
    --p1-floor) words='' ;;
    --p1-hard-drop) words='' ;;
    --p1-hold) words='' ;;
    --p2-left) words='' ;;
    --p2-right) words='' ;;
    --p2-left-wall) words='' ;;
    --p2-right-wall) words='' ;;
    --p2-cw) words='' ;;
    --p2-ccw) words='' ;;
    --p2-180) words='' ;;
    --p2-soft-drop) words='' ;;
    --p2-floor) words='' ;;
    --p2-hard-drop) words='' ;;
    --p2-hold) words='' ;;
    bot | watch) words='marathon sprint ultra dig rise zen versus' ;;
    replay | verify | export) words=last ;;
    *) if [ "$COMP_CWORD" = 1 ]; then words='resume replay verify export scores config doctor analyze bot watch marathon sprint ultra dig rise zen versus'; fi ;;
  esac
  if [[ $current == -* ]]; then words='--rules --seed --level --lines --board --queue --hold --combo --back-to-back --opponent --rounds --player --games --pieces --json --help --version --das --arr --soft-drop --das-cut --catch-gaps --early-keys --debounce --drop-guard --count-in --keyboard --theme --colors --glyphs --background --ghost --effects --sound --trainer --name --key-left --key-right --key-left-wall --key-right-wall --key-cw --key-ccw --key-180 --key-soft-drop --key-floor --key-hard-drop --key-hold --key-pause --key-restart --key-sound --key-hint --key-undo --key-help --key-quit --p1-left --p1-right --p1-left-wall --p1-right-wall --p1-cw --p1-ccw --p1-180 --p1-soft-drop --p1-floor --p1-hard-drop --p1-hold --p2-left --p2-right --p2-left-wall --p2-right-wall --p2-cw --p2-ccw --p2-180 --p2-soft-drop --p2-floor --p2-hard-drop --p2-hold'; fi
  COMPREPLY=()
  for word in $words; do
    if [[ $word == "$current"* ]]; then COMPREPLY+=("$word"); fi
  done
}
complete -o default -F _blocks blocks
