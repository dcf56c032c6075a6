// The one way that a small file is stored. Only the history and the games' own files do not use it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "store/io_queue.hpp"

namespace blocks {

// Caches a file's contents in memory. A change takes effect in memory at once, and the IoQueue
// writes it after the frame is drawn. If the write fails, the change still holds for this run.
//
// `Value` provides `static Value parse(std::string_view)`, `std::string format() const` and
// `kMaxFileBytes`. The file is written back in the encoding and with the line ends that it had.
template <typename Value>
class StoredFile {
 public:
  using Edit = std::function<void(Value&)>;

  // `on_update` is called whenever the cached value may have changed.
  StoredFile(
      std::string path, IoQueue& io_queue, std::function<void()> on_update = [] {})
      : path_(std::move(path)), io_queue_(io_queue), on_update_(std::move(on_update)) {}

  const std::string& path() const { return path_; }

  // The value is empty until the file has been loaded.
  const Value& get() const { return value_; }

  // Reads the file now. Throws an Error if it cannot be read or comes from a newer version.
  void load() { parse_and_apply_edits(read().text); }

  // `on_saved` is called once the change is in the file.
  void change(
      const Edit& edit, const std::function<void()>& on_saved = [] {}) {
    edit(value_);
    on_update_();
    unsaved_edits_.push_back(edit);
    io_queue_.add([this, on_saved] {
      save();
      on_saved();
    });
  }

 private:
  DecodedText read() const {
    return decode_text(read_file(path_, Value::kMaxFileBytes).value_or(""));
  }

  void parse_and_apply_edits(std::string_view text) {
    try {
      value_ = Value::parse(text);
    } catch (const Error& error) {
      throw Error("cannot use " + path_ + ": " + error.what());
    }
    for (const Edit& edit : unsaved_edits_) edit(value_);
    on_update_();
  }

  // The file is read again under a lock, so two copies of the game never undo each other's changes.
  void save() {
    if (unsaved_edits_.empty()) return;
    const Descriptor lock = lock_folder_of(path_);
    const DecodedText file = read();
    parse_and_apply_edits(file.text);
    const std::string old_text = file.text.empty() ? Value().format() : file.text;
    const std::string new_text = value_.format();
    if (new_text != old_text)
      replace_file(path_, encode_text(new_text, file.encoding), Value::kMaxFileBytes);
    unsaved_edits_.clear();
  }

  std::string path_;
  IoQueue& io_queue_;
  std::function<void()> on_update_;
  Value value_;
  std::vector<Edit> unsaved_edits_;
};

}  // namespace blocks
