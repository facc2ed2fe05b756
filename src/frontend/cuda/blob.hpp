// What a blob holds.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gridsan::cuda {

struct BlobContents {
  bool is_relocatable = false;
  std::string_view bitcode;  ///< A part of the blob.
  std::map<std::string, std::string> sources;
};

std::string write_blob(const BlobContents& contents);

/// Throws std::runtime_error.
BlobContents read_blob(std::string_view blob);

}  // namespace gridsan::cuda
