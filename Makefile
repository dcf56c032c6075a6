# Works with GNU make 3.81 and later and with BSD make, hence the explicit lists and suffix rule.

VERSION = 1.0.0
PREFIX ?= /usr/local
BINDIR = $(PREFIX)/bin
DATADIR = $(PREFIX)/share
MANDIR = $(DATADIR)/man

COMPILE = $(CXX) -std=c++20 -O2 -Wall -I. -Isrc -isystem .doctest $(CPPFLAGS) $(CXXFLAGS) -MMD -MP
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS)

GAME = engine.o src/game/attack.o src/search/bot.o src/search/evaluate.o src/game/finesse.o src/game/game.o src/search/grid.o \
	src/live/live_match.o src/game/match.o src/search/moves.o src/record/notation.o src/search/paths.o src/search/planner.o \
	src/record/playback.o src/record/replay.o src/coach/review.o src/game/setup.o src/search/weights.o src/base/text.o src/record/fields.o
INPUT = src/input/bindings.o src/input/decoder.o src/input/handling.o src/input/key.o \
	src/input/keyboard.o
STORE = src/store/archive.o src/store/choice.o src/store/config.o src/base/files.o \
	src/store/scores.o src/store/settings.o src/base/encoding.o src/base/process.o
VIEW = src/view/controls.o src/view/display.o src/view/layout.o src/view/panels.o \
	src/view/scene.o src/view/score_rows.o src/audio/speaker.o src/audio/synth.o src/view/theme.o \
	src/view/well.o src/view/widgets.o src/view/wording.o
SCREENS = src/screens/coach.o src/screens/context.o src/screens/doctor.o src/screens/help.o \
	src/screens/play.o src/screens/replay.o src/screens/results.o src/screens/review.o \
	src/screens/saved_game.o src/screens/scores.o src/screens/settings.o src/screens/title.o \
	src/screens/watch.o
APP = src/screens/app.o src/cli/commands.o src/cli/export.o src/base/json.o src/cli/options.o src/cli/reports.o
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
	clang++ -std=c++20 -O1 -g -I. -Isrc -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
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
	find Makefile README.md .clang-* *.?pp docs src tests -type f \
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
