// Device code as it travels in a host program: bitcode, with the text of the user's files. This header is
// free of LLVM.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gridsan {

struct BlobContents {
  bool is_relocatable = false;
  std::string_view bitcode;  ///< A part of the blob.
  std::map<std::string, std::string> sources;
};

std::string write_blob(const BlobContents& contents);

/// Throws std::runtime_error.
BlobContents read_blob(std::string_view blob);

/// The whole blob that starts at `start`. Nothing if it is something else, such as nvcc's machine code.
std::optional<std::string_view> blob_at(const void* start);

/// Whether it was built with -rdc. All such blobs of a program are compiled together, and any other alone.
bool is_relocatable(std::string_view blob);

}  // namespace gridsan
