// Tests that a copy says only what is known to be true, and that nothing is lost on exit.
#include <doctest/doctest.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/support/pty.hpp"
#include "tests/support/rig.hpp"

namespace blocks {
namespace {

constexpr const char* kEditorWithBoard = "edit --board XXXXXXXX__";
constexpr const char* kFumenOfThatBoard = "v115@bhH8LeAgH";

struct ClipboardPrograms : ScratchHome {
  void install(const std::string& name, const std::string& script) const {
    write("bin/" + name, "#!/bin/sh\n" + script + "\n");
    chmod(path("bin/" + name).c_str(), 0755);
  }

  // Returns a command that opens the editor with only the installed programs on its PATH.
  std::string editor_command(const std::string& variables) const {
    return "env SSH_CONNECTION= SSH_TTY= DISPLAY= WAYLAND_DISPLAY= " + variables + " PATH='" +
           path("bin") + "' ./blocks " + kEditorWithBoard;
  }
};

TEST_CASE_FIXTURE(ScratchHome, "an unconfirmed copy says so, and a second press shows the text") {
  Rig rig(kEditorWithBoard);
  rig.tap({"y"});
  CHECK(rig.shows("Asked the terminal to copy the position; press y again to show the text"));
  CHECK_FALSE(rig.shows("Copied"));
  rig.tap({"y"});
  CHECK(trimmed(rig.canvas().line(2)) == std::string_view(kFumenOfThatBoard));
  CHECK(rig.shows("Select this text"));
  rig.tap({kEscapeKey});
  CHECK(rig.shows("mirror"));
}

TEST_CASE_FIXTURE(ScratchHome, "a terminal that cannot be asked to copy shows the text at once") {
  Rig rig(kEditorWithBoard, {}, {.answers_queries = false});
  rig.tap({"y"});
  CHECK(rig.shows(kFumenOfThatBoard));
  CHECK_FALSE(rig.shows("Asked"));
}

TEST_CASE_FIXTURE(ClipboardPrograms,
                  "a local copy goes to the first clipboard program that works") {
  install("wl-copy", "exit 1");
  install("xclip", R"(read -r text; echo "$* $text" >"$HOME/clipboard")");
  Pty pty(editor_command("DISPLAY=:9 WAYLAND_DISPLAY=wayland-9"));
  REQUIRE(pty.wait_for_text("mirror"));
  pty.send("y");
  REQUIRE(pty.wait_for_text("Copied the position"));
  CHECK(read("clipboard") == "-selection clipboard " + std::string(kFumenOfThatBoard) + "\n");
}

TEST_CASE_FIXTURE(ClipboardPrograms, "a program that fails, or one over SSH, confirms no copy") {
  std::string variables;
  SUBCASE("it fails") { install("pbcopy", "exit 1"); }
  SUBCASE("over SSH") {
    install("pbcopy", ": >\"$HOME/clipboard\"");
    variables = "SSH_TTY=/dev/pts/9";
  }
  Pty pty(editor_command(variables));
  REQUIRE(pty.wait_for_text("mirror"));
  pty.send("y");
  CHECK(pty.wait_for_text("Asked the terminal to copy"));
  CHECK_FALSE(is_regular_file(path("clipboard")));
}

TEST_CASE_FIXTURE(ScratchHome, "SIGTERM still prints the messages and the editor's position") {
  write(kConfig, "colour-of-magic = 8\n");
  Pty pty("./blocks edit");
  REQUIRE(pty.wait_for_text("mirror"));
  pty.send("f?");
  REQUIRE(pty.wait_for_text("EDITOR"));
  const std::size_t before_signal = pty.output().size();
  pty.signal(SIGTERM);
  CHECK(pty.wait_for_exit() == -SIGTERM);
  const std::string closing_output = pty.output().substr(before_signal);
  CHECK(contains(closing_output, "blocks: the editor's last position was v115@"));
  CHECK(contains(closing_output, "there is no setting 'colour-of-magic'"));
  CHECK(pty.terminal_restored());
}

}  // namespace
}  // namespace blocks
