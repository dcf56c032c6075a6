// The state that all the screens share. The App owns it, and each screen holds a reference to it.
#pragma once

#include "audio/speaker.hpp"
#include "formats/editor_state.hpp"
#include "input/keyboard.hpp"
#include "online/connect.hpp"
#include "screens/router.hpp"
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

// The texts that the player has copied. A terminal may ignore the request to put a text on the
// clipboard and never say so, which is why they are all printed on exit as well.
class Clipboard {
 public:
  void copy(const std::string& text);
  // Returns the OSC 52 sequence for a text that has just been copied, or an empty string.
  std::string take_request();
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::vector<std::string> texts_;
  bool request_pending_ = false;
};

struct AppContext {
  const Settings& settings() const { return store.settings.get(); }
  const Scores& scores() const { return store.scores.get(); }

  // Returns the setup for another game of the same kind, with a seed of its own.
  Setup new_game_setup(const Setup& setup) const;
  std::unique_ptr<Player> keyboard_player(KeySet keys) const;
  // Starts the bot from --opponent-command, if the match has a seat for one.
  void start_tbp_bot(LiveMatch& live) const;
  // Copies a fumen and tells the player so. `what` is a noun for that message, such as "position".
  void copy_fumen(const std::string& what, const std::function<std::string()>& make_fumen);

  Store& store;
  LaunchOptions launch;
  Speaker speaker{store.folders.cache};
  Keyboard keyboard{};
  // These are the bindings whose keys this terminal can send. Screens name only these keys.
  Bindings usable_keys{};
  Clipboard clipboard{};
  // The editor's positions outlast its screen, so that it opens again where it was left.
  EditorHistory editor_history{};
  // The App keeps this session running whichever screen is open. It is null when offline.
  OnlineSessionPtr online{};
  // The router comes last, so that the screens are destroyed before everything that they use.
  Router router{};
};

}  // namespace blocks
