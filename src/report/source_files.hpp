#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gridsan {

/// Lines of the files on disk, each file read once.
class SourceFiles {
 public:
  /// Counted from 1. Empty if there is no such file or line.
  std::optional<std::string> line(const std::string& path, std::uint32_t number);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace gridsan
