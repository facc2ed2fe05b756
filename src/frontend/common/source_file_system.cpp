#include "frontend/common/source_file_system.hpp"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <utility>

#include "support/text_file.hpp"

namespace gridsan {
namespace {

namespace vfs = llvm::vfs;

class DecodedFile : public vfs::File {
 public:
  DecodedFile(const vfs::Status& on_disk, std::string text)
      : status_(vfs::Status::copyWithNewSize(on_disk, text.size())), text_(std::move(text)) {}

  llvm::ErrorOr<vfs::Status> status() override { return status_; }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name, std::int64_t, bool,
                                                               bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }

  std::error_code close() override { return {}; }

 private:
  vfs::Status status_;
  std::string text_;
};

/// Clang takes a header's size from the open file, so `status` of a path can stay that of the disk.
class SourceFileSystem : public vfs::ProxyFileSystem {
 public:
  SourceFileSystem() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine& path) override {
    auto file = getUnderlyingFS().openFileForRead(path);
    if (!file) return file;
    const auto status = (*file)->status();
    if (!status || status->isDirectory()) return file;
    // A pipe or a device may never end.
    if (!status->isRegularFile() && status->getName() != "/dev/null")
      return std::make_error_code(std::errc::not_supported);
    if (status->getSize() > most_source_bytes) return std::make_error_code(std::errc::file_too_large);
    const auto bytes = (*file)->getBuffer(path);
    if (!bytes) return bytes.getError();
    return std::make_unique<DecodedFile>(*status, decode_text((*bytes)->getBuffer()));
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForReadBinary(const llvm::Twine& path) override {
    return getUnderlyingFS().openFileForReadBinary(path);
  }
};

}  // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> source_file_system() {
  return llvm::makeIntrusiveRefCnt<SourceFileSystem>();
}

}  // namespace gridsan
