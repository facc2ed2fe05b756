#pragma once

#include <string>
#include <string_view>

namespace gridsan {

/// A temporary folder, which goes with all that is in it.
class ScratchFolder {
 public:
  /// Throws InputError.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::string file(std::string_view name) const { return (path_ + "/").append(name); }

 private:
  std::string path_;
};

}  // namespace gridsan
