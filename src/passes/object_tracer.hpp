// Follows pointers back to the objects that they came from.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Instructions.h>

#include <cstdint>
#include <optional>

#include "abi/compiled_kernel.hpp"

namespace gridsan {

/// A pointer that an instruction reads or writes through.
struct PointerUse {
  llvm::Value* pointer;
  bool reads = false;
  bool writes = false;
  /// Divides the offset and the size of each access.
  std::uint32_t granule = max_granule;
};

llvm::SmallVector<PointerUse, 2> pointer_uses(llvm::Instruction& instruction);

/// The offset of a load that certainly lies inside the argument block.
std::optional<std::uint64_t> argument_offset(const llvm::Instruction& instruction, const KernelInfo& info);

/// What is left of a pointer without its offsets and casts.
llvm::Value* base_of(llvm::Value* pointer);

struct Provenance {
  llvm::SmallVector<std::uint32_t, 2> objects;
  bool may_be_null = false;
  /// It may come from memory or from an integer, so its object is found from its address as the kernel runs.
  bool may_be_unknown = false;
  /// The memory that its inline checks are for; constant memory counts as global. Objects elsewhere go to the
  /// engine.
  Space space = Space::global;
  /// Its object travels with it, and need not be looked up.
  bool is_traced = false;

  [[nodiscard]] bool is_single() const { return is_traced && objects.size() == 1 && !may_be_null; }
};

class ObjectTracer {
 public:
  explicit ObjectTracer(const KernelInfo& info) : info_(info) {}

  /// Needs the `object` markers of `name_objects`.
  Provenance trace(llvm::Value* pointer);

 private:
  const KernelInfo& info_;
  llvm::DenseMap<llvm::Value*, Provenance> known_;
};

/// Shared, private, or else global.
constexpr Space checked_as(Space space) { return space == Space::constant ? Space::global : space; }

}  // namespace gridsan
