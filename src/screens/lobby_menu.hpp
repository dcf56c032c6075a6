// The menu of an online lobby: the handicap, the rules, the rounds and a room's bots.
#pragma once

#include "online/session.hpp"
#include "screens/menu.hpp"

namespace blocks {

// Each player sets their own handicap. Only the host can change anything else.
// `lobby` is the session's own, and the items must not be used once it has changed.
std::vector<Menu::Item> lobby_menu_items(OnlineSession& session, const LobbyState& lobby);

}  // namespace blocks
