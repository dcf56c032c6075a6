#include "screens/play_dialogs.hpp"

#include "view/wording.hpp"

namespace blocks {
namespace {

void take_game_key(const Keystroke& key, const PlayActions& actions) {
  if (key.is(Command::Restart)) actions.ask_to_restart();
  if (key.is(Command::Undo) && actions.undo) actions.undo();
  actions.position_key(key);
}

}  // namespace

Dialog pause_dialog(AppContext& app, const PlayActions& actions) {
  std::vector<Menu::Item> items = {{"Resume", [&] { app.router.back(); }},
                                   {"Restart", actions.ask_to_restart},
                                   {"Settings", [&] { open_settings(app); }},
                                   {"Help", [&] { open_help(app); }},
                                   {"Title", [&] { open_title(app); }}};
  const auto leave = [&] {
    app.router.back();
    app.router.back();
  };
  if (actions.copy_moves)
    items.insert(items.begin() + 1, {{"Go back", leave}, {"Copy moves", actions.copy_moves}});
  Menu menu;
  menu.set_items(items);
  return {.title = centred_row("PAUSED", Tone::Strong),
          .text = {{}},
          .menu = menu,
          .other_key = [&app, actions](const Keystroke& key) {
            key.is(Command::Pause) ? app.router.back() : take_game_key(key, actions);
          }};
}

Dialog top_out_dialog(const Match& match, const Bindings& bindings, const PlayActions& actions,
                      const std::function<void()>& finish) {
  return {.title = centred_row("TOPPED OUT", Tone::Bad),
          .text = {centred_row(ending_reason(match), Tone::Dim),
                   {},
                   key_row(bindings.label(Command::Undo), "undo", 7),
                   key_row("enter", "finish", 7)},
          .other_key = [actions, finish](const Keystroke& key) {
            key.code == keys::kEnter ? finish() : take_game_key(key, actions);
          }};
}

// Enter is no answer if it is also someone's hard drop.
Dialog restart_dialog(const std::function<void()>& yes, const std::function<void()>& no) {
  return {.title = centred_row("RESTART?", Tone::Accent),
          .text = {{}, key_row("y", "yes", 3), key_row("n", "no", 3)},
          .other_key = [yes, no](const Keystroke& key) {
            if (key.code == 'y' || (key.code == keys::kEnter && !key.action())) yes();
            if (key.code == 'n' || key.code == keys::kEscape) no();
          }};
}

}  // namespace blocks
