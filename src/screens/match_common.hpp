// What the screens that play, show or review a match have in common.
#pragma once

#include "coach/review.hpp"
#include "screens/screens.hpp"
#include "view/scene.hpp"

namespace blocks {

// A player's keys may be listed inside their well until they have placed this many pieces.
constexpr int kPiecesWithKeysInWell = 2;

// Plays the sounds of the first side's actions and events.
class MatchSounds final : public MatchObserver {
 public:
  explicit MatchSounds(Speaker& speaker) : speaker_(speaker) {}

  void on_action(int side, Action action) override {
    if (side == 0) speaker_.play(sound_effect_for(action));
  }
  void on_event(int side, const Event& event) override {
    if (side == 0) speaker_.play(sound_effect_for(event));
  }

 private:
  Speaker& speaker_;
};

// The sandbox is the only game on the play screen that is not saved.
inline bool is_sandbox(const LiveMatch& live) { return !live.has_journal(); }

// Returns true if the player is out of the round, and the other sides are playing on.
inline bool is_watching_others(const Match& match) {
  return match.game().over() && !match.round_over();
}

// Returns how far the animation at the end of a game has got. It is finished at kEndingEffect, and
// it is finished at once if effects are off.
Ms ending_effect_time(const Settings& settings, Micros time_since_end);

// The legend is the list of keys beside the well.
bool should_show_legend(const AppContext& app, const Match& match);

// In a match of more than two, this names the key that changes the targeting.
void add_target_key_hint(Scene& scene, const Match& match, const Bindings& bindings);

// Returns the rows of the coach's panel on a results screen.
TextRows coach_advice(const Review& review, const Bindings& bindings);

// Another game's replay and an online match cannot be continued, so take_over_replay() opens their
// position in the sandbox.
inline bool can_be_taken_over(const Setup& setup) { return !setup.source && !setup.online; }
TextRow take_over_hint(const Setup& setup);

// The three position keys send the position on screen to the sandbox, the editor or the clipboard.
bool is_position_key(const Keystroke& key);
void handle_position_key(AppContext& app, const Keystroke& key, const Match& match,
                         QueueExtent extent = QueueExtent::ToEndOfBag);
TextRows position_key_hints(const Bindings& bindings);

}  // namespace blocks
