#include "cache/disk_cache.hpp"

#include <dlfcn.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace gridsan {
namespace {

constexpr std::uint64_t most_bytes = std::uint64_t{512} << 20;
constexpr std::size_t digest_length = 32;

std::string digest(std::initializer_list<std::string_view> parts) {
  llvm::BLAKE3 hash;
  hash.update(LLVM_VERSION_STRING);
  for (const std::string_view part : parts) {
    hash.update(std::to_string(part.size()) + ":");
    hash.update(llvm::StringRef(part));
  }
  return llvm::toHex(hash.final<digest_length / 2>(), true);
}

std::string cache_folder() {
  if (const char* const chosen = std::getenv("GRIDSAN_CACHE_DIR")) return chosen;
  llvm::SmallString<128> folder;
  return llvm::sys::path::cache_directory(folder) ? (folder + "/gridsan").str() : "";
}

}  // namespace

std::string identity_of_this_build() {
  Dl_info place{};
  dladdr(reinterpret_cast<const void*>(&cache_folder), &place);
  llvm::sys::fs::file_status file;
  if (llvm::sys::fs::status(place.dli_fname, file))
    std::ignore = llvm::sys::fs::status("/proc/self/exe", file);
  return std::to_string(file.getSize()) + " " +
         std::to_string(file.getLastModificationTime().time_since_epoch().count());
}

// LLVM's pruning takes only files with this prefix.
DiskCache::DiskCache(std::initializer_list<std::string_view> inputs)
    : folder_(cache_folder()), path_(folder_ + "/llvmcache-" + digest(inputs)) {}

std::optional<std::string> DiskCache::load() const {
  if (folder_.empty()) return std::nullopt;
  const auto file = llvm::MemoryBuffer::getFile(path_, false, false, /*IsVolatile=*/true);
  if (!file) return std::nullopt;
  const llvm::StringRef entry = (*file)->getBuffer();
  const llvm::StringRef object = entry.substr(digest_length);
  return entry.starts_with(digest({object})) ? std::optional(object.str()) : std::nullopt;
}

std::string DiskCache::reserve_file() const {
  if (folder_.empty() || llvm::sys::fs::create_directories(folder_, true, llvm::sys::fs::owner_all))
    return {};
  return path_;
}

void DiskCache::store(std::string_view object) const {
  if (reserve_file().empty()) return;
  // Not `writeToOutput`, which would put LLVM's signal handlers in the place of the program's.
  int descriptor = -1;
  llvm::SmallString<128> temporary;
  if (llvm::sys::fs::createUniqueFile(path_ + "-%%%%%%%%", descriptor, temporary)) return;
  llvm::raw_fd_ostream stream(descriptor, true);
  stream << digest({object}) << object;
  stream.close();
  if (stream.has_error() || llvm::sys::fs::rename(temporary, path_)) std::remove(temporary.c_str());
  stream.clear_error();

  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = most_bytes;
  llvm::pruneCache(folder_, policy);
}

}  // namespace gridsan
