# Works with GNU make 3.81 and later and with BSD make, hence the explicit lists and suffix rule.

VERSION = 1.0.0
PREFIX ?= /usr/local
BINDIR = $(PREFIX)/bin
DATADIR = $(PREFIX)/share
MANDIR = $(DATADIR)/man

COMPILE = $(CXX) -std=c++20 -O2 -Wall -I. -isystem .doctest $(CPPFLAGS) $(CXXFLAGS) -MMD -MP
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS)

GAME = engine.o game/attack.o game/bot.o game/evaluate.o game/finesse.o game/game.o game/grid.o \
	game/live.o game/match.o game/moves.o game/notation.o game/paths.o game/planner.o \
	game/playback.o game/replay.o game/review.o game/setup.o game/weights.o game/text.o game/fields.o
INPUT = app/input/bindings.o app/input/decoder.o app/input/handling.o app/input/key.o \
	app/input/keyboard.o
STORE = app/store/archive.o app/store/choice.o app/store/config.o app/store/files.o \
	app/store/scores.o app/store/settings.o app/store/text.o app/store/process.o
VIEW = app/view/controls.o app/view/display.o app/view/layout.o app/view/panels.o \
	app/view/scene.o app/view/score_rows.o app/view/speaker.o app/view/synth.o app/view/theme.o \
	app/view/well.o app/view/widgets.o app/view/wording.o
SCREENS = app/screens/coach.o app/screens/context.o app/screens/doctor.o app/screens/help.o \
	app/screens/play.o app/screens/replay.o app/screens/results.o app/screens/review.o \
	app/screens/saved_game.o app/screens/scores.o app/screens/settings.o app/screens/title.o \
	app/screens/watch.o
APP = app/app.o app/commands.o app/export.o app/json.o app/options.o app/reports.o
LIBRARY = term.o $(GAME) $(INPUT) $(STORE) $(VIEW) $(SCREENS) $(APP)

SUPPORT = tests/support/boards.o tests/support/emulator.o tests/support/fuzz_targets.o \
	tests/support/manuals.o tests/support/pty.o tests/support/rig.o tests/support/scratch.o
TESTS = tests/main.o tests/binary_test.o tests/bot_test.o tests/config_test.o tests/decoder_test.o \
	tests/fuzz_test.o tests/handling_test.o tests/manuals_test.o tests/modes_test.o \
	tests/movement_test.o tests/moves_test.o tests/property_test.o tests/render_test.o \
	tests/replay_test.o tests/scoring_test.o tests/screens_test.o tests/store_test.o \
	tests/versus_test.o
BENCH = tests/bench/bot.o tests/bench/files.o tests/bench/main.o tests/bench/terminal.o
TOOLS = tests/tools/kills tests/tools/manuals tests/tools/tune
OBJECTS = blocks.o $(LIBRARY) $(SUPPORT) $(TESTS) $(BENCH) $(TOOLS:=.o)

all: blocks

blocks: blocks.o $(LIBRARY)
	$(LINK) -o $@ blocks.o $(LIBRARY) $(LDLIBS)

test: blocks tests/run
	sh tests/check-includes.sh
	tests/run

tests/run: $(TESTS) $(SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $(TESTS) $(SUPPORT) $(LIBRARY) $(LDLIBS)

$(TESTS): .doctest/ready

.doctest/ready:
	sh tests/find-doctest.sh $(CXX) $(CPPFLAGS)

tests/main.o: tests/main.cpp
	$(COMPILE) -O0 -c tests/main.cpp -o $@

$(TOOLS): $(TOOLS:=.o) $(SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $@.o $(SUPPORT) $(LIBRARY) $(LDLIBS)

# ONLY names some of: keys frames files search bot ladder
bench: blocks tests/bench/run
	tests/bench/run $(ONLY)

tests/bench/run: $(BENCH) $(SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $(BENCH) $(SUPPORT) $(LIBRARY) $(LDLIBS)

manuals: tests/tools/manuals
	tests/tools/manuals

FUZZ_SECONDS = 60
FUZZED = tests/tools/fuzz.o tests/support/fuzz_targets.o term.o $(GAME) $(INPUT) $(STORE)
fuzz:
	clang++ -std=c++20 -O1 -g -I. -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		-o tests/tools/fuzz $(FUZZED:.o=.cpp)
	mkdir -p tests/tools/corpus
	tests/tools/fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=1000 -verbosity=0 \
		-artifact_prefix=tests/tools/ tests/tools/corpus tests/golden

BASH_COMPLETION = $(DATADIR)/bash-completion/completions
ZSH_COMPLETION = $(DATADIR)/zsh/site-functions
FISH_COMPLETION = $(DATADIR)/fish/vendor_completions.d

install: blocks
	umask 022 && mkdir -p "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(MANDIR)/man6" \
		"$(DESTDIR)$(BASH_COMPLETION)" "$(DESTDIR)$(ZSH_COMPLETION)" "$(DESTDIR)$(FISH_COMPLETION)"
	install -m 755 blocks "$(DESTDIR)$(BINDIR)/blocks"
	install -m 644 docs/blocks.6 "$(DESTDIR)$(MANDIR)/man6/blocks.6"
	install -m 644 docs/completions/blocks.bash "$(DESTDIR)$(BASH_COMPLETION)/blocks"
	install -m 644 docs/completions/blocks.zsh "$(DESTDIR)$(ZSH_COMPLETION)/_blocks"
	install -m 644 docs/completions/blocks.fish "$(DESTDIR)$(FISH_COMPLETION)/blocks.fish"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/blocks" "$(DESTDIR)$(MANDIR)/man6/blocks.6" \
		"$(DESTDIR)$(BASH_COMPLETION)/blocks" "$(DESTDIR)$(ZSH_COMPLETION)/_blocks" \
		"$(DESTDIR)$(FISH_COMPLETION)/blocks.fish"

# Needs no git, so an archive can make itself again.
dist:
	rm -rf blocks-$(VERSION) && mkdir blocks-$(VERSION)
	find Makefile README.md .clang-* *.?pp app docs game tests -type f \
		\( -name '*.?pp' -o -name '*.sh' -o -path 'docs/*' -o -path 'tests/golden/*' -o ! -path '*/*' \) | \
		xargs tar -cf - | tar -xf - -C blocks-$(VERSION)
	tar -czf blocks-$(VERSION).tar.gz blocks-$(VERSION)
	rm -rf blocks-$(VERSION)

clean:
	rm -f blocks tests/run tests/bench/run tests/tools/fuzz $(TOOLS) $(OBJECTS) $(OBJECTS:.o=.d)

.PHONY: all test bench manuals fuzz install uninstall dist clean
.SUFFIXES:
.SUFFIXES: .cpp .o
.cpp.o:
	$(COMPILE) -c $< -o $@

-include $(OBJECTS:.o=.d)
