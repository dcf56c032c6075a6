#include "base/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <utility>

namespace blocks {
namespace {

constexpr std::string_view kDraftSuffix = ".blocks-draft";

constexpr std::array kInterrupts = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                    SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

std::string folder_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<std::size_t>(slash, 1));
}

void make_folder(const std::string& folder) {
  if (access(folder.c_str(), F_OK) == 0) return;
  if (folder_of(folder) != folder) make_folder(folder_of(folder));
  if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) throw FileError("create", folder, errno);
}

std::string base_folder(const char* variable, std::string_view under_home) {
  std::string base = environment(variable);
  if (!base.starts_with('/')) {  // a relative one is invalid
    base = environment("HOME");
    if (base.empty()) return "";
    base += under_home;
  }
  return base + "/blocks";
}

// Blocks those that would end the program at once, and returns them.
sigset_t hold_interrupts() {
  sigset_t blocked;
  sigset_t held;
  sigprocmask(SIG_BLOCK, nullptr, &blocked);
  sigemptyset(&held);
  for (const int number : kInterrupts) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_DFL && sigismember(&blocked, number) == 0)
      sigaddset(&held, number);
  }
  sigprocmask(SIG_BLOCK, &held, nullptr);
  return held;
}

timespec date_in(const struct stat& status) {
#ifdef __APPLE__
  return status.st_mtimespec;
#else
  return status.st_mtim;
#endif
}

void set_date(const std::string& path, timespec when) {
  utimensat(AT_FDCWD, path.c_str(), std::array{when, when}.data(), AT_SYMLINK_NOFOLLOW);
}

std::string link_target(std::string path) {
  constexpr int kMaxLinks = 20;
  std::array<char, PATH_MAX> target{};
  for (int i = 0; i < kMaxLinks; ++i) {
    const ssize_t size = readlink(path.c_str(), target.data(), target.size());
    if (size <= 0) break;
    path = (target[0] == '/' ? "" : folder_of(path) + "/") + std::string(target.data(), size);
  }
  return path;
}

}  // namespace

FileError::FileError(std::string_view doing, const std::string& path, int number)
    : Error(path.empty()
                ? "cannot save anything: HOME is not set"
                : "cannot " + std::string(doing) + " " + path + ": " + std::strerror(number)),
      cause(number) {}

Folders Folders::from_environment() {
  return {base_folder("XDG_CONFIG_HOME", "/.config"), base_folder("XDG_DATA_HOME", "/.local/share"),
          base_folder("XDG_STATE_HOME", "/.local/state"), base_folder("XDG_CACHE_HOME", "/.cache")};
}

std::string path_in(const std::string& folder, std::string_view name) {
  return folder.empty() ? "" : folder + "/" + std::string(name);
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_regular_file(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(fd_, other.fd_);
  return *this;
}

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

std::optional<std::string> read_file(const std::string& path, std::size_t limit) {
  // Opened without blocking, or a pipe with no writer would hang the game.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (file.get() < 0 && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) throw FileError("read", path, errno);
  fcntl(file.get(), F_SETFL, 0);

  std::string bytes;
  std::array<char, 16384> chunk{};
  auto size = static_cast<std::uintmax_t>(status.st_size);
  if (size <= limit) bytes.reserve(size);
  while (size <= limit) {
    const ssize_t count = read(file.get(), chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0) throw FileError("read", path, errno);
    size = bytes.append(chunk.data(), count).size();
  }
  throw Error("cannot read " + path + ": it is larger than the limit of " +
              std::to_string(limit >> 20) + " MiB");
}

std::optional<std::string> read_start(const std::string& path, std::size_t most) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  std::string bytes(most, '\0');
  const ssize_t count = read(file.get(), bytes.data(), most);
  return count < 0 ? std::nullopt : std::optional(bytes.substr(0, count));
}

bool is_protected(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
         (status.st_mode & S_IWUSR) == 0;
}

void check_size(const std::string& path, std::size_t size, std::size_t limit) {
  if (size <= limit) return;
  throw Error("cannot write " + path + ": it would pass the limit of " +
              std::to_string(limit >> 20) + " MiB");
}

void prepare_folder_for(const std::string& path) {
  constexpr std::time_t kAbandoned = 3600;  // seconds
  if (path.empty()) throw FileError("", path, ENOENT);
  make_folder(folder_of(path));
  for (const DatedFile& state : list_files(folder_of(path), kDraftSuffix)) {
    if (std::time(nullptr) - state.changed.tv_sec > kAbandoned) unlink(state.path.c_str());
  }
}

