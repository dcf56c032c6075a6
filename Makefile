# This Makefile works with GNU make 3.81 and with the BSD makes. docs/building.md lists the targets.
#
# Each folder is one translation unit: src/view.cpp includes the sources in src/view/, so the
# standard headers are parsed once for each folder and not once for each file.

PREFIX ?= /usr/local
BINDIR = $(PREFIX)/bin
DATADIR = $(PREFIX)/share
MANDIR = $(DATADIR)/man
BASH_COMPLETION = $(DATADIR)/bash-completion/completions
ZSH_COMPLETION = $(DATADIR)/zsh/site-functions
FISH_COMPLETION = $(DATADIR)/fish/vendor_completions.d

JOBS = $$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
# A TETR.IO replay plays back only if each operation is rounded, so multiply-adds are not fused.
COMPILE = $(CXX) -std=c++20 -ffp-contract=off -Wall -I. -Isrc -isystem .doctest -MMD -MP $(CPPFLAGS)
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@

# Linking in only the parts of the C++ runtime that the game uses saves over 1 MiB of memory.
# `make RUNTIME=` links the shared runtime, as does a system that has no static one.
RUNTIME = -static-libstdc++ -static-libgcc -Wl,--gc-sections

# The bot, the solver and replays spend their time in CORE, so it is optimised fully.
CORE = src/search.o src/game.o engine.o
LIBRARY = src/screens.o src/view.o src/store.o src/cli.o src/online.o src/practice.o src/formats.o \
	src/live.o src/coach.o src/profile.o src/tbp.o src/base.o src/input.o src/audio.o term.o $(CORE)
TESTS = tests/screens.o tests/online.o tests/store.o tests/rules.o tests/search.o tests/formats.o \
	tests/cli.o tests/main.o
TOOLS = tests/tools/imports tests/tools/kills tests/tools/league tests/tools/manuals tests/tools/nes \
	tests/tools/tune

# ---- The targets that people type. Each builds with one job for each core. ----

all:
	@$(MAKE) -j$(JOBS) blocks

dev: .doctest/ready
	@$(MAKE) -j$(JOBS) blocks tests/run

test: dev
	sh tests/check-includes.sh
	tests/run

snapshots: dev
	UPDATE_SNAPSHOTS=1 tests/run --test-suite=snapshots

manuals:
	@$(MAKE) -j$(JOBS) tests/tools/manuals
	tests/tools/manuals

# ONLY names some of the benchmarks that tests/bench/main.cpp lists. REPLAYS names a folder of
# replays on which to measure the coach.
bench:
	@$(MAKE) -j$(JOBS) blocks tests/bench/run
	tests/bench/run $(ONLY)

# ONLY names one of the parsers that tests/support/fuzz_targets.cpp lists.
FUZZ_SECONDS = 60
fuzz:
	mkdir -p tests/tools/corpus
	clang++ -std=c++20 -O1 -g -I. -Isrc -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		-o tests/tools/fuzz tests/tools/fuzz.cpp tests/support.cpp $(LIBRARY:.o=.cpp)
	ONLY=$(ONLY) tests/tools/fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=1000 -verbosity=0 \
		-artifact_prefix=tests/tools/ tests/tools/corpus tests/golden

install: all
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

dist:
	sh tests/tools/dist.sh

clean:
	rm -f blocks tests/run tests/bench/run tests/tools/fuzz $(TOOLS)
	rm -f *.[od] src/*.[od] tests/*.[od] tests/tools/*.[od]

.PHONY: all dev test snapshots manuals bench fuzz install uninstall dist clean

# ---- How each file is made ----

blocks: $(LIBRARY) blocks.o
	$(LINK) blocks.o $(LIBRARY) $(LDLIBS) $(RUNTIME) 2>/dev/null || $(LINK) blocks.o $(LIBRARY) $(LDLIBS)

tests/run: $(TESTS) tests/support.o $(LIBRARY)
	$(LINK) $(TESTS) tests/support.o $(LIBRARY) $(LDLIBS)

tests/bench/run: tests/bench.o tests/support.o $(LIBRARY)
	$(LINK) tests/bench.o tests/support.o $(LIBRARY) $(LDLIBS)

$(TOOLS): $(TOOLS:=.o) tests/support.o $(LIBRARY)
	$(LINK) $@.o tests/support.o $(LIBRARY) $(LDLIBS)

.doctest/ready:
	sh tests/find-doctest.sh $(CXX) $(CPPFLAGS)

$(CORE):
	$(COMPILE) -O2 $(CXXFLAGS) -c $(@:.o=.cpp) -o $@

# The test cases are not optimised, since they take longer to compile than to run.
$(TESTS): .doctest/ready
	$(COMPILE) $(CXXFLAGS) -O0 -c $(@:.o=.cpp) -o $@

# The rest is optimised for size, because the program's code is most of the memory that it uses.
.SUFFIXES:
.SUFFIXES: .cpp .o
.cpp.o:
	$(COMPILE) -Os $(CXXFLAGS) -c $< -o $@

# The compiler lists each object's sources and headers in a .d file beside it.
OBJECTS = blocks.o $(LIBRARY) $(TESTS) tests/support.o tests/bench.o $(TOOLS:=.o)
DEPENDENCIES = $(OBJECTS:.o=.d)
-include $(DEPENDENCIES)
