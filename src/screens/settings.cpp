// The two settings screens. The main one has the preset, the keys and the handling, and Advanced
// has the rest of setting_table(). Each has a preview game beside it, and saves a change at once.
#include <algorithm>

#include "profile/presets.hpp"
#include "screens/key_prompt.hpp"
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

enum class SettingsPage { Main, Advanced };

// One item of a settings menu.
struct SettingsItem {
  enum class Type { Preset, AllKeys, Setting, Advanced };
  Type type;
  // The items of a group are under one heading, unless its name is empty.
  std::string_view group{};
  const Setting* setting = nullptr;
};

// The main page has two kinds of setting: the keys, and the numbers of the handling.
std::vector<const Setting*> main_settings(Setting::Kind kind) {
  std::vector<const Setting*> settings;
  for (const Setting& setting : setting_table()) {
    if (!setting.advanced && setting.kind == kind) settings.push_back(&setting);
  }
  return settings;
}

std::vector<SettingsItem> settings_items(SettingsPage page) {
  using Type = SettingsItem::Type;
  std::vector<SettingsItem> items;
  const auto add = [&](const Setting& setting) {
    items.push_back({Type::Setting, setting.group, &setting});
  };
  if (page == SettingsPage::Advanced) {
    for (const Setting& setting : setting_table()) {
      if (setting.advanced) add(setting);
    }
    return items;
  }
  const std::vector<const Setting*> key_settings = main_settings(Setting::Kind::KeyList);
  items = {{Type::Preset}, {Type::AllKeys, key_settings.front()->group}};
  for (const Setting* setting : key_settings) add(*setting);
  for (const Setting* setting : main_settings(Setting::Kind::Number)) add(*setting);
  items.push_back({Type::Advanced});
  return items;
}

// Returns the index of the preset in force, or the number of presets if none matches.
int preset_index(const Settings& settings) {
  int index = 0;
  while (index < std::ssize(presets()) && !presets()[index].matches(settings)) ++index;
  return index;
}

class SettingsScreen : public Screen {
 public:
  SettingsScreen(AppContext& app, SettingsPage page)
      : app_(app),
        page_(page),
        items_(settings_items(page)),
        preview_(app.keyboard, app.settings()) {
    rebuild_menu({});
  }

