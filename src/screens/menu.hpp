// A list to choose from, with the keys that every menu has: up and down, round the ends; left and
// right to change a value; and Enter.
#pragma once

#include <functional>

#include "input/bindings.hpp"
#include "view/widgets.hpp"

namespace blocks {

class Menu {
 public:
  struct Item {
    std::string label;
    std::function<void()> choose{};
    std::string value{};
    std::function<void(int by)> change{};
  };

  Menu() = default;
  Menu(std::initializer_list<Item> items) : items_(items) {}

  // The selection stays with its label, or else in its place.
  void set_items(std::vector<Item> items);

  bool key(const Keystroke& key);  // false if it means nothing here
  void move(int by);

  int selected() const { return selected_; }
  const std::string& label() const { return items_[selected_].label; }
  TextRows rows() const;

 private:
  std::vector<Item> items_;
  int selected_ = 0;
};

}  // namespace blocks
