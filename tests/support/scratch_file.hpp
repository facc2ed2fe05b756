#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <string>
#include <string_view>

#include "support/files.hpp"

namespace gridsan {

/// A file that lasts as long as the test.
class ScratchFile {
 public:
  ScratchFile(const std::string& name, std::string_view contents)
      : path_(testing::TempDir() + std::to_string(getpid()) + "-" + name) {
    write_file(path_, contents);
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { unlink(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace gridsan
