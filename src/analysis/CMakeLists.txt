# Z3 is linked into the executable alone. That adds nothing to its start-up, as Debian's LLVM loads Z3 anyway.
find_library(Z3_LIBRARY z3 REQUIRED)
gridsan_layer(analysis USES core LINKS gridsan_llvm ${Z3_LIBRARY})
