// Plays back the replay on standard input, and prints each lock as a line of JSON. .ci/nes.py
// compares the lines with reference games.
#include <cstdio>

#include "formats/playback.hpp"

namespace blocks {
namespace {

// Cells are printed as [x, y], with y counted up from the floor.
void print_lock(const Game& game, const Locked& lock) {
  const Engine& engine = game.engine();
  std::printf(R"({"frame": %d, "piece": "%c", "lines": %d, "score": %lld, "level": %d, "cells": )",
              game.last_frame_at(game.time()), kShapeLetters[static_cast<int>(lock.piece.shape)],
              lock.placed.clear.lines, static_cast<long long>(engine.score()), engine.level());
  const char* separator = "[";
  for (const Point& cell : cells(engine.rules(), lock.piece)) {
    std::printf("%s[%d, %d]", separator, cell.x, kRows - 1 - cell.y);
    separator = ", ";
  }
  std::printf("]}\n");
}

}  // namespace
}  // namespace blocks

int main() {
  using namespace blocks;
  std::string text;
  for (int c = std::getchar(); c != EOF; c = std::getchar()) text += static_cast<char>(c);
  try {
    const Replay replay = parse_replay(text);
    Playback playback(replay);
    while (const std::optional<Locked> lock = playback.play_to_lock())
      print_lock(playback.match().game(), *lock);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
