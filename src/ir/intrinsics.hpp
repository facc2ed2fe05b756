// The calls that have a meaning of their own in the kernel IR.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <cstdint>
#include <vector>

namespace gridsan {

enum class Intrinsic : std::uint8_t {
  none,

  // What builtins call. device/intrinsics.h gives their operands.
  query,
  barrier,
  fence,
  atomic,
  collective,
  group_copy,
  group_wait,
  image_read,
  image_write,
  image_query,
  space,
  printf,
  lane_mask,
  shared_address,
  shared_pointer,
  allocate,
  free,
  assertion_failed,
  unsupported,
  exit,
  element,

  // Markers that one pass leaves for a later one. `site` is a constant.
  object,            ///< (index): the address of one of the kernel's objects.
  unwritten,         ///< (site): the value of a variable that has not been set.
  unwritten_memory,  ///< (site): memory full of that, to copy from.
  forget,            ///< (address, size): these bytes of a private object become unwritten.
  read,              ///< (value, site): the value, as an expression reads it from a variable.
  pin,               ///< (address): keeps a local in memory.
  narrow,            ///< (value, and later a site): the value goes into a variable that it may not fit.
  bad_call,          ///< (): a call through a pointer that leads to no function of its type.
  bad_element,       ///< (element, writes, an index and an extent for each dimension): a dropped access.
  watch,             ///< (old, new): a loop that waits has made progress if they differ.
  poll,              ///< (site): a lap of a loop ends.
  lap,               ///< (): a cut that the program did not ask for.
  halt,              ///< (site): ends the launch.
  leave,             ///< (site, which need not be constant): the thread ends.
  stop,              ///< (region): the thread stops here, and goes on in that region.
  is_wide,           ///< (): true in the copy that becomes wide code.
  quick_access,      ///< (number, view, offset, and for a store its value): the fast path alone.
  require,           ///< (condition): wide code gives up unless this holds.
};

Intrinsic intrinsic_of(const llvm::Value* value);

llvm::CallInst* call_intrinsic(llvm::IRBuilderBase& builder, Intrinsic intrinsic, llvm::Type* result,
                               llvm::ArrayRef<llvm::Value*> operands = {});

/// A snapshot, so the caller may change the function.
std::vector<llvm::CallInst*> calls_of(llvm::Function& function, Intrinsic intrinsic);

/// An operand that the kernel IR requires to be constant.
template <class T = std::uint32_t>
T constant_operand(const llvm::CallBase& call, unsigned index) {
  return static_cast<T>(llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue());
}

/// An operand that is usually constant, or else `otherwise`.
template <class T>
T operand_or(const llvm::CallBase& call, unsigned index, T otherwise) {
  return llvm::isa<llvm::ConstantInt>(call.getArgOperand(index)) ? constant_operand<T>(call, index)
                                                                 : otherwise;
}

/// Whether the operands that must be constant are.
bool is_well_formed(const llvm::CallBase& call);

bool is_pure(const llvm::Function& function);
/// A call of a pure builtin, or of one of LLVM's arithmetic intrinsics.
bool is_arithmetic_call(const llvm::Value* value);

}  // namespace gridsan
