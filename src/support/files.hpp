#pragma once

#include <string>
#include <string_view>

namespace gridsan {

/// Throws InputError, also for a file of over `most_bytes`.
std::string read_file(const std::string& path, std::size_t most_bytes = std::string::npos);

/// Replaces the file in one step, so that a failure never leaves half of it. A device, a pipe or one of
/// the standard streams is simply written to. Throws InputError.
void write_file(const std::string& path, std::string_view contents);

/// False, with errno set, if not all of it could be written.
bool write_all(int descriptor, std::string_view bytes);

/// Relative to the current folder, if it lies in that. Debug information names files in full.
std::string shortened_path(const std::string& path);

/// What errno says now.
std::string system_error_text();

/// Owns an open file, or -1.
class FileDescriptor {
 public:
  explicit FileDescriptor(int descriptor) : descriptor_(descriptor) {}
  FileDescriptor(const FileDescriptor&) = delete;
  FileDescriptor& operator=(const FileDescriptor&) = delete;
  ~FileDescriptor();

  [[nodiscard]] int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_;
};

}  // namespace gridsan
