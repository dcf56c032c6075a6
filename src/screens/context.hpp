// The state that all the screens share. The App owns it, and each screen holds a reference to it.
#pragma once

#include "audio/speaker.hpp"
#include "formats/editor_state.hpp"
#include "input/keyboard.hpp"
#include "live/seed.hpp"
#include "online/connect.hpp"
#include "practice/drills.hpp"
#include "screens/clipboard.hpp"
#include "screens/router.hpp"
#include "screens/sandbox_garbage.hpp"
#include "store/store.hpp"
#include "tbp/player.hpp"

namespace blocks {

// The flags of the command line that hold for every game of this run.
struct LaunchOptions {
  std::optional<std::uint64_t> seed{};
  std::optional<TbpBotOptions> tbp_bot{};
  // A match that is hosted from the title screen listens on this address and port.
  ConnectOptions hosting{};
};

struct AppContext {
  const Settings& settings() const { return store.settings.get(); }
  const Scores& scores() const { return store.scores.get(); }

  // Returns the setup for another game of the same kind, with a seed of its own. A sparring bot
  // gets its next strength, and a notice says what that is.
  Setup new_game_setup(const Setup& setup) const;
  std::unique_ptr<Player> keyboard_player(KeySet keys, const Rules& rules) const;
  // Under rules with buttons, this says once that a key does nothing, or that it is only a tap.
  void explain_buttons(const Keystroke& key, const Rules& rules);
  // Starts the bot from --opponent-command, if the match has a seat for one.
  void start_tbp_bot(LiveMatch& live) const;
  // Copies a text, and the App then tells the player how that went. `what` is a noun for that
  // message, such as "position". Repeating a copy that was not confirmed shows the text.
  void copy_text(const std::string& what, const std::string& text);
  // Does the same for a fumen. An Error from `make_fumen` becomes a notice.
  void copy_fumen(const std::string& what, const std::function<std::string()>& make_fumen);

  Store& store;
  LaunchOptions launch;
  Speaker speaker{store.folders.cache};
  Keyboard keyboard{};
  // These are the bindings whose keys this terminal can send. Screens name only these keys.
  Bindings usable_keys{};
  ActionSet explained_actions{};
  bool explained_taps = false;
  Clipboard clipboard{};
  Confirmation confirmation{};
  // Drills, the sandbox and a new position in the editor use these rules.
  const Rules* practice_rules = &drill_rules();
  SandboxGarbage sandbox_garbage{};
  // The editor's positions outlast its screen, so that it opens again where it was left.
  EditorHistory editor_history{};
  // The App keeps this session running whichever screen is open. It is null when offline.
  OnlineSessionPtr online{};
  // The router comes last, so that the screens are destroyed before everything that they use.
  Router router{};
};

}  // namespace blocks
