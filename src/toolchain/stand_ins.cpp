#include "toolchain/stand_ins.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text_file.hpp"
#include "toolchain/source_kinds.hpp"

namespace gridsan {

Words stand_in_flags(const std::string& source, const Words& compile_flags, const ScratchFolder& scratch,
                     const EditText& edit) {
  // A pipe can be read only once, and that is for Clang to do.
  if (std::error_code error; std::filesystem::is_fifo(source, error) && !edit) return {};
  Words flags;
  for (const std::string& file : own_files_of(source, compile_flags)) {
    const std::string bytes = read_file(file, most_source_bytes);
    std::string text = decode_text(bytes);
    if (edit) edit(file, text);
    if (text == bytes) continue;
    if (file.find(';') != std::string::npos)
      throw InputError(fmt::format("`{}` has a `;` in its path, which Clang cannot be given here", file));
    const std::string stand_in = scratch.file(fmt::format("stand-in-{}", flags.size()));
    write_file(stand_in, text);
    append(flags, {"-Xclang", "-remap-file", "-Xclang", (file + ";").append(stand_in)});
  }
  return flags;
}

}  // namespace gridsan
