// `blocks import` adds other games' replays to the history. It then settles the player's name in
// them, adds the latest mistakes to the drill, and offers the handling of the latest replay.
#include <unistd.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "cli/commands.hpp"
#include "cli/import_report.hpp"
#include "profile/handling.hpp"
#include "store/replay_paths.hpp"

namespace blocks {
namespace {

// Returns the text as one word of a shell command.
std::string as_shell_word(std::string_view text) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789_-./";
  if (lowercased(text).find_first_not_of(kPlain) == std::string::npos) return std::string(text);
  return "'" + joined(split(printable(text), '\''), "'\\''") + "'";
}

// Returns the line that the player types, or nothing at the end of the input.
std::optional<std::string> ask_on_terminal(const std::string& question) {
  constexpr std::size_t kMaxAnswerBytes = 4096;
  print(question);
  if (const auto answer = read_input_line(kMaxAnswerBytes)) return std::string(trimmed(*answer));
  print("\n");
  return std::nullopt;
}

std::string short_name_list(const PlayerNames& names) {
  constexpr std::ptrdiff_t kMaxListed = 6;
  const Words listed(names.begin(), names.begin() + std::min(std::ssize(names), kMaxListed));
  return joined(listed, ", ") + (listed.size() < names.size() ? ", ..." : "");
}

class ImportCommand {
 public:
  ImportCommand(const CommandLine& line, Store& store) : line_(line), store_(store) {}

  int run() {
    store_.imports.load_or_throw();
    const Imports before = with_guess_claimed(imports());
    for (const std::string& operand : line_.operands) import_operand(operand);
    save();
    if (!line_.operands.empty()) say(import_summary(files_, other_files_));
    settle_name();
    save_mistakes(before);
    settle_handling();
    save();
    if (line_.json) print_line(import_json(files_, !failed_, store_));
    return failed_ ? 1 : 0;
  }

 private:
  const Imports& imports() const { return store_.imports.get(); }

  bool can_ask() const {
    return !line_.json && isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  }

  void say(const std::string& text) const {
    if (!line_.json) print_line(text);
  }

  void fail(const std::string& message) {
    print_error(message);
    failed_ = true;
  }

  // main() prints the errors that the queue logs.
  void save() {
    store_.io_queue.run_all();
    if (store_.notices.errors().size() > errors_at_start_)
      throw Error("the import was not completed");
  }

  // ---- The files ----

  void import_operand(const std::string& operand) {
    if (!is_folder(operand)) {
      import_file(operand);
      return;
    }
    try {
      const FolderContents contents = foreign_replays_in(operand);
      if (contents.replays.empty()) throw Error(operand + " has no TETR.IO or Jstris replays");
      other_files_ += contents.other_files;
      for (const std::string& path : contents.replays) import_file(path);
    } catch (const Error& error) {
      files_.push_back({.name = operand, .error = error.what()});
      fail(error.what());
    }
  }

  void import_file(const std::string& path_or_code) {
    // The records are saved in batches, so that Ctrl-C loses little of a large folder.
    constexpr std::size_t kFilesPerSave = 20;
    ImportedFile& file = files_.emplace_back(ImportedFile{path_or_code});
    try {
      const LoadedGame game = load_game(path_or_code);
      file.added = store_.imports.add(game);
      file.name = game.name;
      file.source = game.replay.setup.source.value_or(Source{}).game;
      file.players = players_of(game.replay.setup);
      file.refusals = game.refusal_messages();
      file.handling.resize(file.players.size());
      for (std::size_t side = 0; game.imported && side < file.players.size(); ++side)
        file.handling[side] = game.imported->players[side].handling;
    } catch (const Error& error) {
      file.error = error.what();
      fail(file.error);
      return;
    }
    say(imported_file_line(file));
    for (const std::string& refusal : file.refusals) print_error(file.name + ": " + refusal);
    if (files_.size() % kFilesPerSave == 0) store_.io_queue.run_all();
  }

  // ---- The player's name ----

  // Returns the number of imported files in which none of the players is known to be the player.
  std::ptrdiff_t unclaimed_files() const {
    return std::count_if(files_.begin(), files_.end(), [&](const ImportedFile& file) {
      return file.error.empty() && !imports().claimed_side(file.players);
    });
  }

  // As in the other commands, a number is tried first. It can only mean a side of a single file.
  std::optional<std::string> name_meant_by(const std::string& text) const {
    if (files_.size() == 1) {
      const PlayerNames& players = files_.front().players;
      for (std::size_t side = 0; side < players.size(); ++side) {
        if (text == std::to_string(side + 1)) return players[side];
      }
    }
    for (const std::string& name : imports().names_by_games()) {
      if (is_same_name(name, usable_name(text))) return name;
    }
    return std::nullopt;
  }

  void claim(const std::string& name) {
    if (name.empty()) return;
    store_.imports.change([name](Imports& changed) { changed.claim_name(name); });
    say("You are " + name + ". To change that, run `blocks import --side NAME`.");
  }

  void claim_side_flag(const std::string& text) {
    const PlayerNames names = imports().names_by_games();
    if (const std::optional<std::string> name = name_meant_by(text)) {
      claim(*name);
    } else if (!names.empty()) {
      fail("--side: no imported game has the player " + in_quotes(text) + "; the players are " +
           short_name_list(names));
    } else if (files_.empty()) {
      fail("--side: no imported game has a player's name; import a TETR.IO replay first");
    }
  }

