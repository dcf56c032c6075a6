# Keeps to what GNU make 3.81, bmake and OpenBSD's make share. docs/design.md lists the targets.
#
# Most of a C++ build goes on reading the same headers for each file. So the sources are compiled in
# a few groups, each as one translation unit. `make dev` compiles file by file instead.

PREFIX ?= /usr/local
BINDIR = $(PREFIX)/bin
DATADIR = $(PREFIX)/share
MANDIR = $(DATADIR)/man

# Carrying just the parts of the C++ runtime that it uses saves the game a third of its memory.
# `make RUNTIME=` turns it off. The link is tried again without ORDER, and then without either,
# where the toolchain refuses them.
RUNTIME = -static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,--as-needed
ORDER = -Wl,-T,src/key-path.ld

# `make Q=` shows each command.
Q = @

# A plain `make` compiles two groups at once, where make lets a Makefile ask for that.
JOBS_FOR_ = -j2
MAKEFLAGS += $(JOBS_FOR_$(MAKECMDGOALS))

# FAST is what the bot and a replay spend their time in. PLAY lies between a key and its frame, and
# is made small, since a game's memory is mostly its code. The other two are made as quickly as can
# be: USUAL is the rest of what a plain game runs, and the REST lies apart and is never read in.
FAST = engine.cpp term.cpp src/game/*.cpp src/search/*.cpp
PLAY = src/input/*.cpp src/live/[kl]*.cpp src/view/color.cpp src/view/effects.cpp \
	src/view/figures.cpp src/view/font.cpp src/view/inside.cpp src/view/layout.cpp \
	src/view/p[ai][nc]*.cpp src/view/scene.cpp src/view/theme.cpp src/view/w[ei]*.cpp \
	src/screens/a*.cpp src/screens/play.cpp src/screens/stack.cpp src/audio/[cs][up]*.cpp \
	src/store/notices.cpp
USUAL = src/base/[eft]*.cpp src/base/process.cpp src/audio/synth.cpp src/record/checkpoints.cpp \
	src/record/fields.cpp src/record/notation.cpp src/record/playback.cpp src/record/replay.cpp \
	src/store/[agjks]*.cpp src/store/c[ho]*.cpp src/live/[gs]*.cpp src/view/controls.cpp \
	src/view/display.cpp src/view/palettes.cpp src/view/title.cpp src/view/wording.cpp \
	src/screens/dialog.cpp src/screens/menu.cpp src/screens/play_*.cpp \
	src/screens/router.cpp src/screens/title.cpp src/cli/board.cpp src/cli/commands.cpp \
	src/cli/options.cpp
REST = $$(printf '%s\n' $(FAST) $(PLAY) $(USUAL) - src/*/*.cpp | awk '!seen[$$0]++' | sed '1,/^-$$/d')
HEADERS = *.hpp src/*/*.hpp
TEST_HEADERS = $(HEADERS) tests/support/*.hpp

LIBRARY = .build/fast.o .build/play.o .build/usual.o .build/rest.o
SUPPORT = .build/support.o
TESTS = .build/tests-a-m.o .build/tests-n-z.o tests/main.o
TOOLS = tests/tools/kills tests/tools/manuals tests/tools/tune

COMPILE = $(CXX) -std=c++20 -I. -Isrc -isystem .doctest $(CPPFLAGS)
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@

# Followed by a level of optimisation, and the files of the group. \043 is a hash sign.
GROUP = group() { \
	echo "compile $@"; level=$$1; shift; \
	mkdir -p .build && printf '\043include "%s"\n' "$$@" >$@.cpp && \
	$(COMPILE) $$level -ffunction-sections $(CXXFLAGS) -c $@.cpp -o $@; }; group

all: blocks

blocks: $(LIBRARY) blocks.o src/key-path.ld
	@echo "link    $@"
	$(Q)link() { $(LINK) blocks.o $(LIBRARY) $(LDLIBS) "$$@"; }; \
		link $(RUNTIME) $(ORDER) 2>/dev/null || link $(RUNTIME) 2>/dev/null || link

blocks.o: $(HEADERS)
.build/fast.o: $(FAST) $(HEADERS)
	$(Q)$(GROUP) -O2 $(FAST)
.build/play.o: $(PLAY) $(HEADERS)
	$(Q)$(GROUP) -Os $(PLAY)
.build/usual.o: $(USUAL) $(HEADERS)
	$(Q)$(GROUP) -Og $(USUAL)
.build/rest.o: src/*/*.cpp $(HEADERS)
	$(Q)$(GROUP) -Og $(REST)