  void on_key(const Keystroke& key) override {
    if (preview_.running()) {
      handle_preview_key(key);
    } else if (text_field_) {
      handle_text_field_key(key);
    } else if (key_prompt_) {
      key_prompt_->handle_key(key);
      follow_key_prompt();
    } else if (!is_modifier(key.code)) {
      handle_menu_key(key);
    }
  }

  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release) preview_.handle_key(key);
    if (!key_prompt_) return;
    key_prompt_->handle_raw_key(key);
    follow_key_prompt();
  }

  void update(Micros now) override { preview_.update(now); }
  Micros deadline() const override { return preview_.deadline(); }
  void on_interrupt() override { preview_.stop(); }

  Traits traits() const override {
    return {.playing = preview_.running(), .typing = text_field_ || key_prompt_};
  }

  void on_paste(std::string_view text) override {
    if (text_field_) text_field_->paste(trimmed(text));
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
  using Type = SettingsItem::Type;

  // Returns the selected setting, or null if the selected item is not a setting.
  const Setting* selected() const { return items_[menu_.selected()].setting; }
  bool selected_is(Kind kind) const { return selected() != nullptr && selected()->kind == kind; }

  bool starts_group(int index) const {
    return index == 0 || items_[index].group != items_[index - 1].group;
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
    if (key.text == '+' && selected_is(Kind::KeyList)) {
      ask_for_keys({selected()}, KeyPrompt::Effect::AddOrRemove);
      return;
    }
    switch (key.code) {
      case keys::kTab: move_to_group(tab_direction(key)); break;
      case keys::kPageUp: move_to_group(-1); break;
      case keys::kPageDown: move_to_group(1); break;
      case keys::kBackspace:
      case keys::kDelete:
        if (selected() != nullptr) set_value(selected()->default_value);
        break;
      case keys::kEscape: app_.router.back(); break;
      default:
        if (!menu_.handle_key(key) && key.code == 't') preview_.start(key.time);
    }
  }

  void move_to_group(int direction) {
    menu_.move_selection(direction);
    while (!starts_group(menu_.selected())) menu_.move_selection(direction);
  }

  // ---- Changing settings ----

  void set_value(std::string_view text) {
    Settings changed = app_.settings();
    try {
      selected()->set(changed, text);
    } catch (const Error& error) {
      message_ = error.what();
      return;
    }
    if (selected_is(Kind::KeyList)) {
      changed.bindings.claim_keys(selected()->binding);
      restore_displaced_keys(changed.bindings, app_.settings().bindings);
    }
    app_.store.settings.change(changed);
  }

  void step_value(int direction) {
    if (!selected_is(Kind::Name) && !selected_is(Kind::KeyList))
      set_value(selected()->next_value(app_.settings(), direction));
  }

  void edit_value() {
    if (selected_is(Kind::OneOf)) {
      step_value(1);
    } else if (selected_is(Kind::KeyList)) {
      ask_for_keys({selected()}, KeyPrompt::Effect::Replace);
    } else {
      text_field_.emplace(selected()->get(app_.settings()));
    }
  }

  // The player's own keys and handling are one of the choices, so a stray step does not lose them.
  void step_preset(int direction) {
    const int preset_count = static_cast<int>(presets().size());
    const int current = preset_index(app_.settings());
    if (current == preset_count) custom_ = app_.settings();
    const int next = wrapped_index(current, direction, preset_count + (custom_ ? 1 : 0));

    Settings changed = app_.settings();
    if (next < preset_count) {
      presets()[next].apply(changed);
      if (custom_) message_ = "Saved. To undo it, choose custom before you leave this screen.";
    } else if (custom_) {
      for (const Setting* setting : main_settings(Kind::Number))
        setting->set(changed, setting->get(*custom_));
      changed.bindings = custom_->bindings;
    }
    app_.store.settings.change(changed, is_part_of_preset);
  }

  void ask_for_keys(std::vector<const Setting*> settings, KeyPrompt::Effect effect) {
    key_prompt_.emplace(app_.store.settings, std::move(settings), effect);
    follow_key_prompt();
  }

  // Selects the setting that the prompt asks for, or closes the prompt if it is done.
  void follow_key_prompt() {
    if (!key_prompt_) return;
    if (key_prompt_->done()) {
      message_ = key_prompt_->warning();
      key_prompt_.reset();
      return;
    }
    while (selected() != &key_prompt_->setting()) menu_.move_selection(1);
  }

  // ---- The menu ----

  Menu::Item menu_item(const SettingsItem& item) {
    switch (item.type) {
      case Type::Preset:
        return {"Preset", [this] { step_preset(1); }, between_arrows(preset_label()),
                [this](int direction) { step_preset(direction); }};
      case Type::AllKeys:
        return {"Set all keys",
                [this] { ask_for_keys(main_settings(Kind::KeyList), KeyPrompt::Effect::Replace); }};
      case Type::Advanced:
        return {"Advanced",
                [this] {
                  app_.router.open(std::make_unique<SettingsScreen>(app_, SettingsPage::Advanced));
                },
                "look, sound, more keys"};
      case Type::Setting: break;
    }
    return {item.setting->label, [this] { edit_value(); }, value_text(*item.setting),
            [this](int direction) { step_value(direction); }};
  }

  // The main page does without its gaps where it would otherwise scroll.
  TextRows rows_above(int index, Size window) const {
    constexpr int kMinRowsForLastGap = 24;
    constexpr int kMinRowsForAllGaps = 28;
    if (!starts_group(index)) return {};
    const SettingsItem& item = items_[index];
    const int min_rows = item.type == Type::Advanced ? kMinRowsForLastGap : kMinRowsForAllGaps;
    TextRows rows;
    if (index > 0 && (page_ == SettingsPage::Advanced || window.rows >= min_rows))
      rows.emplace_back();
    if (item.group.empty()) return rows;

    TextRow heading = heading_row(std::string(item.group), Tone::Strong);
    if (page_ == SettingsPage::Main && item.setting != nullptr && has_no_effect(*item.setting)) {
      heading.second = "off in this terminal";
      heading.second_tone = Tone::Warn;
      heading.align = TextRow::Align::Justified;
    }
    rows.push_back(heading);
    return rows;
  }

  void rebuild_menu(Size window) {
    std::vector<Menu::Item> menu_items;
    for (int i = 0; i < std::ssize(items_); ++i) {
      menu_items.push_back(menu_item(items_[i]));
      menu_items.back().rows_above = rows_above(i, window);
    }
    menu_.set_items(menu_items);
  }

  Rect draw_menu(Canvas& canvas, const Theme& theme, int width, int reserved_columns) {
    rebuild_menu(canvas.size());
    const Page page{.title = page_ == SettingsPage::Main ? "SETTINGS" : "ADVANCED",
                    .body = menu_.rows(),
                    .footer = footer(width),
                    .key_hints = key_hints(),
                    .width = width,
                    .reserved_columns = reserved_columns};
    return page.draw(canvas, theme, scroll_, menu_.selected_row());
  }

  // ---- Words ----

  bool has_no_effect(const Setting& setting) const {
    return setting.needs_key_releases && !app_.keyboard.reports_releases();
  }

  std::string_view preset_label() const {
    const int index = preset_index(app_.settings());
    return index < std::ssize(presets()) ? presets()[index].label : "custom";
  }

  std::string value_text(const Setting& setting) const {
    if (&setting == selected() && text_field_) return text_field_->with_cursor();
    if (&setting == selected() && key_prompt_) return "press a key";
    if (setting.kind == Kind::Name) return player_name(app_.settings());
    if (setting.kind == Kind::KeyList) return key_list_text(app_.usable_keys[setting.binding]);
    return setting.describe(app_.settings());
  }

  // The footer has room for any help text, so that the menu does not move with the selection.
  TextRows footer(int width) const {
    const bool short_footer = page_ == SettingsPage::Main && width >= kNormalSettings.width;
    const std::size_t min_height = short_footer ? 2 : 3;
    const std::string message = key_prompt_ ? key_prompt_->question() : message_;
    TextRows rows = message.empty() ? wrapped_rows(help_text(), width)
                                    : wrapped_rows(message, width, Tone::Strong);
    rows.resize(std::max(rows.size(), min_height));
    rows.insert(rows.begin(), TextRow{});
    return rows;
  }

  std::string help_text() const {
    switch (items_[menu_.selected()].type) {
      case Type::Preset: return "Use the default keys and handling of blocks, TETR.IO or Jstris.";
      case Type::AllKeys: return "Press Enter, and then the key that you want for each move.";
      case Type::Advanced: return "Themes, sound, your name, IRS/IHS and the other keys.";
      case Type::Setting: break;
    }
    const Setting& setting = *selected();
    if (setting.kind == Kind::KeyList) return "Press Enter, and then the key that you want.";
    if (text_field_ && setting.kind == Kind::Number) {
      return setting.is_time() ? "Type milliseconds, such as 120, or frames, such as 7.5f."
                               : "Type a number, or inf for instant.";
    }
    std::string text = std::string(setting.help) + ".";
    if (has_no_effect(setting)) text += " Needs key releases, as in kitty.";
    if (setting.decides_key_releases)
      text += " Now: " + std::string(app_.keyboard.description()) + ".";
    return text;
  }

  TextRows key_hints() const {
    if (preview_.running()) return {escape_key_row("stop trying")};
    if (text_field_) return {key_row("enter", "keep"), escape_key_row("cancel")};
    if (key_prompt_) return key_prompt_->key_hints();
    TextRows hints = item_key_hints();
    append(hints, {escape_key_row("back"), key_row("t", "try it"), key_row("tab", "next group")});
    if (selected() != nullptr) hints.push_back(key_row("bksp", "reset"));
    return hints;
  }

  TextRows item_key_hints() const {
    const TextRow change = key_row("← →", "change");
    const TextRow type = key_row("enter", "type");
    if (items_[menu_.selected()].type == Type::Preset || selected_is(Kind::OneOf)) return {change};
    if (selected() == nullptr) return {key_row("enter", "choose")};
    if (selected_is(Kind::KeyList)) return {key_row("enter", "change"), key_row("+", "add", 2)};
    if (selected_is(Kind::Name)) return {type};
    return {change, type};
  }

  AppContext& app_;
  SettingsPage page_;
  std::vector<SettingsItem> items_;
  PreviewGame preview_;
  Menu menu_;
  int scroll_ = 0;
  // The text field exists only while the player types a value, and the prompt while they set keys.
  std::optional<LineEditor> text_field_;
  std::optional<KeyPrompt> key_prompt_;
  // These are the player's own settings, from before they chose a preset on this screen.
  std::optional<Settings> custom_;
  // The footer shows this error or warning in place of the help text.
  std::string message_;
};

}  // namespace

void open_settings(AppContext& app) {
  app.router.open(std::make_unique<SettingsScreen>(app, SettingsPage::Main));
}

}  // namespace blocks
