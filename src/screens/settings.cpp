// The settings, a row of the table to a line. Every change is saved at once.
#include <algorithm>

#include "screens/line_editor.hpp"
#include "screens/preview_game.hpp"
#include "screens/screens.hpp"
#include "view/page.hpp"

namespace blocks {
namespace {

using Kind = Setting::Kind;

class SettingsScreen : public Screen {
 public:
  explicit SettingsScreen(AppContext& app) : app_(app), trial_(app.keyboard, app.settings()) {
    list();
  }

  void on_key(const Keystroke& key) override {
    if (trial_.running())
      return key.code == keys::kEscape || key.is(Command::Pause) ? trial_.stop() : trial_.key(key);
    if (editor_) return type(key);
    if (capturing_) {
      if (is_modifier(key.code) || key.type == KeyEventType::Repeat) return;
      return capture(key.text != 0 && key.text < 0x80 ? key_code_for(key.text) : key.code);
    }
    message_.clear();
    switch (key.code) {
      case keys::kPageUp: return move_by_group(-1);
      case keys::kTab:
      case keys::kPageDown: return move_by_group(1);
      case keys::kBackspace:
      case keys::kDelete: return set(row().default_value);
      case keys::kEscape: return app_.router.back();
      default:
        if (!menu_.key(key) && key.code == 't') trial_.start(key.time);
    }
  }

  // A modifier is bound when it is let go, since until then it may be part of a chord.
  void on_raw_key(const Keystroke& key) override {
    if (key.type == KeyEventType::Release) trial_.key(key);
    if (key.type == KeyEventType::Press) last_pressed_ = key.code;
    const bool alone = key.type == KeyEventType::Release && key.code == last_pressed_;
    if (capturing_ && alone && is_modifier(key.code)) capture(key.code);
  }

  void update(Micros now) override { trial_.update(now); }
  Micros deadline() const override { return trial_.deadline(); }
  void on_interrupt() override { trial_.stop(); }

  Traits traits() const override {
    return {.playing = trial_.running(), .typing = editor_ || capturing_};
  }

  void draw(Canvas& canvas, const Theme& theme) override {
    const Size size = canvas.size();
    const bool large = scale_for_pages(size) == Scale::Large;
    const Scale scale = large ? Scale::Large : size.rows >= 24 ? Scale::Normal : Scale::Half;
    const Rect well = well_size(trial_.rules(), scale);
    const int y = std::max(size.rows - well.height - 1, 0) / 2;
    Page page{
        .title = "SETTINGS", .key_hints = keys(), .width = Page::fit_width(size, large ? 70 : 48)};
    const bool beside = page.width + well.width + 8 <= size.columns;
    if (!beside && trial_.running()) {
      trial_.draw(canvas, theme, scale, {(size.columns - well.width) / 2, y});
      return draw_hint_line(canvas, theme, size.rows - 1, keys());
    }
    const int focus = fill(page.body);
    page.footer = {{}};
    const std::size_t room = size.rows >= 20 ? 4 : 3;
    const Tone tone = message_.empty() ? Tone::Dim : Tone::Strong;
    const TextRows named =
        wrapped_rows(explanation() + " Its flag is --" + row().name + ".", page.width, tone);
    const bool name_it = message_.empty() && !capturing_ && named.size() <= room;
    append(page.footer, name_it ? named : wrapped_rows(explanation(), page.width, tone));
    page.footer.resize(1 + room);
    page.reserved_columns = beside ? well.width + (large ? 6 : 2) : 0;
    const Rect area = page.draw(canvas, theme, top_, focus);
    if (!beside) return;
    const bool level = large && size.rows >= 56;  // with the foot of the page's frame
    trial_.draw(canvas, theme, scale,
                {area.right() + page.reserved_columns - well.width + 2,
                 level ? area.bottom() + 2 - well.height : y});
  }

 private:
  const Setting& row() const { return setting_table()[menu_.selected()]; }

  bool adjustable() const { return row().kind != Kind::Name && row().kind != Kind::KeyList; }

  void list() {
    std::vector<Menu::Item> items;
    for (const Setting& setting : setting_table())
      items.push_back(
          {setting.label, [this] { open(); }, value(setting), [this](int by) { adjust(by); }});
    menu_.set_items(items);
  }

  // The rows under their groups' headings. Returns where the chosen one is.
  int fill(TextRows& body) {
    list();
    const TextRows rows = menu_.rows();
    int focus = 0;
    for (int i = 0; i < std::ssize(rows); ++i) {
      if (starts_group(i) && i > 0) body.emplace_back();
      if (starts_group(i))
        body.push_back(heading_row(std::string(setting_table()[i].group), Tone::Strong));
      if (i == menu_.selected()) focus = static_cast<int>(body.size());
      body.push_back(rows[i]);
    }
    return focus;
  }

  static bool starts_group(int index) {
    return index == 0 || setting_table()[index].group != setting_table()[index - 1].group;
  }

  void move_by_group(int by) {
    do menu_.move(by);
    while (!starts_group(menu_.selected()));
  }

  void set(std::string_view text) {
    Settings changed = app_.settings();
    try {
      row().set(changed, text);
    } catch (const Error& error) {
      message_ = error.what();
      return;
    }
    if (row().kind == Kind::KeyList) changed.bindings.claim_keys(row().binding);
    app_.store.settings.change(changed);
  }

  void adjust(int by) {
    if (adjustable()) set(row().next_value(app_.settings(), by));
  }

  void open() {
    if (row().kind == Kind::OneOf) return adjust(1);
    capturing_ = row().kind == Kind::KeyList;
    contested_ = 0;
    if (!capturing_) editor_.emplace(row().get(app_.settings()));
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
    Settings changed = app_.settings();
    const std::optional<Binding> other = changed.bindings.find_conflict(row().binding, code);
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
    codes.resize(std::min(codes.size(), Bindings::kMaxKeysPerCommand));
    set(row().get(changed));
  }

  std::string value(const Setting& setting) const {
    if (&setting == &row() && editor_) return editor_->with_cursor();
    if (&setting == &row() && capturing_) return "press a key";
    if (setting.kind == Kind::Name) return player_name(app_.settings());
    const std::string text = setting.get(app_.settings());
    return setting.unit.empty() ? text : text + " " + std::string(setting.unit);
  }

  std::string explanation() const {
    if (!message_.empty()) return message_;
    if (capturing_) return "A new key is added, and one that is here already is taken off.";
    std::string text = row().kind == Kind::KeyList ? "Enter adds a key, or takes one off."
                                                   : std::string(row().help) + ".";
    if (row().name == "keyboard") text += " Now: " + std::string(app_.keyboard.description()) + ".";
    if (row().needs_key_releases && !app_.keyboard.reports_releases())
      text.insert(0, "No effect here, without key releases. ");
    return text;
  }

  TextRows keys() const {
    if (trial_.running()) return {escape_key_row("stop trying")};
    if (editor_) return {key_row("enter", "keep"), escape_key_row("cancel")};
    if (capturing_) return {escape_key_row("cancel")};
    const TextRow enter = key_row("enter", row().kind == Kind::KeyList ? "bind" : "type");
    TextRows rows = {adjustable() ? key_row("← →", "change") : enter, escape_key_row("back"),
                     key_row("t", "try"), key_row("tab", "group"), key_row("bksp", "default")};
    if (adjustable() && row().kind != Kind::OneOf) rows.push_back(enter);
    return rows;
  }

  AppContext& app_;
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

void open_settings(AppContext& app) { app.router.open(std::make_unique<SettingsScreen>(app)); }

}  // namespace blocks
