// The settings screen. It has a menu item for each row of setting_table(), and a preview game
// beside the menu. Every change is saved at once.
#include <algorithm>

#include "screens/line_editor.hpp"
#include "screens/menu.hpp"
#include "screens/preview_game.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"

namespace blocks {
namespace {

struct SettingsMetrics {
  int width;
  // This many columns separate the page from the well of the preview game.
  int well_gap;
};

constexpr SettingsMetrics kNormalSettings = {.width = 48, .well_gap = 2};
constexpr SettingsMetrics kLargeSettings = {.width = 70, .well_gap = 6};

Scale preview_game_scale(Size window) {
  constexpr int kMinRowsForNormalScale = 24;
  if (scale_for_pages(window) == Scale::Large) return Scale::Large;
  return window.rows >= kMinRowsForNormalScale ? Scale::Normal : Scale::Half;
}

bool starts_setting_group(int index) {
  return index == 0 || setting_table()[index].group != setting_table()[index - 1].group;
}

class SettingsScreen : public Screen {
 public:
  explicit SettingsScreen(AppContext& app) : app_(app), preview_(app.keyboard, app.settings()) {
    rebuild_menu();
  }

  void on_key(const Keystroke& key) override {
    if (preview_.running()) {
      handle_preview_key(key);
    } else if (text_field_) {
      handle_text_field_key(key);
    } else if (!awaiting_key_to_bind_) {
      handle_menu_key(key);
    } else if (!is_modifier(key.code) && key.type != KeyEventType::Repeat) {
      const bool is_ascii_text = key.text != 0 && key.text < 0x80;
      toggle_binding(is_ascii_text ? key_code_for(key.text) : key.code);
    }
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Press) last_pressed_key_ = key.code;
    if (key.type != KeyEventType::Release) return;
    preview_.handle_key(key);
    // A modifier is bound on its release, because until then it may be part of a key combination.
    if (awaiting_key_to_bind_ && is_modifier(key.code) && key.code == last_pressed_key_)
      toggle_binding(key.code);
  }

  void update(Micros now) override { preview_.update(now); }
  Micros deadline() const override { return preview_.deadline(); }
  void on_interrupt() override { preview_.stop(); }

  Traits traits() const override {
    return {.playing = preview_.running(), .typing = text_field_ || awaiting_key_to_bind_};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    // The page and the well go side by side if this many columns are left for frames and margins.
    constexpr int kMinSpareColumns = 8;
    // In a large window this tall, the well's floor lines up with the bottom of the page's frame.
    constexpr int kMinRowsToAlignFloor = 56;
    constexpr int kLargeFrameRows = 2;
    const Rect window = Rect::of(canvas.size());
    const Scale scale = preview_game_scale(canvas.size());
    const SettingsMetrics& metrics = scale == Scale::Large ? kLargeSettings : kNormalSettings;
    const int page_width = Page::fit_width(canvas.size(), metrics.width);

    // The well is centred together with the row of key hints below it.
    Rect well = well_size(preview_.rules(), scale);
    well = window.middle_rows(well.height + 1).rows(0, well.height).middle_columns(well.width);
    if (page_width + well.width + kMinSpareColumns <= window.width) {
      const int reserved_columns = metrics.well_gap + well.width;
      const Rect contents = draw_menu(canvas, theme, page_width, reserved_columns);
      well.x = area_beside_page(contents, reserved_columns).last_columns(well.width).x;
      if (scale == Scale::Large && window.height >= kMinRowsToAlignFloor)
        well.y = contents.inset(0, -kLargeFrameRows).last_rows(well.height).y;
      preview_.draw(canvas, theme, scale, well);
    } else if (preview_.running()) {
      preview_.draw(canvas, theme, scale, well);
      draw_hint_line(canvas, theme, window.last_rows(1).y, key_hints());
    } else {
      draw_menu(canvas, theme, page_width, 0);
    }
  }

 private:
  using Kind = Setting::Kind;

  const Setting& selected() const { return setting_table()[menu_.selected()]; }

  // Returns true if Left and Right change the selected setting.
  bool can_step() const {
    return selected().kind != Kind::Name && selected().kind != Kind::KeyList;
  }

  // ---- Keys ----

  void handle_preview_key(const Keystroke& key) {
    if (key.code == keys::kEscape || key.is(Command::Pause)) {
      preview_.stop();
    } else {
      preview_.handle_key(key);
    }
  }

  void handle_text_field_key(const Keystroke& key) {
    text_field_->handle_key(key);
    if (key.code == keys::kEnter) set_value(text_field_->text());
    if (key.code == keys::kEnter || key.code == keys::kEscape) text_field_.reset();
  }

  void handle_menu_key(const Keystroke& key) {
    message_.clear();
    switch (key.code) {
      case keys::kPageUp: move_to_group(-1); break;
      case keys::kTab:
      case keys::kPageDown: move_to_group(1); break;
      case keys::kBackspace:
      case keys::kDelete: set_value(selected().default_value); break;
      case keys::kEscape: app_.router.back(); break;
      default:
        if (!menu_.handle_key(key) && key.code == 't') preview_.start(key.time);
    }
  }

  void move_to_group(int direction) {
    menu_.move_selection(direction);
    while (!starts_setting_group(menu_.selected())) menu_.move_selection(direction);
  }

  // ---- Changing the selected setting ----

  void set_value(std::string_view text) {
    Settings changed = app_.settings();
    try {
      selected().set(changed, text);
    } catch (const Error& error) {
      message_ = error.what();
      return;
    }
    if (selected().kind == Kind::KeyList) changed.bindings.claim_keys(selected().binding);
    app_.store.settings.change(changed);
  }

