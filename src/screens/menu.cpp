#include "screens/menu.hpp"

#include <algorithm>

namespace blocks {

void Menu::set_items(std::vector<Item> items) {
  const std::string old = items_.empty() ? "" : label();
  items_ = std::move(items);
  selected_ = std::max(std::min(selected_, static_cast<int>(items_.size()) - 1), 0);
  for (int i = 0; i < std::ssize(items_) && label() != old; ++i) {
    if (items_[i].label == old) selected_ = i;
  }
}

bool Menu::key(const Keystroke& key) {
  if (items_.empty()) return false;
  const Item item = items_[selected_];  // a copy, since acting on it may replace the items
  const KeyCode code = key.menu_code();
  if (code == keys::kUp || code == keys::kDown || code == keys::kTab) {
    move(code == keys::kUp ? -1 : 1);
  } else if ((code == keys::kLeft || code == keys::kRight) && item.change) {
    item.change(code == keys::kLeft ? -1 : 1);
  } else if (code == keys::kEnter && item.choose) {
    item.choose();
  } else {
    return false;
  }
  return true;
}

void Menu::move(int by) {
  if (!items_.empty()) selected_ = wrapped_index(selected_, by, std::ssize(items_));
}

TextRows Menu::rows() const {
  TextRows rows;
  for (const Item& item : items_)
    rows.push_back(menu_row(item.label, item.value, &item == &items_[selected_]));
  return rows;
}

}  // namespace blocks
