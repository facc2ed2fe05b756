#pragma once

namespace llvm {
class Module;
}

namespace gridsan::sycl {

/// Defines the builtins that the headers declare: `__gridsan_cl::name` is OpenCL C's `name`, and
/// `__sycl_name` is itself. With `has_no_libm`, the C library's math is defined too. Leaves: only local
/// definitions, so a function of the user's can have any name, `mix` included.
void define_builtins(llvm::Module& module, bool has_no_libm);

}  // namespace gridsan::sycl
