#pragma once

namespace llvm {
class Module;
}

namespace gridsan::ptx {

/// Replaces each inline PTX statement that it wholly understands by a call of a new builtin that does the
/// same.
/// Leaves: kernel IR, but for calls of `llvm.nvvm.*` intrinsics and of libdevice's `__nv_*` names, which the
///   CUDA front end must lower next. Any other statement stays as it is, for the engine to report.
/// Cannot: follow a register, a label or the carry flag from one statement into another.
void translate_inline_assembly(llvm::Module& module);

}  // namespace gridsan::ptx
