#include "screens/context.hpp"

#include "base/encoding.hpp"
#include "live/keyboard_player.hpp"

namespace blocks {

void Clipboard::copy(const std::string& text) {
  std::erase(texts_, text);
  texts_.push_back(text);
  request_pending_ = true;
}

std::string Clipboard::take_request() {
  if (!request_pending_) return "";
  request_pending_ = false;
  return "\x1b]52;c;" + base64(texts_.back()) + "\a";
}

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
    store.notices.show_info("Bot 10 stands in for " + setup.name_of(1),
                            "; resume takes --opponent-command");
  }
}

void AppContext::copy_fumen(const std::string& what,
                            const std::function<std::string()>& make_fumen) {
  store.notices.try_or_show([&] {
    clipboard.copy(make_fumen());
    store.notices.show_info("Copied the " + what, "; its fumen is also printed on exit");
  });
}

}  // namespace blocks
