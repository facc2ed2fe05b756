#pragma once

#include <functional>
#include <string>

#include "support/words.hpp"
#include "toolchain/scratch_folder.hpp"

namespace gridsan {

using EditText = std::function<void(const std::string& file, std::string& text)>;

/// The flags by which Clang reads a source and its own headers decoded, and then edited, but under their own
/// names. A file that this leaves as it is needs none. They hold until the next call with `scratch`. Throws
/// InputError.
Words stand_in_flags(const std::string& source, const Words& compile_flags, const ScratchFolder& scratch,
                     const EditText& edit = {});

}  // namespace gridsan
