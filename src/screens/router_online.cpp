// The Router's ways to play online.
#include "live/keyboard_player.hpp"
#include "screens/clipboard.hpp"
#include "screens/screens.hpp"
#include "screens/stack.hpp"
#include "store/store.hpp"

namespace blocks {

void Router::online_menu(const Setup& setup) {
  open(online_screen(*this, setup.mode->versus() ? setup : make_setup({{"mode", "versus"}})));
}

void Router::host(const Setup& setup) {
  try {
    host(setup, own_meeting_);
  } catch (const Error& error) {
    warn(error.what());
  }
}

void Router::host(const Setup& setup, ConnectOptions connection) {
  online_ = host_session(connection, setup, parts_.store.settings.get(), parts_.fixed_seed);
  open_lobby(connection);
}

void Router::join(const ConnectOptions& connection, const PlayerSetup& self) {
  online_ = join_session(connection, self, parts_.store.settings.get());
  open_lobby(connection);
}

void Router::open_lobby(const ConnectOptions& connection) {
  Store& store = parts_.store;
  store.notices.try_or_log([&] { store.friends.load(); });
  online_->on_start = [this](LiveMatch& live) {
    live.seat(0, std::make_unique<KeyboardPlayer>(KeySet::Solo, parts_.keyboard,
                                                  parts_.store.settings.get()));
  };
  online_->on_end = [this](const OnlineResultPtr& result) { games_.save_online_match(result); };
  open(lobby_screen(play_needs(), store.friends.get(), online_, connection));
}

void Router::play_online() { open(online_play_screen(play_needs(), online_)); }

void Router::leave_online() {
  online_->leave();
  online_.reset();
}

void Router::copy_line(const std::string& line) const {
  parts_.clipboard.put(line);
  parts_.store.notices.show_info("Copied the line", "; it is also printed when you quit");
}

}  // namespace blocks