  void step_value(int direction) {
    if (can_step()) set_value(selected().next_value(app_.settings(), direction));
  }

  void edit_value() {
    if (selected().kind == Kind::OneOf) {
      step_value(1);
    } else if (selected().kind == Kind::KeyList) {
      awaiting_key_to_bind_ = true;
      conflicting_key_ = 0;
    } else {
      text_field_.emplace(selected().get(app_.settings()));
    }
  }

  // Adds the key to the front of the selected binding, or removes it if it is already there.
  void toggle_binding(KeyCode code) {
    if (code == 0) return;
    message_.clear();
    awaiting_key_to_bind_ = false;
    if (code == keys::kEscape) return;

    Settings changed = app_.settings();
    const std::optional<Binding> conflict =
        changed.bindings.find_conflict(selected().binding, code);
    if (conflict && code != conflicting_key_) {
      const Setting& owner = setting_for(*conflict);
      message_ = in_quotes(key_name(code)) + " is bound to " + owner.name + " (" +
                 std::string(owner.help) + "). Press it again to move it here.";
      conflicting_key_ = code;
      awaiting_key_to_bind_ = true;
      return;
    }
    std::vector<KeyCode>& codes = changed.bindings[selected().binding];
    const bool was_bound = std::erase(codes, code) > 0;
    if (!was_bound) codes.insert(codes.begin(), code);
    codes.resize(std::min(codes.size(), Bindings::kMaxKeysPerCommand));
    set_value(selected().get(changed));
  }

  // ---- Drawing ----

  void rebuild_menu() {
    std::vector<Menu::Item> items;
    for (int i = 0; i < std::ssize(setting_table()); ++i) {
      const Setting& setting = setting_table()[i];
      TextRows heading;
      if (starts_setting_group(i)) {
        if (i > 0) heading.emplace_back();
        heading.push_back(heading_row(std::string(setting.group), Tone::Strong));
      }
      items.push_back({setting.label, [this] { edit_value(); }, value_text(setting),
                       [this](int direction) { step_value(direction); }, heading});
    }
    menu_.set_items(items);
  }

  Rect draw_menu(Canvas& canvas, const Theme& theme, int width, int reserved_columns) {
    rebuild_menu();
    const Page page{.title = "SETTINGS",
                    .body = menu_.rows(),
                    .footer = footer(canvas.size(), width),
                    .key_hints = key_hints(),
                    .width = width,
                    .reserved_columns = reserved_columns};
    return page.draw(canvas, theme, scroll_, menu_.selected_row());
  }

  std::string value_text(const Setting& setting) const {
    if (&setting == &selected() && text_field_) return text_field_->with_cursor();
    if (&setting == &selected() && awaiting_key_to_bind_) return "press a key";
    if (setting.kind == Kind::Name) return player_name(app_.settings());
    const std::string text = setting.get(app_.settings());
    return setting.unit.empty() ? text : text + " " + std::string(setting.unit);
  }

  // The footer has a fixed height, so that the menu does not move as the text changes.
  TextRows footer(Size window, int width) const {
    constexpr int kMinRowsForTallFooter = 20;
    const std::size_t text_height = window.rows >= kMinRowsForTallFooter ? 4 : 3;
    TextRows rows;
    if (!message_.empty()) {
      rows = wrapped_rows(message_, width, Tone::Strong);
    } else if (awaiting_key_to_bind_) {
      rows = wrapped_rows("A new key is added, and one that is here already is taken off.", width);
    } else {
      rows = wrapped_rows(help_text() + " Its flag is --" + selected().name + ".", width);
      if (rows.size() > text_height) rows = wrapped_rows(help_text(), width);
    }
    rows.resize(text_height);
    rows.insert(rows.begin(), TextRow{});
    return rows;
  }

  std::string help_text() const {
    static const Setting& keyboard_setting = row_named(setting_table(), "keyboard");
    const Setting& setting = selected();
    std::string text;
    if (setting.needs_key_releases && !app_.keyboard.reports_releases())
      text = "No effect here, without key releases. ";
    text += setting.kind == Kind::KeyList ? "Enter adds a key, or takes one off."
                                          : std::string(setting.help) + ".";
    if (&setting == &keyboard_setting)
      text += " Now: " + std::string(app_.keyboard.description()) + ".";
    return text;
  }

  TextRows key_hints() const {
    if (preview_.running()) return {escape_key_row("stop trying")};
    if (text_field_) return {key_row("enter", "keep"), escape_key_row("cancel")};
    if (awaiting_key_to_bind_) return {escape_key_row("cancel")};
    const TextRow enter = key_row("enter", selected().kind == Kind::KeyList ? "bind" : "type");
    TextRows hints = {can_step() ? key_row("← →", "change") : enter, escape_key_row("back"),
                      key_row("t", "try"), key_row("tab", "group"), key_row("bksp", "default")};
    if (can_step() && selected().kind != Kind::OneOf) hints.push_back(enter);
    return hints;
  }

  AppContext& app_;
  PreviewGame preview_;
  Menu menu_;
  int scroll_ = 0;
  // The text field exists only while the player types a value.
  std::optional<LineEditor> text_field_;
  bool awaiting_key_to_bind_ = false;
  KeyCode last_pressed_key_ = 0;
  // This key is bound to another command. A second press of it moves it to the selected binding.
  KeyCode conflicting_key_ = 0;
  // The footer shows this error or question in place of the help text.
  std::string message_;
};

}  // namespace

void open_settings(AppContext& app) { app.router.open(std::make_unique<SettingsScreen>(app)); }

}  // namespace blocks
