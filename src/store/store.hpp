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
        settings(path_in(where.config, "config.ini"), io_queue, notices),
        scores(path_in(where.data, "scores"), io_queue, notices),
        choice(path_in(where.state, "choice"), io_queue),
        archive(where),
        history(path_in(where.data, "history"), archive),
        practice(path_in(where.data, "drills"), io_queue),
        friends(path_in(where.data, "friends"), io_queue) {}

  Folders folders;
  Notices notices;
  IoQueue io_queue{notices};
  SettingsStore settings;
  ScoreStore scores;
  ChoiceKeeper choice;
  Archive archive;
  History history;
  PracticeKeeper practice;
  StoredFile<Friends> friends;
};

}  // namespace blocks
