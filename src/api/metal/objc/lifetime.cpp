// Reference counts, weak references and autorelease pools, with the calls that ARC compiles to.
#include <Block.h>
#include <objc/message.h>

#include <atomic>
#include <cstdlib>
#include <deque>
#include <map>
#include <new>
#include <set>
#include <utility>

#include "api/metal/call.hpp"
#include "api/metal/objc/abi.hpp"
#include "api/metal/objc/runtime.hpp"

namespace gridsan::objc {
namespace {

/// Lies just before each counted object.
struct alignas(64) Header {
  std::atomic<std::size_t> references = 1;
  Class type = nullptr;
  LazyLocation last_release;
  std::atomic<bool> is_reported = false;
};

/// The count of an object that is being destroyed, which its `dealloc` may still retain and release.
constexpr std::size_t dying = std::size_t{1} << 62U;
constexpr std::size_t remembered_objects = 1U << 16U;

Header& header_of(void* object) { return static_cast<Header*>(object)[-1]; }

/// The variables that refer weakly to each object.
using WeakReferences = std::map<void*, std::set<id*>>;
using ReleasedObjects = std::deque<Header*>;

/// The objects in all of the thread's pools. It has no destructor, as static destructors still use it.
thread_local std::vector<id>* pooled = nullptr;
thread_local id just_returned = nullptr;

void call_own_method(Class type, void* object, SEL selector) {
  if (const IMP method = find_own_method(type, selector))
    reinterpret_cast<void (*)(void*, SEL)>(method)(object, selector);
}

void construct(Class type, void* object) {
  static SEL selector = sel_registerName(".cxx_construct");
  if (type->superclass != nullptr) construct(type->superclass, object);
  call_own_method(type, object, selector);
}

bool retain_unless_dying(id object) {
  std::atomic<std::size_t>& count = header_of(object).references;
  for (std::size_t seen = count; seen != 0 && seen < dying / 2;)
    if (count.compare_exchange_weak(seen, seen + 1)) return true;
  return false;
}

void clear_weak_references(void* object) {
  const auto weak = lock_global<WeakReferences>();
  if (const auto entry = weak->extract(object))
    for (id* variable : entry.mapped()) *variable = nullptr;
}

}  // namespace

id send(id object, SEL selector) { return reinterpret_cast<id (*)(id, SEL)>(objc_msgSend)(object, selector); }

void* allocate(Class type) {
  const std::size_t headers = 1 + (instance_size(type) + sizeof(Header) - 1) / sizeof(Header);
  void* const memory = ::operator new(headers * sizeof(Header), std::align_val_t{alignof(Header)});
  void* const object = new (memory) Header{.type = type} + 1;
  std::fill_n(static_cast<std::byte*>(object), instance_size(type), std::byte{});
  static_cast<id>(object)->isa = type;
  construct(type, object);
  return object;
}

void retain(void* object) {
  if (is_counted(object)) ++header_of(object).references;
}

void release(void* object) {
  static SEL dealloc = sel_registerName("dealloc");
  if (!is_counted(object) || --header_of(object).references != 0) return;
  header_of(object).references = dying;
  send(static_cast<id>(object), dealloc);
}

std::size_t references(void* object) {
  return is_counted(object) ? header_of(object).references.load() : SIZE_MAX;
}

void autorelease(void* object) {
  if (pooled == nullptr) pooled = new std::vector<id>;
  pooled->push_back(static_cast<id>(object));
}

void dispose(void* object) {
  static SEL selector = sel_registerName(".cxx_destruct");
  clear_weak_references(object);
  for (Class type = header_of(object).type; type != nullptr; type = type->superclass)
    call_own_method(type, object, selector);
  static_cast<id>(object)->isa = released_marker();

  const auto released = lock_global<ReleasedObjects>();
  released->push_back(&header_of(object));
  if (released->size() <= remembered_objects) return;
  released->front()->~Header();
  ::operator delete(released->front(), std::align_val_t{alignof(Header)});
  released->pop_front();
}

void note_last_release(void* object, LazyLocation caller) {
  header_of(object).last_release = std::move(caller);
}

Class released_marker() {
  static objc_class marker{.name = "(released)"};
  return &marker;
}

void report_released(void* object, SEL selector) {
  Header& header = header_of(object);
  if (header.is_reported.exchange(true)) return;
  metal::guarded_call(*metal::call_name() != '\0' ? metal::call_name() : selector->name, [&] {
    // A program that is written for ARC is built without it if it sends a message that gridsan lacks.
    metal::refuse_nil(
        {.kind = Kind::use_after_free,
         .message = fmt::format("the {} has been released", header.type->name),
         .mentions = {{header.last_release, "its last reference went here"}},
         .help = "release only what came from `new`, `alloc`, `copy` or `retain`, and only once; other "
                 "objects belong to the autorelease pool, and go when that is drained"});
  });
}

void forget_returned_object() { just_returned = nullptr; }

extern "C" {

id objc_retain(id object) {
  static SEL selector = sel_registerName("retain");
  if (object != nullptr) send(object, selector);
  return object;
}

void objc_release(id object) {
  static SEL selector = sel_registerName("release");
  if (object != nullptr) send(object, selector);
}

id objc_autorelease(id object) {
  if (object != nullptr) autorelease(object);
  return object;
}

id objc_retainAutorelease(id object) { return objc_autorelease(objc_retain(object)); }

id objc_autoreleaseReturnValue(id object) { return just_returned = objc_autorelease(object); }

id objc_retainAutoreleaseReturnValue(id object) { return objc_autoreleaseReturnValue(objc_retain(object)); }

/// Takes the object back out of the pool, so that it goes as early as it does on a Mac.
id objc_retainAutoreleasedReturnValue(id object) {
  if (object == nullptr || std::exchange(just_returned, nullptr) != object || pooled->back() != object)
    return objc_retain(object);
  pooled->pop_back();
  return object;
}

id objc_retainBlock(id block) { return static_cast<id>(_Block_copy(block)); }

void objc_storeStrong(id* variable, id object) {
  objc_release(std::exchange(*variable, objc_retain(object)));
}

id objc_storeWeak(id* variable, id object) {
  const auto weak = lock_global<WeakReferences>();
  if (const auto former = weak->find(*variable); former != weak->end()) former->second.erase(variable);
  if (object != nullptr && is_counted(object)) (*weak)[object].insert(variable);
  return *variable = object;
}

id objc_initWeak(id* variable, id object) {
  *variable = nullptr;
  return objc_storeWeak(variable, object);
}

void objc_destroyWeak(id* variable) { objc_storeWeak(variable, nullptr); }

id objc_loadWeakRetained(id* variable) {
  const auto weak = lock_global<WeakReferences>();
  id object = *variable;
  if (object == nullptr || !is_counted(object)) return objc_retain(object);
  return retain_unless_dying(object) ? object : nullptr;
}

id objc_loadWeak(id* variable) { return objc_autorelease(objc_loadWeakRetained(variable)); }

void objc_copyWeak(id* to, id* from) { objc_release(objc_initWeak(to, objc_loadWeakRetained(from))); }

void objc_moveWeak(id* to, id* from) {
  objc_copyWeak(to, from);
  objc_destroyWeak(from);
}

void* objc_autoreleasePoolPush() {
  forget_returned_object();
  return reinterpret_cast<void*>(1 + (pooled != nullptr ? pooled->size() : 0));
}

void objc_autoreleasePoolPop(void* pool) {
  forget_returned_object();
  while (pooled != nullptr && pooled->size() >= reinterpret_cast<std::size_t>(pool)) {
    id object = pooled->back();
    pooled->pop_back();
    objc_release(object);
  }
  if (pooled != nullptr && pooled->empty()) delete std::exchange(pooled, nullptr);
}

const void* CFRetain(const void* object) { return objc_retain(static_cast<id>(const_cast<void*>(object))); }

void CFRelease(const void* object) { objc_release(static_cast<id>(const_cast<void*>(object))); }

}  // extern "C"

}  // namespace gridsan::objc
