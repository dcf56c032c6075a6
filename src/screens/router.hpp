// The stack of open screens, and the ways to move between them.
#pragma once

#include "screens/screen.hpp"

namespace blocks {

// A screen may navigate from inside any of its own functions. So a closed screen is not destroyed,
// and the new top screen is not entered, until the App calls finish_navigation().
class Router {
 public:
  enum class Place { OnTop, ReplaceCurrent };

  void open(ScreenPtr screen, Place place = Place::OnTop);
  void back();
  void close_all();
  // Closes every screen above the editor. Returns false, and closes none, if no editor is open.
  bool back_to_editor();

  bool empty() const { return screens_.empty(); }
  // Returns the screen that takes the keys, which may be an overlay.
  Screen& top() const { return *screens_.back(); }
  // Returns the highest screen that is not an overlay.
  Screen& current() const;

  // Returns the question of a screen that the key would act on, if there is one.
  std::optional<Question> question_before(const Keystroke& key) const;

  // Returns true if the stack has changed since the last call.
  bool finish_navigation(Micros now);

 private:
  std::vector<ScreenPtr> screens_;
  std::vector<ScreenPtr> closed_;
  bool changed_ = false;
};

}  // namespace blocks
