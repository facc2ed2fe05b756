#include "frontend/builtins/embedded.hpp"

// Defines `std::string_view name()`, the bytes of the file. A null character follows them.
#define EMBED(name, path)                                                       \
  asm(".pushsection .rodata\n"                                                  \
      ".balign 8\n" #name "_begin: .incbin \"" path "\"\n" #name                \
      "_end: .byte 0\n"                                                         \
      ".popsection");                                                           \
  extern "C" [[gnu::visibility("hidden")]] const char name##_begin, name##_end; \
  std::string_view name() { return {&name##_begin, &name##_end}; }

namespace gridsan::embedded {

EMBED(builtin_archive, BUILTIN_ARCHIVE)
EMBED(base_header, CLANG_HEADERS "/opencl-c-base.h")
EMBED(full_header, CLANG_HEADERS "/opencl-c.h")

}  // namespace gridsan::embedded
