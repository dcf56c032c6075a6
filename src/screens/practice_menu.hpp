// What the practice menu and the list of the player's openers have in common.
#pragma once

#include "screens/context.hpp"
#include "screens/menu.hpp"

namespace blocks {

// A menu item, and what the panel shows for it.
struct PracticeEntry {
  Menu::Item item;
  std::string_view description;
  // The picture is written in the notation of parse_drawing().
  std::string picture{};
  // The player's record is saved under this name. It is empty if the entry has no record.
  std::string record_name{};
  int grade_count = 1;
  bool starts_group = false;
};

// This picture shows the seven pieces.
constexpr const char* kBagPicture =
    ".T...SS..I/TTT.SS...I/.........I/ZZ..OO...I/.ZZ.OO..../J......L../JJJ..LLL..";

struct PracticeMetrics;

// A PracticeMenu is a list of entries, with a panel beside it that describes the selected one.
class PracticeMenu : public Screen {
 public:
  PracticeMenu(AppContext& app, std::string title);

  void on_enter(Micros now) override;
  void on_key(const Keystroke& key) override;
  void draw(Canvas& canvas, const Theme& theme) override;

 protected:
  // A ListedOpener is an opener with what the menus need to know about it.
  struct ListedOpener {
    Opener opener;
    std::string picture;
    bool uses_first_bag;
  };

  virtual std::vector<PracticeEntry> make_entries() = 0;
  virtual TextRows key_hints() const = 0;

  AppContext& app() const { return app_; }
  int selected() const { return menu_.selected(); }
  const PracticeEntry& selected_entry() const { return entries_[menu_.selected()]; }
  const std::vector<ListedOpener>& listed_openers() const { return openers_; }

  std::string success_rate(std::string_view record_name) const;
  PracticeEntry opener_entry(const ListedOpener& listed);
  void paste_setup(std::string_view text);

 private:
  void list_openers();
  void rebuild_menu(const PracticeMetrics& metrics);
  void draw_panel(Canvas& canvas, const Theme& theme, const PracticeMetrics& metrics,
                  Rect frame) const;

  AppContext& app_;
  std::string title_;
  std::vector<ListedOpener> openers_;
  std::vector<PracticeEntry> entries_;
  Menu menu_;
  int scroll_ = 0;
};

}  // namespace blocks
