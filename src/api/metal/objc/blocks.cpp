// Blocks, as Clang's Block Implementation Specification lays them out. Debian's library for them cannot
// retain the objects that they capture.
#include <Block.h>

#include <atomic>
#include <cstdlib>
#include <cstring>

#include "api/metal/objc/runtime.hpp"

extern "C" {
const void* CFRetain(const void* object);
void CFRelease(const void* object);
}

namespace gridsan::objc {
namespace {

constexpr unsigned count_mask = (1U << 24U) - 1;
constexpr unsigned is_on_heap = 1U << 24U;
constexpr unsigned has_helpers = 1U << 25U;
constexpr unsigned is_global = 1U << 28U;

struct Block {
  struct Descriptor {
    std::size_t reserved;
    std::size_t size;
    void (*copy)(void* to, const void* from);
    void (*dispose)(const void* block);
  };
  void* isa;
  unsigned flags;
  int reserved;
  void (*invoke)();
  const Descriptor* descriptor;
};

/// A `__block` variable. All uses go through `forwarding`, so that it can move to the heap.
struct Shared {
  void* isa;
  Shared* forwarding;
  unsigned flags;
  unsigned size;
  void (*copy)(void* to, void* from);
  void (*dispose)(void* variable);
};

/// What a block has captured.
enum Field : std::uint8_t { object_field = 3, block_field = 7, shared_field = 8 };

unsigned flags_of(unsigned& flags) { return std::atomic_ref(flags); }

template <class T>
T* move_to_heap(const T* from, std::size_t size, unsigned references) {
  auto* const copy = static_cast<T*>(std::memcpy(std::malloc(size), from, size));
  copy->flags = (from->flags & ~count_mask) | is_on_heap | references;
  return copy;
}

bool drops_last_reference(unsigned& flags) {
  return (flags_of(flags) & is_on_heap) != 0 && (--std::atomic_ref(flags) & count_mask) == 0;
}

Shared* share(Shared* variable) {
  if ((flags_of(variable->forwarding->flags) & is_on_heap) != 0) {
    ++std::atomic_ref(variable->forwarding->flags);
    return variable->forwarding;
  }
  Shared* const copy = move_to_heap(variable, variable->size, 2);  // The frame keeps one.
  copy->forwarding = variable->forwarding = copy;
  if ((copy->flags & has_helpers) != 0) copy->copy(copy, variable);
  return copy;
}

void unshare(Shared* variable) {
  if (!drops_last_reference(variable->flags)) return;
  if ((variable->flags & has_helpers) != 0) variable->dispose(variable);
  std::free(variable);
}

}  // namespace

extern "C" {

void* _NSConcreteStackBlock[1];
void* _NSConcreteGlobalBlock[1];

void* _Block_copy(const void* block) {
  auto* const original = static_cast<Block*>(const_cast<void*>(block));
  if (original == nullptr || (flags_of(original->flags) & is_global) != 0) return original;
  if ((flags_of(original->flags) & is_on_heap) != 0) {
    ++std::atomic_ref(original->flags);
    return original;
  }
  Block* const copy = move_to_heap(original, original->descriptor->size, 1);
  if ((copy->flags & has_helpers) != 0) copy->descriptor->copy(copy, original);
  return copy;
}

void _Block_release(const void* block) {
  auto* const copy = static_cast<Block*>(const_cast<void*>(block));
  if (copy == nullptr || !drops_last_reference(copy->flags)) return;
  if ((copy->flags & has_helpers) != 0) copy->descriptor->dispose(copy);
  std::free(copy);
}

/// A block on the stack stays there: only a copy moves it.
void gridsan_retain_block(void* block) {
  if ((flags_of(static_cast<Block*>(block)->flags) & is_on_heap) != 0) _Block_copy(block);
}

void _Block_object_assign(const void** field, void* value, int kind) {
  switch (kind) {
    case object_field: *field = CFRetain(value); break;
    case block_field: *field = _Block_copy(value); break;
    case shared_field: *field = share(static_cast<Shared*>(value)); break;
    default: *field = value;  // Without ARC, a `__block` variable does not own what it refers to.
  }
}

void _Block_object_dispose(void* value, int kind) {
  if (kind == object_field) CFRelease(value);
  if (kind == block_field) _Block_release(value);
  if (kind == shared_field) unshare(static_cast<Shared*>(value)->forwarding);
}

}  // extern "C"

}  // namespace gridsan::objc
