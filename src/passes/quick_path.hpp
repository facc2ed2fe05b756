// The fast path of an access: for one that is in bounds, aligned, defined and plainly ordered. Where it jumps
// to its slow block, it has changed nothing.
#pragma once

#include "passes/emitter.hpp"
#include "passes/targets.hpp"

namespace gridsan {

/// What a fast path is made from.
struct Access {
  AccessTarget target;
  SiteId site = 0;
  std::uint32_t bytes = 0;
  std::uint64_t alignment = 1;
  bool is_volatile = false;
  bool checks_races = false;
};

/// Those who make it: one thread, or several that each access the bytes after the last one's.
struct Threads {
  llvm::Value* first;
  std::uint32_t count = 1;
  /// If set, all are checked, but only these lanes leave a trace.
  llvm::Value* active = nullptr;
};

class QuickPath {
 public:
  QuickPath(Emitter& emit, const Access& access, const Threads& threads, llvm::BasicBlock* slow)
      : emit_(emit), access_(access), target_(access_.target), threads_(threads), slow_(slow) {}

  /// Values are those of all the threads, end to end.
  llvm::Value* load(llvm::Type* type);
  /// `before` is called once the store is certain, with its address.
  void store(llvm::Value* value, llvm::function_ref<void(llvm::Value*)> before = {});
  /// A relaxed read-modify-write, in a kernel where no atomic is too narrow. Gives the old value.
  llvm::Value* update(llvm::Type* type, llvm::function_ref<llvm::Value*(llvm::Value*)> combine);

 private:
  void require_inside(std::size_t limit);
  void require_defined();
  void mark_defined();
  llvm::Value* address(std::size_t array) { return address_in(emit_, target_, array); }
  llvm::Value* defined_marks();

  Emitter& emit_;
  Access access_;
  const AccessTarget& target_;
  Threads threads_;
  llvm::BasicBlock* slow_;
};

}  // namespace gridsan
