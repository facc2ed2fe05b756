#pragma once

#include <llvm/ADT/IntrusiveRefCntPtr.h>

namespace llvm::vfs {
class FileSystem;
}

namespace gridsan {

/// The real files, each as decode_text() gives it, so that Clang can include a header in any encoding.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> source_file_system();

}  // namespace gridsan
