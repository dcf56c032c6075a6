// The App is the interactive program, as the event loop in blocks.cpp sees it. It decodes input,
// hands it to the screens, draws them, and then does background work. It knows the outside world
// only as a Console, so the tests run it on a fake terminal and clock.
#pragma once

#include "input/decoder.hpp"
#include "screens/context.hpp"

namespace blocks {

class App {
 public:
  App(Store& store, Display display, LaunchOptions launch);

  AppContext& context() { return context_; }

  // ---- The event loop calls these ----

  bool done() const { return context_.router.empty(); }
  // The loop waits until this deadline, or until one of these file descriptors is ready.
  Micros deadline() const;
  std::vector<Watch> watches() const;
  // Handles the events, draws the frame, and only then does a slice of background work.
  void handle(const Console::Events& events, Console& console);

  // Closes every screen, and saves every file that another process does not have locked.
  void quit();

 private:
  Screen& current_screen() const { return context_.router.current(); }
  Screen& top_screen() const { return context_.router.top(); }

  void advance_time(Micros output_stalled_since);
  void handle_input(const InputEvent& event);
  void handle_key(const Key& decoded);
  bool handle_shortcut(const Keystroke& key);
  void settle_question();
  void deliver_key(const Keystroke& key);
  bool handle_global_key(const Keystroke& key);
  bool is_held_binding(KeyCode modifier) const;
  void apply_changes();
  void interrupt();
  bool window_fits() const;

  void draw(Console& console);
  void update_theme();
  void draw_window_too_small(const Theme& theme);
  void draw_notice(const Theme& theme);
  void draw_question(const Theme& theme);

  Progress do_background_work(Console& console);
  void report_copy(const Clipboard::Result& result);
  void save_everything();

  Store& store_;
  AppContext context_;
  Micros now_ = 0;
  bool has_background_work_ = true;

  Decoder decoder_;
  std::vector<InputEvent> input_;
  bool piece_key_pressed_ = false;
  bool suspend_requested_ = false;
  // apply_changes() compares against these two to notice a change.
  int applied_settings_revision_ = -1;
  bool had_key_releases_ = false;

  // This is what was detected about the terminal, before the settings override it.
  Display display_;
  // The theme is reset when it is out of date, and is made again for the next frame.
  std::optional<Theme> theme_;
  const Rules* theme_rules_ = nullptr;
  Canvas canvas_{{0, 0}};
  Renderer renderer_;
  const Screen* drawn_screen_ = nullptr;
  bool needs_draw_ = true;
  // The window's size has to be read again, and the terminal cleared, as after Ctrl-L.
  bool needs_window_reset_ = true;
};

}  // namespace blocks
