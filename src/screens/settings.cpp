// The settings, a row of the table to a line. Every change is saved at once.
#include <algorithm>

#include "screens/line_editor.hpp"
#include "screens/screens.hpp"
#include "screens/trial_well.hpp"

namespace blocks {
namespace {

using Kind = Setting::Kind;

class SettingsScreen : public Screen {
 public:
  SettingsScreen(Router& router, SettingsKeeper& settings, const Keyboard& keyboard)
      : router_(router),
        settings_(settings),
        keyboard_(keyboard),
        trial_(keyboard, settings.get()) {
    list();
  }

  void key(const Keystroke& key) override {
    if (trial_.running())
      return key.code == keys::kEscape || key.is(Command::Pause) ? trial_.stop() : trial_.key(key);
    if (editor_) return type(key);
    if (capturing_) {
      if (is_modifier(key.code) || key.motion == Motion::Repeat) return;
      return capture(key.text != 0 && key.text < 0x80 ? code_for(key.text) : key.code);
    }
    message_.clear();
    switch (key.code) {
      case keys::kPageUp: return menu_.move(-10);
      case keys::kPageDown: return menu_.move(10);
      case keys::kBackspace:
      case keys::kDelete: return set(row().initial);
      case keys::kEscape: return router_.back();
      default:
        if (!menu_.key(key) && key.code == 't') trial_.start(key.time);
    }
  }

  // A modifier is bound when it is let go, since until then it may be part of a chord.
  void observe(const Keystroke& key) override {
    if (key.motion == Motion::Release) trial_.key(key);
    if (key.motion == Motion::Press) last_pressed_ = key.code;
    const bool alone = key.motion == Motion::Release && key.code == last_pressed_;
    if (capturing_ && alone && is_modifier(key.code)) capture(key.code);
  }

  void update(Micros now) override { trial_.update(now); }
  Micros deadline() const override { return trial_.deadline(); }
  void interrupt() override { trial_.stop(); }

  Traits traits() const override { return {.typing = editor_ || capturing_}; }

  void draw(Canvas& canvas, const Theme& theme) override {
    Page page;
    page.width = Page::width_in(canvas.size(), 52);
    page.head = {centred("SETTINGS", Tone::Accent), {}};
    list();
    page.body = menu_.rows();
    page.foot = {{}};
    append(page.foot,
           wrapped(explanation(), page.width, message_.empty() ? Tone::Dim : Tone::Strong));
    page.foot.resize(std::max<std::size_t>(page.foot.size(), 4));
    page.keys = keys();
    const Size size = canvas.size();
    const Scale scale = size.rows >= 24 ? Scale::Normal : Scale::Half;
    const Rect well = well_size(trial_.rules(), scale);
    const int y = (size.rows - well.height - 1) / 2;
    if (page.width + well.width + 5 <= size.columns) {
      page.beside = well.width + 3;
      trial_.draw(canvas, theme, scale,
                  {page.draw(canvas, theme, top_, menu_.selected()).right() + 3, y});
    } else if (trial_.running()) {
      trial_.draw(canvas, theme, scale, {(size.columns - well.width) / 2, y});
      draw_line(canvas, theme, size.rows - 1, keys());
    } else {
      page.draw(canvas, theme, top_, menu_.selected());
    }
  }

 private:
  const Setting& row() const { return setting_table()[menu_.selected()]; }

  bool adjustable() const { return row().kind == Kind::Number || row().kind == Kind::OneOf; }

  void list() {
    std::vector<Menu::Item> items;
    for (const Setting& setting : setting_table())
      items.push_back(
          {setting.name, [this] { open(); }, value(setting), [this](int by) { adjust(by); }});
    menu_.set_items(items);
  }

  void set(std::string_view text) {
    Settings changed = settings_.get();
    try {
      row().set(changed, text);
    } catch (const Error& error) {
      message_ = error.what();
      return;
    }
    if (row().kind == Kind::KeyList) changed.bindings.claim_keys(row().binding);
    settings_.change(changed);
  }