void write_all(const Descriptor& file, const std::string& path, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0) throw FileError("write", path, errno);
    bytes.remove_prefix(count);
  }
}

Replacement::Replacement(const std::string& path) : path_(path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) throw FileError("write", path, errno);
  if (!exists || S_ISREG(old.st_mode)) {
    path_ = link_target(path);
    draft_ = joined({path_, ".", std::to_string(getpid()), kDraftSuffix}, "");
  }
  sigemptyset(&held_);
  if (!draft_.empty()) held_ = hold_interrupts();
  const std::string& opened = draft_.empty() ? path_ : draft_;
  file_ = Descriptor(open(opened.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (const int cause = errno; file_.get() < 0) {
    sigprocmask(SIG_UNBLOCK, &held_, nullptr);
    throw FileError("write", path, cause);
  }
  if (exists && !draft_.empty()) fchmod(file_.get(), old.st_mode & 0777);
}

Replacement::~Replacement() {
  if (!draft_.empty()) unlink(draft_.c_str());
  sigprocmask(SIG_UNBLOCK, &held_, nullptr);
}

void Replacement::write(std::string_view bytes) {
  sigset_t pending;
  sigpending(&pending);
  for (const int number : kInterrupts) {
    if (sigismember(&held_, number) == 1 && sigismember(&pending, number) == 1)
      throw FileError("write", path_, EINTR);
  }
  write_all(file_, path_, bytes);
}

Descriptor Replacement::commit(Sync sync) {
  if (draft_.empty()) return std::move(file_);
  if ((sync == Sync::Yes && fsync(file_.get()) != 0) ||
      rename(draft_.c_str(), path_.c_str()) != 0) {
    throw FileError("write", path_, errno);
  }
  draft_.clear();
  if (sync == Sync::Yes)
    fsync(Descriptor(open(folder_of(path_).c_str(), O_RDONLY | O_CLOEXEC)).get());
  return std::move(file_);
}

void replace_file(const std::string& path, std::string_view bytes, std::size_t limit) {
  check_size(path, bytes.size(), limit);
  prepare_folder_for(path);
  Replacement replacement(path);
  replacement.write(bytes);
  replacement.commit();
}

// The folder itself is locked, since replacing a file would part it from its lock.
void append_line(const std::string& path, std::string_view line) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_APPEND | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0) throw FileError("write", path, errno);
  char last = '\n';
  const bool cut =
      lseek(file.get(), -1, SEEK_END) >= 0 && read(file.get(), &last, 1) == 1 && last != '\n';
  write_all(file, path, (cut ? " cut\n" : "") + std::string(line));
}

Descriptor lock_folder_of(const std::string& path) {
  prepare_folder_for(path);
  Descriptor folder(open(folder_of(path).c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw FolderLocked("write", path, EBUSY);
  }
  return folder;
}

bool DatedFile::in_future() const {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return std::tie(changed.tv_sec, changed.tv_nsec) > std::tie(now.tv_sec, now.tv_nsec);
}

void copy_date(const std::string& from, const std::string& to) {
  struct stat status {};
  if (stat(from.c_str(), &status) == 0) set_date(to, date_in(status));
}

// A little early, since a file system's clock may be coarser than ours.
void date_just_now(const std::vector<DatedFile>& files) {
  timespec when{};
  when.tv_sec = std::time(nullptr) - 2;
  for (const DatedFile& file : files) {
    when.tv_nsec = std::min<long>(when.tv_nsec + 1000, 999'999'999);
    set_date(file.path, when);
  }
}

bool DatedFile::operator<(const DatedFile& other) const {
  const auto order = [](const DatedFile& file) {
    return std::tuple(file.changed.tv_sec, file.changed.tv_nsec, file_name(file.path));
  };
  return order(*this) < order(other);
}

std::vector<DatedFile> list_files(const std::string& folder, std::string_view suffix) {
  std::vector<DatedFile> files;
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return files;
  while (const dirent* entry = readdir(listing)) {
    const std::string path = path_in(folder, entry->d_name);
    struct stat status {};
    if (path.ends_with(suffix) && stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      files.push_back({date_in(status), path});
    }
  }
  closedir(listing);
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace blocks
