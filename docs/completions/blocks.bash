# shellcheck shell=bash
# Written by `make manuals` from the tables in src/; edit those.
_blocks() {
  local current=${COMP_WORDS[COMP_CWORD]} flag='' first='' prefix='' words='' word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $word in
      =) ;;
      -h | --watch | --adopt-handling | --no-180 | --no-hold | --failing | --saves | --all | --minimal | --fumen | --mirror | --json | --help | --version | --*=*) flag='' ;;
      --*) flag=$word ;;
      *) if [ -n "$flag" ]; then flag=''; else first=${first:-$word}; fi ;;
    esac
  done
  case $current in
    =) current='' ;;
    --*=*) flag=${current%%=*} prefix=${current%%=*}= current=${current#*=} ;;
  esac
  case ${flag:-$first} in
    --rules) words='modern guideline classic retro arcade league nes' ;;
    --gravity) words='on off' ;;
    --back-to-back) words='on off' ;;
    --opponent) words='1 2 3 4 5 6 7 8 9 10 match human' ;;
    --side) words='1 2 3 4 5 6 7 8' ;;
    --format) words='asciicast fumen' ;;
    --preset) words='blocks tetrio jstris' ;;
    --irs) words='off first every' ;;
    --catch-gaps) words='off on' ;;
    --theme) words='auto standard flat brackets basic colorblind' ;;
    --palette) words='auto vivid pastel neon earth' ;;
    --ghost) words='off on auto' ;;
    --effects) words='off on' ;;
    --legend) words='off on auto' ;;
    --sound) words='off on' ;;
    --finesse) words='off on auto' ;;
    --trainer) words='off on' ;;
    --keyboard) words='auto presses' ;;
    --colors) words='auto truecolor 256 16 none' ;;
    --glyphs) words='auto unicode ascii' ;;
    --background) words='auto dark light' ;;
    bot | watch) words='marathon sprint ultra dig rise zen versus' ;;
    drill) words='tki dt-cannon pco mko albatross hachispin mountainous gamushiro honey-cup stickspin side-4-wide pco-clear perfect-clear quad t-spin spin combo dig finesse any-bag daily mistakes lesson' ;;
    replay | review | race | verify | export) words=last ;;
    '' | help) words='resume replay review race verify export import scores stats config doctor drill edit analyze solve cover fumen bot watch host join tbp help marathon sprint ultra dig rise zen versus' ;;
  esac
  if [[ $current == -* ]]; then words='--rules --seed --level --gravity --lines --board --page --queue --hold --combo --back-to-back --opponent --opponent-command --opponent-pace --opponent-think --rounds --player --players --port --listen --code --handicap --watch --via --side --round --adopt-handling --games --pieces --height --no-180 --no-hold --failing --saves --all --minimal --fumen --mirror --format --piece --json --preset --help --version --das --arr --sdf --dcd --irs --catch-gaps --debounce --drop-guard --count-in --theme --palette --ghost --effects --legend --sound --finesse --trainer --name --keyboard --colors --glyphs --background --color-i --color-o --color-t --color-s --color-z --color-j --color-l --key-left --key-right --key-left-wall --key-right-wall --key-cw --key-ccw --key-180 --key-soft-drop --key-floor --key-hard-drop --key-hold --key-pause --key-restart --key-sound --key-hint --key-undo --key-redo --key-sandbox --key-edit --key-copy --key-target --key-help --key-quit --p1-left --p1-right --p1-left-wall --p1-right-wall --p1-cw --p1-ccw --p1-180 --p1-soft-drop --p1-floor --p1-hard-drop --p1-hold --p2-left --p2-right --p2-left-wall --p2-right-wall --p2-cw --p2-ccw --p2-180 --p2-soft-drop --p2-floor --p2-hard-drop --p2-hold'; fi
  COMPREPLY=()
  for word in $words; do
    if [[ $word == "$current"* ]]; then COMPREPLY+=("$prefix$word"); fi
  done
}
complete -o default -F _blocks blocks
