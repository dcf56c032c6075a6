#compdef blocks
# Written by `make manuals` from the tables in src/; edit those.
local context state state_descr line
local -A opt_args
local -a first=(
  'resume:Continue your unfinished game'
  'replay:Watch a game\: a replay file, or last'
  'review:Say why a game was lost, and what to work on'
  'race:Race a replay, or your best sprint, dig or ultra'
  'verify:Check that a replays inputs give its result'
  'export:Save a game as an asciicast v2 recording or a fumen'
  'import:Add TETR.IO and Jstris replays to your history'
  'scores:Show your high scores'
  'stats:Show your progress over all your games'
  'config:Print your current settings, as a config file'
  'doctor:Show what this terminal supports, and test its keys'
  'drill:List the drills, start one, or make one of --board'
  'edit:Draw a board, and then play, solve or share it'
  'analyze:Show the best placements for --board and --queue'
  'solve:Find a perfect clear for --board and --queue'
  'cover:Count the queues that can build the setup in --board'
  'fumen:Print a fumens pages, from its text, a URL or a file'
  'bot:Let the bot play without a terminal, at full speed'
  'watch:Watch the bot play'
  'host:Host an online match, or a room for up to eight'
  'join:Play or watch the match that a friend hosts'
  'tbp:Serve the bot over the Tetris Bot Protocol'
  'help:Explain a mode, a command, or the settings'
  'marathon:Clear lines for points while the pieces fall faster'
  'sprint:Clear 40 lines as fast as you can'
  'ultra:Score as many points as you can in two minutes'
  'dig:Clear 18 rows of garbage as fast as you can'
  'rise:Keep clearing lines, or garbage rises from below'
  'zen:Relax at a steady speed, and undo any piece'
  'versus:Clear lines to send garbage to a bot or a friend'
)
_arguments \
  '--rules=[The rule set\: modern, guideline, classic, retro, arcade, league, nes]:NAME:(modern guideline classic retro arcade league nes)' \
  '--seed=[The same seed deals the same pieces]:N: ' \
  '--level=[The level to start at, up to 30]:N: ' \
  '--gravity=[In zen\: with off, pieces fall only when you drop them]:on|off:(on off)' \
  '--lines=[The lines to clear in marathon, sprint or dig]:N: ' \
  '--board=[A stack to start from\: rows from the top, joined by /, with . for empty and # or a pieces letter for filled. A fumen, its URL or a file works too. A 10-wide board selects the guideline rules]:ROWS: ' \
  '--page=[The page of a fumen to start from (default 1)]:N: ' \
  '--queue=[The first pieces, as letters from IOTSZJL, or as a pattern such as T,*p4 or [SZO\]p2. Or a file of patterns, one on each line]:PIECES: ' \
  '--hold=[The piece that starts in hold]:PIECE: ' \
  '--combo=[Start as if the last N pieces had each cleared a line]:N: ' \
  '--back-to-back=[Start with B2B active, as after a quad or a T-spin]:on|off:(on off)' \
  '--opponent=[In versus\: a bots level from 1 to 10, several such as 3,5,5, match for a bot at your own strength, or human]:WHO:(1 2 3 4 5 6 7 8 9 10 match human)' \
  '--opponent-command=[In versus\: play a Tetris Bot Protocol bot, which this command starts]:COMMAND: ' \
  '--opponent-pace=[The game time that the external bot takes for each piece (default 500 against you, 200 against a bot)]:MS: ' \
  '--opponent-think=[The real time that the external bot may think about each piece (default 100)]:MS: ' \
  '--rounds=[In versus\: the first to N rounds wins (default 2, or 1 with several opponents)]:N: ' \
  '--player=[With bot, watch and tbp\: the first bots level. With host and join\: a bot to play for you]:N: ' \
  '--players=[With host\: open a room with N seats, up to 8. Bots from --opponent fill empty seats]:N: ' \
  '--port=[With host\: the port to listen on (default 7420, or any free port if that is in use)]:N: ' \
  '--listen=[With host\: listen only on this address, such as 127.0.0.1]:ADDRESS: ' \
  '--code=[With host and join\: the code that lets a friend in]:CODE: ' \
  '--handicap=[With host and join\: start each round with N rows of garbage, up to 10]:N: ' \
  '--watch[With join\: watch as a spectator]' \
  '--via=[With join\: connect through a command, such as ssh -W localhost\:7420 friend@host]:COMMAND: ' \
  '--side=[With verify, review, replay and export\: which players side of a match to show. With import\: which player you are]:N|NAME:(1 2 3 4 5 6 7 8)' \
  '--round=[With verify, review, replay and export\: only round N. Pieces then count from its start]:N: ' \
  '--adopt-handling[With import\: save the DAS, ARR, SDF and DCD of your latest replay as your settings]' \
  '--games=[With bot\: play N games, on successive seeds (default 1)]:N: ' \
  '--pieces=[With bot\: stop each game after N pieces (default 1000 in an endless mode)]:N: ' \
  '--height=[With solve\: the rows to clear, up to 6 (default\: as few as possible)]:N: ' \
  '--no-180[With solve and cover\: do not use 180 rotations]' \
  '--no-hold[With solve and cover\: do not use hold]' \
  '--failing[With solve\: list the queues that have no perfect clear]' \
  '--saves[With solve\: count the queues that can leave each piece unplayed]' \
  '--all[With solve\: draw every solution]' \
  '--minimal[With solve\: draw the fewest solutions that solve every solvable queue]' \
  '--fumen[With solve\: print the solutions as one fumen]' \
  '--mirror[With cover\: the setups mirror image counts too]' \
  '--format=[With export\: asciicast or fumen]:NAME:(asciicast fumen)' \
  '--piece=[With export\: only the position when piece N spawned]:N: ' \
  '--json[Print JSON. With host and join, a bot then plays one match without a terminal]' \
  '--preset=[A games default keys and handling\: blocks, tetrio, jstris]:NAME:(blocks tetrio jstris)' \
  '--help[Print this help]' \
  '--version[Print the version]' \
  '--das=[How long you hold left or right before it repeats]:VALUE: ' \
  '--arr=[The time between repeats; 0 is instant]:VALUE: ' \
  '--sdf=[Soft drop speed, as a multiple of gravity; 0 is instant]:VALUE: ' \
  '--dcd=[How long DAS pauses when a new piece appears]:VALUE: ' \
  '--irs=[A rotate or hold key that is down acts on the first piece, or on every piece]:VALUE:(off first every)' \
  '--catch-gaps=[With ARR 0 and an instant soft drop, fall into gaps on the way]:VALUE:(off on)' \
  '--debounce=[Ignore a second hard drop this soon after the first]:VALUE: ' \
  '--drop-guard=[Ignore a hard drop this soon after a piece locks by itself]:VALUE: ' \
  '--count-in=[The countdown after a pause; moving the piece skips it]:VALUE: ' \
  '--theme=[How blocks look; auto follows the rules]:VALUE:(auto standard flat brackets basic colorblind)' \
  '--palette=[The pieces colours; auto follows the theme]:VALUE:(auto vivid pastel neon earth)' \
  '--ghost=[Show where the piece will land; auto follows the rules]:VALUE:(off on auto)' \
  '--effects=[Trails, flashes and all other motion]:VALUE:(off on)' \
  '--legend=[The keys beside the well; auto shows them while you are new]:VALUE:(off on auto)' \
  '--sound=[Sound effects]:VALUE:(off on)' \
  '--finesse=[Show the shorter keys after a finesse fault; auto is off in versus]:VALUE:(off on auto)' \
  '--trainer=[In zen, undo each finesse fault]:VALUE:(off on)' \
  '--name=[Your name in the scores; empty is your login]:VALUE: ' \
  '--keyboard=[DAS needs key releases; presses ignores them]:VALUE:(auto presses)' \
  '--colors=[How many colours the terminal has]:VALUE:(auto truecolor 256 16 none)' \
  '--glyphs=[Which characters the terminal can show]:VALUE:(auto unicode ascii)' \
  '--background=[The terminals background]:VALUE:(auto dark light)' \
  '--color-i=[The pieces own colour, such as #ff8800 or orange]:VALUE: ' \
  '--color-o=[The pieces own colour, such as #ff8800 or orange]:VALUE: ' \
  '--color-t=[The pieces own colour, such as #ff8800 or orange]:VALUE: ' \
  '--color-s=[The pieces own colour, such as #ff8800 or orange]:VALUE: ' \
  '--color-z=[The pieces own colour, such as #ff8800 or orange]:VALUE: ' \
  '--color-j=[The pieces own colour, such as #ff8800 or orange]:VALUE: ' \
  '--color-l=[The pieces own colour, such as #ff8800 or orange]:VALUE: ' \
  '--key-left=[move left]:VALUE: ' \
  '--key-right=[move right]:VALUE: ' \
  '--key-left-wall=[move to left wall]:VALUE: ' \
  '--key-right-wall=[move to right wall]:VALUE: ' \
  '--key-cw=[rotate right]:VALUE: ' \
  '--key-ccw=[rotate left]:VALUE: ' \
  '--key-180=[rotate 180]:VALUE: ' \
  '--key-soft-drop=[soft drop]:VALUE: ' \
  '--key-floor=[soft drop to floor]:VALUE: ' \
  '--key-hard-drop=[hard drop]:VALUE: ' \
  '--key-hold=[hold]:VALUE: ' \
  '--key-pause=[pause]:VALUE: ' \
  '--key-restart=[restart]:VALUE: ' \
  '--key-sound=[sound on or off]:VALUE: ' \
  '--key-hint=[hint]:VALUE: ' \
  '--key-undo=[undo, in zen]:VALUE: ' \
  '--key-redo=[redo, in zen]:VALUE: ' \
  '--key-sandbox=[open in sandbox]:VALUE: ' \
  '--key-edit=[open in editor]:VALUE: ' \
  '--key-copy=[copy as a fumen]:VALUE: ' \
  '--key-target=[change target]:VALUE: ' \
  '--key-help=[help]:VALUE: ' \
  '--key-quit=[save and quit]:VALUE: ' \
  '--p1-left=[move left]:VALUE: ' \
  '--p1-right=[move right]:VALUE: ' \
  '--p1-left-wall=[move to left wall]:VALUE: ' \
  '--p1-right-wall=[move to right wall]:VALUE: ' \
  '--p1-cw=[rotate right]:VALUE: ' \
  '--p1-ccw=[rotate left]:VALUE: ' \
  '--p1-180=[rotate 180]:VALUE: ' \
  '--p1-soft-drop=[soft drop]:VALUE: ' \
  '--p1-floor=[soft drop to floor]:VALUE: ' \
  '--p1-hard-drop=[hard drop]:VALUE: ' \
  '--p1-hold=[hold]:VALUE: ' \
  '--p2-left=[move left]:VALUE: ' \
  '--p2-right=[move right]:VALUE: ' \
  '--p2-left-wall=[move to left wall]:VALUE: ' \
  '--p2-right-wall=[move to right wall]:VALUE: ' \
  '--p2-cw=[rotate right]:VALUE: ' \
  '--p2-ccw=[rotate left]:VALUE: ' \
  '--p2-180=[rotate 180]:VALUE: ' \
  '--p2-soft-drop=[soft drop]:VALUE: ' \
  '--p2-floor=[soft drop to floor]:VALUE: ' \
  '--p2-hard-drop=[hard drop]:VALUE: ' \
  '--p2-hold=[hold]:VALUE: ' \
  '1: :->first' '*: :->rest'
case $state:$line[1] in
  first:* | rest:help) _describe 'mode or command' first ;;
  rest:bot | rest:watch) compadd marathon sprint ultra dig rise zen versus ;;
  rest:drill) compadd tki dt-cannon pco mko albatross hachispin mountainous gamushiro honey-cup stickspin side-4-wide pco-clear perfect-clear quad t-spin spin combo dig finesse any-bag daily mistakes lesson ;;
  rest:import | rest:fumen) _files ;;
  rest:replay | rest:review | rest:race | rest:verify | rest:export) compadd last; _files ;;
esac
