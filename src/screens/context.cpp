#include "screens/context.hpp"

#include "live/keyboard_player.hpp"

namespace blocks {

Setup AppContext::new_game_setup(const Setup& setup) const {
  Setup result = with_new_seed(setup, launch.seed);
  if (result.has_tbp_bot() && !launch.tbp_bot)
    result.players.back() = PlayerSetup::bot(kMaxBotLevel);
  return result;
}

std::unique_ptr<Player> AppContext::keyboard_player(KeySet keys) const {
  return std::make_unique<KeyboardPlayer>(keys, keyboard, settings());
}

// A saved game never names the bot's command. If it is resumed without one, the built-in bot that
// LiveMatch has already seated plays on.
void AppContext::start_tbp_bot(LiveMatch& live) const {
  const Setup& setup = live.match().setup();
  if (!setup.has_tbp_bot() || live.match().over()) return;
  if (launch.tbp_bot && tbp::unsupported_reason(setup).empty()) {
    set_tbp_opponent(live, *launch.tbp_bot);
  } else {
    store.notices.show_info("Bot 10 replaces " + setup.name_of(1),
                            "; resume with --opponent-command to keep it");
  }
}

void AppContext::copy_text(const std::string& what, const std::string& text) {
  if (clipboard.repeats_unconfirmed_copy(text)) {
    open_text_to_select(*this, text);
  } else {
    clipboard.copy(what, text);
  }
}

void AppContext::copy_fumen(const std::string& what,
                            const std::function<std::string()>& make_fumen) {
  store.notices.try_or_show([&] { copy_text(what, make_fumen()); });
}

}  // namespace blocks
