# Works with GNU make 3.81 and later and with BSD make, hence the explicit lists and suffix rule.

PREFIX = /usr/local
BINDIR = $(PREFIX)/bin
DATADIR = $(PREFIX)/share
MANDIR = $(DATADIR)/man

COMPILE = $(CXX) -std=c++20 -O2 -Wall -I. -isystem .doctest $(CPPFLAGS) $(CXXFLAGS) -MMD -MP
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS)

GAME = engine.o game/attack.o game/bot.o game/evaluate.o game/finesse.o game/game.o game/grid.o \
	game/live.o game/match.o game/moves.o game/notation.o game/paths.o game/planner.o \
	game/playback.o game/replay.o game/review.o game/setup.o game/weights.o
INPUT = app/input/bindings.o app/input/decoder.o app/input/handling.o app/input/key.o \
	app/input/keyboard.o
STORE = app/store/archive.o app/store/choice.o app/store/config.o app/store/files.o \
	app/store/scores.o app/store/settings.o app/store/text.o
VIEW = app/view/controls.o app/view/display.o app/view/layout.o app/view/panels.o \
	app/view/scene.o app/view/score_rows.o app/view/speaker.o app/view/synth.o app/view/theme.o \
	app/view/well.o app/view/widgets.o app/view/wording.o
SCREENS = app/screens/coach.o app/screens/context.o app/screens/doctor.o app/screens/help.o \
	app/screens/play.o app/screens/replay.o app/screens/results.o app/screens/review.o \
	app/screens/saved_game.o app/screens/scores.o app/screens/settings.o app/screens/title.o \
	app/screens/watch.o
APP = app/app.o app/commands.o app/export.o app/json.o app/options.o app/reports.o
LIBRARY = term.o $(GAME) $(INPUT) $(STORE) $(VIEW) $(SCREENS) $(APP)

OBJECTS = blocks.o $(LIBRARY)

all: blocks

blocks: blocks.o $(LIBRARY)
	$(LINK) -o $@ blocks.o $(LIBRARY) $(LDLIBS)

.SUFFIXES:
.SUFFIXES: .cpp .o
.cpp.o:
	$(COMPILE) -c $< -o $@

-include $(OBJECTS:.o=.d)