  void ask_name() {
    const std::string guess = imports().likely_name();
    const std::string question = "Which player are you (" +
                                 short_name_list(imports().names_by_games()) + ")? " +
                                 (guess.empty() ? "" : "[" + guess + "] ");
    while (const std::optional<std::string> answer = ask_on_terminal(question)) {
      if (const auto name = answer->empty() ? guess : name_meant_by(*answer)) {
        claim(*name);
        return;
      }
      print_line("No imported game has that player.");
    }
  }

  void settle_name() {
    if (line_.side) {
      claim_side_flag(*line_.side);
    } else if (imports().own_names().empty() && unclaimed_files() > 0 && can_ask()) {
      ask_name();
    }
    if (unclaimed_files() == 0) return;
    if (imports().own_names().empty()) {
      const std::string guess = imports().likely_name();
      print_error((guess.empty() ? "your stats guess which player you are"
                                 : "guessing that you are " + guess) +
                  "; to say who you are, run `blocks import --side NAME`");
    } else {
      print_error("your stats leave out " + count_with_noun(unclaimed_files(), "game") +
                  " without " + short_name_list(imports().own_names()) +
                  "; to add another name of yours, run `blocks import --side NAME`");
    }
  }

  // Returns the imports as they would be if the player agreed with the guess of their name.
  static Imports with_guess_claimed(Imports known) {
    const std::string guess = known.likely_name();
    if (known.own_names().empty() && !guess.empty()) known.claim_name(guess);
    return known;
  }

  // ---- The mistakes ----

  // Reviews the latest games that have just become the player's. They are few, so that a large
  // folder does not push every other mistake out of the drill.
  void save_mistakes(const Imports& before) {
    constexpr std::size_t kMaxReviews = 5;
    const Imports now = with_guess_claimed(imports());
    std::vector<std::string> latest;
    for (const StoredImport& game : reversed(imports().games())) {
      const std::optional<int> side = now.claimed_side(game.players);
      const bool unchanged =
          before.find(game.fingerprint) != nullptr && before.claimed_side(game.players) == side;
      if (side && !unchanged && latest.size() < kMaxReviews) latest.push_back(game.replay_name());
    }
    if (latest.empty()) return;
    say("Reviewing " + std::string(latest.size() == kMaxReviews ? "the latest " : "") +
        count_with_noun(std::ssize(latest), "game") + " for `blocks drill mistakes`.");
    for (const std::string& name : reversed(latest)) {
      try {
        const Replay replay = store_.games.load_from_own_side(store_.archive.imported_path(name));
        store_.games.save_mistakes(Review(replay).finish());
      } catch (const Error& error) {
        print_error(error.what());
      }
    }
  }

  // ---- The handling ----

  struct HandlingOffer {
    const ImportedFile* file = nullptr;
    ImportedHandling handling{};
  };

  HandlingOffer latest_handling() const {
    const Imports known = with_guess_claimed(imports());
    HandlingOffer latest;
    for (const ImportedFile& file : files_) {
      const std::optional<int> side =
          file.error.empty() ? known.claimed_side(file.players) : std::nullopt;
      if (!side || handling_text(file.handling[*side]).empty()) continue;
      if (latest.file == nullptr || file.added.replay_name > latest.file->added.replay_name)
        latest = {&file, file.handling[*side]};
    }
    return latest;
  }

  void settle_handling() {
    const HandlingOffer offer = latest_handling();
    if (offer.file == nullptr) {
      if (line_.adopt_handling)
        fail(
            "--adopt-handling: it needs a replay that has your handling; give the file, and your "
            "name with --side");
      return;
    }
    const std::string text = handling_text(offer.handling);
    const Settings adopted = with_handling(store_.settings.get(), offer.handling);
    const bool differs = !changed_settings(store_.settings.get(), adopted).empty();
    if (line_.adopt_handling || (differs && accepts_handling(*offer.file, text))) {
      store_.settings.change(
          adopted, [&](const Setting& setting) { return has_value_for(offer.handling, setting); });
      save();
      say("Your handling is now " + text + ".");
    }
  }

  // Without a terminal to ask on, this prints the command that adopts the handling.
  bool accepts_handling(const ImportedFile& file, const std::string& handling) {
    if (imports().has_declined(handling)) return false;
    say("In " + printable(file_name(file.name)) + " you played with " + handling + ".");
    if (!can_ask()) {
      const std::string operand = is_regular_file(file.name) ? as_shell_word(file.name) : "CODE";
      say("To use that handling here, run: blocks import --adopt-handling " + operand);
      return false;
    }
    const std::optional<std::string> answer = ask_on_terminal("Use that handling here? [y/N] ");
    if (!answer) return false;
    if (lowercased(*answer) == "y" || lowercased(*answer) == "yes") return true;
    store_.imports.change([handling](Imports& changed) { changed.decline(handling); });
    return false;
  }

  const CommandLine& line_;
  Store& store_;
  std::size_t errors_at_start_ = store_.notices.errors().size();
  std::vector<ImportedFile> files_;
  int other_files_ = 0;
  bool failed_ = false;
};

}  // namespace

int run_import(const CommandLine& line, Store& store) { return ImportCommand(line, store).run(); }

}  // namespace blocks
