// Everything that is kept on disk. This is all that a command without a terminal needs.
#pragma once

#include "store/friends.hpp"
#include "store/history.hpp"
#include "store/keepers.hpp"
#include "store/practice.hpp"

namespace blocks {

struct Store {
  explicit Store(const Folders& where)
      : folders(where),
        settings(path_in(where.config, "config.ini"), chores, notices),
        scores(path_in(where.data, "scores"), chores, notices),
        choice(path_in(where.state, "choice"), chores),
        archive(where),
        history(path_in(where.data, "history"), archive),
        practice(path_in(where.data, "drills"), chores),
        friends(path_in(where.data, "friends"), chores) {}

  Folders folders;
  Notices notices;
  Chores chores{notices};
  SettingsKeeper settings;
  ScoreKeeper scores;
  ChoiceKeeper choice;
  Archive archive;
  History history;
  PracticeKeeper practice;
  BookKeeper<Friends> friends;
};

}  // namespace blocks
