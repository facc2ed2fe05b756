# Z3 is linked here, and so into the executable alone: the programs that are checked never load it.
find_library(Z3_LIBRARY z3 REQUIRED)
gridsan_layer(analysis USES core LINKS gridsan_llvm ${Z3_LIBRARY})
