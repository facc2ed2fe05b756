#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

std::string failure(std::string_view action, const std::string& path) {
  return fmt::format("cannot {} `{}`: {}", action, path, system_error_text());
}

/// Renaming over a symbolic link would replace the link, not the file that it names.
std::string without_links(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  return realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : path;
}

/// Standard output or error, if it leads to that file, as `/dev/stdout` does; or else -1.
int standard_stream_on(const struct stat& file) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat status{};
    if (fstat(stream, &status) == 0 && status.st_dev == file.st_dev && status.st_ino == file.st_ino)
      return stream;
  }
  return -1;
}

}  // namespace

FileDescriptor::~FileDescriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string shortened_path(const std::string& path) {
  if (!path.starts_with('/')) return path;
  const std::string folder = without_links(".") + "/";
  return path.starts_with(folder) ? path.substr(folder.size()) : path;
}

std::string system_error_text() { return std::generic_category().message(errno); }

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw InputError(failure("read", path));
  std::string contents;
  std::array<char, 16384> block{};
  for (;;) {
    const ssize_t got = read(file.get(), block.data(), block.size());
    if (got == 0) return contents;
    if (got < 0 && errno != EINTR) throw InputError(failure("read", path));
    if (got > 0) contents.append(block.data(), static_cast<std::size_t>(got));
    if (contents.size() > most_bytes)
      throw InputError(fmt::format("`{}` is over the limit of {}", path, byte_size(most_bytes)));
  }
}

void write_file(const std::string& path, std::string_view contents) {
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  const int own_stream = exists ? standard_stream_on(status) : -1;
  if (own_stream >= 0 || (exists && !S_ISREG(status.st_mode))) {
    const FileDescriptor stream(own_stream >= 0 ? dup(own_stream) : open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream || !write_all(stream.get(), contents)) throw InputError(failure("write", path));
    return;
  }
  const std::string target = without_links(path);
  const std::string draft = fmt::format("{}.{}.tmp", target, getpid());
  const mode_t mode = exists ? status.st_mode & 0777U : 0666;
  const FileDescriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode));
  // Some file systems tell of a full disk only when a file is closed.
  const bool is_written = file && write_all(file.get(), contents) && close(dup(file.get())) == 0;
  if (is_written && std::rename(draft.c_str(), target.c_str()) == 0) return;
  const std::string message = failure("write", path);
  unlink(draft.c_str());
  throw InputError(message);
}

}  // namespace gridsan
