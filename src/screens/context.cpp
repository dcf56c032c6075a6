#include "screens/context.hpp"

#include "live/game_pad_player.hpp"
#include "live/keyboard_player.hpp"
#include "screens/screens.hpp"
#include "view/controls.hpp"
#include "view/wording.hpp"

namespace blocks {
namespace {

bool is_instant_drop(Action action) {
  return action == Action::HardDrop || action == Action::Floor;
}

const char* missing_move_name(Action action) {
  if (is_instant_drop(action)) return "hard drop";
  if (action == Action::Hold) return "hold";
  return action == Action::HalfTurn ? "180 rotation" : "move to the wall";
}

const char* basis_text(PlayerStrength::Basis basis) {
  if (basis == PlayerStrength::Basis::Matches) return ", from your recent matches and results";
  if (basis == PlayerStrength::Basis::Pace) return ", a guess from your pace in other games";
  return ", until it has seen you play";
}

}  // namespace

Setup AppContext::new_game_setup(const Setup& setup) const {
  Setup result = with_new_seed(setup, launch.seed);
  if (result.has_tbp_bot() && !launch.tbp_bot)
    result.players.back() = PlayerSetup::bot(kMaxBotLevel);
  if (result.has_sparring_bot()) {
    const NextSparring next = next_sparring(store, *result.rules);
    result.players.back().strength = next.strength;
    store.notices.show_info("Sparring bot: " + strength_text(next.strength),
                            basis_text(next.basis));
  }
  return result;
}

std::unique_ptr<Player> AppContext::keyboard_player(KeySet keys, const Rules& rules) const {
  if (rules.game->buttons)
    return std::make_unique<GamePadPlayer>(keys, keyboard, settings().bindings);
  return std::make_unique<KeyboardPlayer>(keys, keyboard, settings());
}

void AppContext::explain_buttons(const Keystroke& key, const Rules& rules) {
  const std::optional<Action> action = key.action();
  if (!action || !rules.game->buttons) return;
  if (can_use(*action, rules)) {
    if (explained_taps || keyboard.reports_releases()) return;
    explained_taps = true;
    store.notices.show_info("DAS is off here", ": each press or repeat of a key is one tap");
  } else if (!explained_actions.has(*action)) {
    explained_actions.add(*action);
    const std::string down = usable_keys.label(command_for(Action::SoftDrop), key.binding->set);
    const bool advise_soft_drop = is_instant_drop(*action) && !down.empty();
    store.notices.show_info(
        "The " + std::string(rules.name) + " rules have no " + missing_move_name(*action),
        advise_soft_drop ? ": hold " + down + " to drop faster" : "");
  }
}

// A saved game never names the bot's command. If it is resumed without one, the built-in bot that
// LiveMatch has already seated plays on.
void AppContext::start_tbp_bot(LiveMatch& live) const {
  const Setup& setup = live.match().setup();
  if (!setup.has_tbp_bot() || live.match().over()) return;
  if (launch.tbp_bot && tbp::unsupported_reason(setup).empty()) {
    set_tbp_opponent(live, *launch.tbp_bot);
  } else {
    store.notices.show_info("Bot " + std::to_string(kMaxBotLevel) + " replaces " + setup.name_of(1),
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