# The same programs from an object for each file, so that an edit rebuilds only what it touches.
dev: .doctest/ready
	$(Q)objects() { echo "$$@" | sed 's/\.cpp/.o/g'; }; \
	$(MAKE) blocks tests/run LIBRARY="$$(objects $(FAST) $(PLAY) $(USUAL) $(REST))" \
		SUPPORT="$$(objects tests/support/*.cpp)" TESTS="$$(objects tests/main.cpp tests/*/*_test.cpp)"

test: blocks tests/run
	$(Q)sh tests/check-includes.sh
	$(Q)tests/run

tests/run: $(TESTS) $(SUPPORT) $(LIBRARY)
	@echo "link    $@"
	$(Q)$(LINK) $(TESTS) $(SUPPORT) $(LIBRARY) $(LDLIBS)

.build/support.o: tests/support/*.cpp $(TEST_HEADERS)
	$(Q)$(GROUP) -O1 tests/support/*.cpp
.build/tests-a-m.o: .doctest/ready tests/[a-r]*/*_test.cpp $(TEST_HEADERS)
	$(Q)$(GROUP) -O0 tests/[a-r]*/*_test.cpp
.build/tests-n-z.o: .doctest/ready tests/s*/*_test.cpp $(TEST_HEADERS)
	$(Q)$(GROUP) -O0 tests/s*/*_test.cpp
tests/main.o: .doctest/ready tests/main.cpp
	@echo "compile $@"
	$(Q)$(COMPILE) $(CXXFLAGS) -O0 -c tests/main.cpp -o $@

.doctest/ready:
	$(Q)sh tests/find-doctest.sh $(CXX) $(CPPFLAGS)

$(TOOLS): $(TOOLS:=.o) $(SUPPORT) $(LIBRARY)
	@echo "link    $@"
	$(Q)$(LINK) $@.o $(SUPPORT) $(LIBRARY) $(LDLIBS)

# ONLY names some of the parts that tests/bench/main.cpp lists.
bench: blocks tests/bench/run
	$(Q)tests/bench/run $(ONLY)

tests/bench/run: .build/bench.o $(SUPPORT) $(LIBRARY)
	@echo "link    $@"
	$(Q)$(LINK) .build/bench.o $(SUPPORT) $(LIBRARY) $(LDLIBS)

.build/bench.o: tests/bench/*.?pp $(TEST_HEADERS)
	$(Q)$(GROUP) -O1 tests/bench/*.cpp

manuals: tests/tools/manuals
	$(Q)tests/tools/manuals

# ONLY names one of the parsers that tests/support/fuzz_targets.cpp lists.
FUZZED = src/base/*.cpp src/record/*.cpp src/coach/*.cpp src/input/*.cpp src/store/*.cpp \
	src/net/*.cpp src/live/*.cpp tests/support/boards.cpp tests/support/network.cpp
FUZZ_SECONDS = 60
fuzz:
	$(Q)mkdir -p tests/tools/corpus .build
	$(Q)printf '\043include "%s"\n' $(FAST) $(FUZZED) tests/support/fuzz_targets.cpp >.build/fuzz.cpp
	clang++ -std=c++20 -O1 -g -I. -Isrc -fsanitize=fuzzer,address,undefined \
		-fno-sanitize-recover=all -o tests/tools/fuzz tests/tools/fuzz.cpp .build/fuzz.cpp
	ONLY=$(ONLY) tests/tools/fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=1000 -verbosity=0 \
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
	name=blocks-$$(sed -n 's/.*kVersion = "\(.*\)";/\1/p' src/base/version.hpp) && \
	rm -rf $$name && mkdir $$name && \
	find Makefile README.md .clang-* *.?pp docs src tests -type f \
		\( -name '*.?pp' -o -name '*.sh' -o -name '*.ld' -o -path 'docs/*' -o -path 'tests/golden/*' -o ! -path '*/*' \) | \
		xargs tar -cf - | tar -xf - -C $$name && \
	tar -czf $$name.tar.gz $$name && rm -rf $$name

clean:
	rm -rf .build blocks tests/run tests/bench/run tests/tools/fuzz $(TOOLS)
	rm -f *.[od] src/*/*.[od] tests/*.[od] tests/*/*.[od]

.PHONY: all dev test bench manuals fuzz install uninstall dist clean
.SUFFIXES:
.SUFFIXES: .cpp .o
.cpp.o:
	@echo "compile $@"
	$(Q)$(COMPILE) -Wall -O1 $(CXXFLAGS) -MMD -MP -c $< -o $@

# OpenBSD's make takes any line with a colon for a rule, so the substitution stands apart.
OBJECTS = $(LIBRARY) $(SUPPORT) $(TESTS) $(TOOLS:=.o)
DEPENDENCIES = $(OBJECTS:.o=.d)
-include $(DEPENDENCIES)
