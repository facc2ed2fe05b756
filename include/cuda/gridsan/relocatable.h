// Clang registers a file's device code only if it has a kernel or a variable. With -rdc, a file of nothing
// but device functions is needed too, so each file gets a kernel.
#pragma once

#ifdef __CUDACC_RDC__
static __attribute__((global, used)) void __gridsan_registers_this_file() {}
#endif
