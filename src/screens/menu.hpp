// A list to choose from, and the small helpers that the menu screens share.
#pragma once

#include <functional>

#include "input/bindings.hpp"
#include "screens/router.hpp"
#include "view/widgets.hpp"

namespace blocks {

// Up, Down, Tab and Shift+Tab move the selection, which wraps around at the ends. Left and Right
// change the selected item's value, and Enter chooses the item.
class Menu {
 public:
  struct Item {
    std::string label;
    std::function<void()> on_choose{};
    std::string value{};
    // The direction is -1 for Left and 1 for Right.
    std::function<void(int direction)> on_change{};
    // These rows, such as a heading or a gap, are shown above the item and cannot be selected.
    TextRows rows_above{};
  };

  Menu() = default;
  Menu(std::initializer_list<Item> items) : items_(items) {}
  explicit Menu(std::vector<Item> items) : items_(std::move(items)) {}

  // The selection stays at the same index, or moves to the last item if the new list is too short.
  void set_items(std::vector<Item> items);

  // Returns false if the key means nothing to the selected item.
  bool handle_key(const Keystroke& key);

  bool empty() const { return items_.empty(); }
  int selected() const { return selected_; }
  void select(int index);
  void move_selection(int offset);

  TextRows rows() const;
  // Returns the index of the selected item within rows(), which also counts the rows above items.
  int selected_row() const;

 private:
  std::vector<Item> items_;
  int selected_ = 0;
};

// Closes the screen if the key is Esc, and gives any other key to the menu.
void handle_menu_screen_key(const Keystroke& key, Menu& menu, Router& router);

// The menus offer matches of up to this many round wins. --rounds allows more.
constexpr int kMaxRoundsInMenus = 9;

// These two return -1 for Left or Up, 1 for Right or Down, and 0 for any other key.
int horizontal_direction(KeyCode code);
int vertical_direction(KeyCode code);

// Returns text such as "‹ sprint ›", which shows that Left and Right change the value.
std::string between_arrows(std::string_view value);

// Returns the area of a page's reserved columns, given the contents that Page::draw() returned.
Rect area_beside_page(Rect contents, int reserved_columns);

}  // namespace blocks
