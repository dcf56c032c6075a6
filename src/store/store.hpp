// Everything that the game saves on disk, gathered in one object.
#pragma once

#include "practice/progress.hpp"
#include "store/archive.hpp"
#include "store/friends.hpp"
#include "store/game_library.hpp"
#include "store/history.hpp"
#include "store/import_library.hpp"
#include "store/kept_setups.hpp"
#include "store/last_setup.hpp"
#include "store/next_sparring.hpp"
#include "store/online_sides.hpp"
#include "store/score_store.hpp"
#include "store/settings_store.hpp"
#include "store/tips.hpp"

namespace blocks {

// Only the settings are read at the start. Each other file is read when its feature is used.
struct Store {
  explicit Store(Folders locations)
      : folders(std::move(locations)),
        settings(path_in(folders.config, "config.ini"), io_queue, notices),
        scores(path_in(folders.data, "scores"), io_queue, notices),
        last_setup(path_in(folders.state, "choice"), io_queue),
        tips(path_in(folders.state, "tips"), io_queue),
        archive(folders),
        history(
            path_in(folders.data, "history"), archive,
            [this](const std::string& path) { return games.load_from_own_side(path); },
            [this] { return imports.load().own_records(); }),
        practice(path_in(folders.data, "drills"), io_queue),
        setups(path_in(folders.data, "setups"), io_queue),
        friends(path_in(folders.data, "friends"), io_queue),
        sparring(path_in(folders.data, "sparring"), io_queue),
        online_sides(path_in(folders.data, "sides"), io_queue),
        imports(path_in(folders.data, "imports"), archive, io_queue, notices) {}

  Folders folders;
  Notices notices;
  IoQueue io_queue{notices};
  SettingsStore settings;
  ScoreStore scores;
  StoredFile<LastSetup> last_setup;
  StoredFile<ShownTips> tips;
  Archive archive;
  History history;
  StoredFile<PracticeProgress> practice;
  StoredFile<KeptSetups> setups;
  StoredFile<Friends> friends;
  StoredFile<SparringRecord> sparring;
  StoredFile<OnlineSides> online_sides;
  ImportLibrary imports;
  GameLibrary games{*this};
};

}  // namespace blocks
