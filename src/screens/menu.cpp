#include "screens/menu.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace blocks {

void Menu::set_items(std::vector<Item> items) {
  items_ = std::move(items);
  select(selected_);
}

bool Menu::handle_key(const Keystroke& key) {
  if (items_.empty()) return false;
  // The item is copied, because its action may replace the items.
  const Item item = items_[selected_];
  const KeyCode code = key.menu_code();
  if (code == keys::kTab) {
    move_selection(tab_direction(key));
  } else if (vertical_direction(code) != 0) {
    move_selection(vertical_direction(code));
  } else if (horizontal_direction(code) != 0 && item.on_change) {
    item.on_change(horizontal_direction(code));
  } else if (code == keys::kEnter && item.on_choose) {
    item.on_choose();
  } else {
    return false;
  }
  return true;
}

void Menu::select(int index) {
  selected_ = items_.empty() ? 0 : std::min(index, static_cast<int>(items_.size()) - 1);
}

void Menu::move_selection(int offset) {
  if (!items_.empty()) selected_ = wrapped_index(selected_, offset, std::ssize(items_));
}

TextRows Menu::rows() const {
  TextRows rows;
  for (const Item& item : items_) {
    append(rows, item.rows_above);
    rows.push_back(menu_row(item.label, item.value, &item == &items_[selected_]));
  }
  return rows;
}

int Menu::selected_row() const {
  if (items_.empty()) return 0;
  int row = selected_;
  for (int i = 0; i <= selected_; ++i) row += static_cast<int>(items_[i].rows_above.size());
  return row;
}

void handle_menu_screen_key(const Keystroke& key, Menu& menu, Router& router) {
  if (key.code == keys::kEscape) {
    router.back();
  } else {
    menu.handle_key(key);
  }
}

int horizontal_direction(KeyCode code) {
  if (code == keys::kLeft) return -1;
  return code == keys::kRight ? 1 : 0;
}

int vertical_direction(KeyCode code) {
  if (code == keys::kUp) return -1;
  return code == keys::kDown ? 1 : 0;
}

std::string between_arrows(std::string_view value) { return "‹ " + std::string(value) + " ›"; }

Rect area_beside_page(Rect contents, int reserved_columns) {
  constexpr int kFrameColumns = 2;
  return contents.columns(contents.width + kFrameColumns, reserved_columns);
}

}  // namespace blocks
