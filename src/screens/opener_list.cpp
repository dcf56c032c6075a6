// This screen lists the any-bag drill, the built-in openers and the kept setups. Here the player
// chooses the openers for that drill, and adds and removes setups.
#include "practice/opener_series.hpp"
#include "screens/dialog.hpp"
#include "screens/practice_menu.hpp"
#include "screens/screens.hpp"

namespace blocks {
namespace {

class OpenerListScreen final : public PracticeMenu {
 public:
  explicit OpenerListScreen(AppContext& app) : PracticeMenu(app, "OPENERS") {}

  void on_key(const Keystroke& key) override {
    const ListedOpener* listed = selected_opener();
    if (listed != nullptr && key.code == keys::kSpace) {
      toggle_choice(*listed);
    } else if (listed != nullptr && key.code == 'x' && !listed->opener.built_in) {
      ask_to_remove(listed->opener);
    } else if (listed != nullptr && key.is(Command::Copy)) {
      app().copy_fumen("setup", [listed] { return listed->opener.fumen(); });
    } else {
      PracticeMenu::on_key(key);
    }
  }

  void on_paste(std::string_view text) override { paste_setup(text); }

 private:
  // The first entry is the any-bag drill, and the openers follow it.
  const ListedOpener* selected_opener() const {
    return selected() == 0 ? nullptr : &listed_openers()[selected() - 1];
  }

  std::vector<PracticeEntry> make_entries() override {
    std::vector<PracticeEntry> entries = {
        {.item = {std::string(kAnyBagTitle), [this] { open_drill(app(), kAnyBagName); },
                  success_rate(kAnyBagName)},
         .description = "Any first bag is dealt. Build whichever of the marked openers fits it.",
         .picture = kBagPicture,
         .record_name = std::string(kAnyBagName)}};
    bool previous_is_built_in = false;
    for (const ListedOpener& listed : listed_openers()) {
      const Opener& opener = listed.opener;
      PracticeEntry entry = opener_entry(listed);
      const char* mark = app().store.setups.get().is_chosen(opener.name) ? "● " : "○ ";
      entry.item.label.insert(0, listed.uses_first_bag ? mark : "  ");
      entry.item.value = success_rate(entry.record_name);
      entry.starts_group = opener.built_in != previous_is_built_in;
      previous_is_built_in = opener.built_in;
      entries.push_back(entry);
    }
    return entries;
  }

  TextRows key_hints() const override {
    const ListedOpener* listed = selected_opener();
    TextRows hints = {key_row("enter", "start")};
    if (listed != nullptr && listed->uses_first_bag) hints.push_back(key_row("spc", "mark"));
    if (listed != nullptr && !listed->opener.built_in) hints.push_back(key_row("x", "remove"));
    hints.push_back(key_row("paste", "a fumen"));
    if (listed != nullptr) hints.push_back(key_row(app().usable_keys.label(Command::Copy), "copy"));
    hints.push_back(escape_key_row("back"));
    return hints;
  }

  void toggle_choice(const ListedOpener& listed) {
    if (!listed.uses_first_bag) {
      app().store.notices.show_info("This setup is not built from a first bag");
      return;
    }
    const std::string& name = listed.opener.name;
    const bool chosen = !app().store.setups.get().is_chosen(name);
    app().store.setups.change(
        [name, chosen](KeptSetups& setups) { setups.set_chosen(name, chosen); });
  }

  void ask_to_remove(const Opener& setup) {
    const auto cancel = [this] { app().router.back(); };
    const auto remove = [this, name = setup.name, record = setup.record_name()] {
      app().store.setups.change([name](KeptSetups& setups) { setups.remove(name); });
      app().store.practice.change(
          [record](PracticeProgress& progress) { progress.drills.erase(record); });
      app().router.back();
    };
    open_dialog(app(), {.title = centred_row("REMOVE", Tone::Warn),
                        .text = {{}, centred_row(setup.title), centred_row("and its record?"), {}},
                        .menu = {{"Keep it", cancel}, {"Remove it", remove}}});
  }
};

}  // namespace

void open_opener_list(AppContext& app) { app.router.open(std::make_unique<OpenerListScreen>(app)); }

}  // namespace blocks
