// Like the other keepers, for a small file that is read only once its feature is used.
// A Book has parse(), which throws TooNew if it must, and format().
#pragma once

#include <utility>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "store/io_queue.hpp"

namespace blocks {

template <typename Book>
class StoredFile {
 public:
  StoredFile(std::string path, IoQueue& io_queue) : path_(std::move(path)), io_queue_(io_queue) {}

  const Book& get() const { return book_; }

  void load() {  // now, unless it has been
    if (!std::exchange(loaded_, true)) book_ = read();
  }

  // The file is read, changed and replaced under a lock, so that two copies lose nothing.
  void change(const std::function<void(Book&)>& edit) {
    edit(book_);
    io_queue_.add([this, edit] {
      const Descriptor lock = lock_folder_of(path_);
      Book book = read();
      edit(book);
      replace_file(path_, book.format(), kLargest);
    });
  }

 private:
  static constexpr std::size_t kLargest = 1 << 20;

  Book read() const try {
    return Book::parse(decode_text(read_file(path_, kLargest).value_or("")).text);
  } catch (const TooNew& error) {
    throw TooNew("cannot use " + path_ + ": " + error.what());
  }

  std::string path_;
  IoQueue& io_queue_;
  Book book_;
  bool loaded_ = false;
};

// Hands each line after the opening to `read`. Returns those that it refused, to be kept as they
// are.
std::string read_book(std::string_view text, std::string_view opening, int version,
                      const std::function<void(std::string_view)>& read);

}  // namespace blocks
