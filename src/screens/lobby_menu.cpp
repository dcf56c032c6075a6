#include "screens/lobby_menu.hpp"

#include "online/host_session.hpp"

namespace blocks {
namespace {

std::string bots_text(const HostSession& host) {
  return host.bots().empty() ? "none" : "up to " + std::to_string(host.bots().size());
}

// A new bot has the level of the one before it. Two seats are always left for people.
void change_bot_count(HostSession& host, int seats, int direction) {
  constexpr int kFirstBotLevel = 4;
  std::vector<int> levels = host.bots();
  const int level = levels.empty() ? kFirstBotLevel : levels.back();
  levels.resize(wrapped_index(std::ssize(levels), direction, seats - 1), level);
  host.set_bots(levels);
}

void change_last_bot(HostSession& host, int direction) {
  std::vector<int> levels = host.bots();
  levels.back() = wrapped_index(levels.back() - 1, direction, kMaxBotLevel) + 1;
  host.set_bots(levels);
}

}  // namespace

std::vector<Menu::Item> lobby_menu_items(OnlineSession& session, const LobbyState& lobby) {
  // This is null unless the session is a host's.
  auto* const host = dynamic_cast<HostSession*>(&session);
  const Setup& setup = lobby.setup;
  const int handicap = session.handicap();
  const auto change_handicap = [&session, handicap](int direction) {
    session.set_handicap(wrapped_index(handicap, direction, kMaxHandicap + 1));
  };
  const auto change_rules = [host, &setup](int direction) {
    const std::span<const Rules> sets = all_rule_sets();
    std::ptrdiff_t index = setup.rules - sets.data();
    do {
      index = wrapped_index(index, direction, std::ssize(sets));
    } while (!host->can_offer(sets[index]));
    host->set_rules(sets[index], setup.rounds);
  };
  const auto change_rounds = [host, &setup](int direction) {
    host->set_rules(*setup.rules,
                    wrapped_index(setup.rounds - 1, direction, kMaxRoundsInMenus) + 1);
  };

  std::vector<Menu::Item> items;
  const auto add_item = [&](const char* label, const std::string& value, bool editable,
                            const std::function<void(int)>& change) {
    items.push_back(
        editable ? Menu::Item{.label = label, .value = between_arrows(value), .on_change = change}
                 : Menu::Item{.label = label, .value = value + "  "});
  };
  const std::string handicap_text = handicap == 0 ? "none" : count_with_noun(handicap, "row");
  if (session.side()) add_item("Your handicap", handicap_text, true, change_handicap);
  add_item("Rules", std::string(setup.rules->name), session.hosting(), change_rules);
  add_item("First to", std::to_string(setup.rounds), session.hosting(), change_rounds);
  if (host != nullptr && lobby.is_room()) {
    add_item("Bots", bots_text(*host), true,
             [host, &lobby](int direction) { change_bot_count(*host, lobby.seats, direction); });
    if (!host->bots().empty())
      add_item("Last bot's level", std::to_string(host->bots().back()), true,
               [host](int direction) { change_last_bot(*host, direction); });
  }
  return items;
}

}  // namespace blocks
