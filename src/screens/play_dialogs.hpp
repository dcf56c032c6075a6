// What a game in play asks of its player. Each dialog is given its answers to call.
#pragma once

#include "game/match.hpp"
#include "screens/screens.hpp"

namespace blocks {

struct PlayActions {
  std::function<void()> ask_to_restart;
  std::function<void()> undo{};  // closes the dialog too; empty in a mode without it
  std::function<void(const Keystroke&)> position_key;
  std::function<void()> copy_moves{};  // only in the sandbox
};

Dialog pause_dialog(AppContext& app, const PlayActions& actions);

// In a mode with undo, where a top-out need not be the end.
Dialog top_out_dialog(const Match& match, const Bindings& bindings, const PlayActions& actions,
                      const std::function<void()>& finish);

Dialog restart_dialog(const std::function<void()>& yes, const std::function<void()>& no);

}  // namespace blocks