  void adjust(int by) {
    if (adjustable()) set(row().stepped(settings_.get(), by));
  }

  void open() {
    if (row().kind == Kind::OneOf) return adjust(1);
    capturing_ = row().kind == Kind::KeyList;
    contested_ = 0;
    if (!capturing_) editor_.emplace(row().get(settings_.get()));
  }

  void type(const Keystroke& key) {
    editor_->key(key);
    if (key.code == keys::kEnter) set(editor_->text());
    if (key.code == keys::kEnter || key.code == keys::kEscape) editor_.reset();
  }

  // A new key goes first. One that is already there comes off.
  void capture(KeyCode code) {
    if (code == 0) return;
    message_.clear();
    capturing_ = false;
    if (code == keys::kEscape) return;
    Settings changed = settings_.get();
    const std::optional<Binding> other = changed.bindings.conflict(row().binding, code);
    if (other && contested_ != code) {
      const Setting& holder = setting_for(*other);
      message_ = in_quotes(key_name(code)) + " is bound to " + holder.name + " (" +
                 std::string(holder.help) + "). Press it again to move it here.";
      contested_ = code;
      capturing_ = true;
      return;
    }
    std::vector<KeyCode>& codes = changed.bindings[row().binding];
    if (std::erase(codes, code) == 0) codes.insert(codes.begin(), code);
    codes.resize(std::min(codes.size(), Bindings::kMostKeys));
    set(row().get(changed));
  }

  std::string value(const Setting& setting) const {
    if (&setting == &row() && editor_) return editor_->with_cursor();
    if (&setting == &row() && capturing_) return "press a key";
    if (setting.kind == Kind::Name) return player_name(settings_.get());
    const std::string text = setting.get(settings_.get());
    return setting.unit.empty() ? text : text + " " + std::string(setting.unit);
  }

  std::string explanation() const {
    if (!message_.empty()) return message_;
    if (capturing_) return "A new key is added, and one that is here already is taken off.";
    std::string text = (row().kind == Kind::KeyList ? "Keys: " : "") + std::string(row().help);
    if (row().binding.set != KeySet::Solo)
      text += row().binding.set == KeySet::First ? ", for the left of two players"
                                                 : ", for the right of two players";
    if (row().name == "keyboard") text += ". Now: " + std::string(keyboard_.description());
    if (row().needs_releases && !keyboard_.releases()) {
      return "No effect here: without key releases, your system's key repeat is in charge. " +
             text + ".";
    }
    return text + ".";
  }

  TextRows keys() const {
    if (trial_.running()) return {key_row("esc", "stop trying")};
    if (editor_) return {key_row("enter", "keep"), key_row("esc", "cancel")};
    if (capturing_) return {key_row("esc", "cancel")};
    TextRows rows = {key_row("t", "try"), key_row("esc", "back"), key_row("bksp", "default")};
    if (row().kind != Kind::OneOf)
      rows.insert(rows.begin(), key_row("enter", row().kind == Kind::KeyList ? "bind" : "type"));
    if (adjustable()) rows.insert(rows.begin(), key_row("← →", "change"));
    return rows;
  }

  Router& router_;
  SettingsKeeper& settings_;
  const Keyboard& keyboard_;
  TrialWell trial_;
  Menu menu_;
  int top_ = 0;
  std::optional<LineEditor> editor_;
  bool capturing_ = false;
  KeyCode last_pressed_ = 0;
  KeyCode contested_ = 0;  // pressed once, and bound elsewhere
  std::string message_;
};

}  // namespace

ScreenPtr settings_screen(Router& router, SettingsKeeper& settings, const Keyboard& keyboard) {
  return std::make_unique<SettingsScreen>(router, settings, keyboard);
}

}  // namespace blocks
