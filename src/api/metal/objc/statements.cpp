// What properties, @synchronized, for-in and @try compile to.
#include <objc/message.h>
#include <unwind.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <typeinfo>
#include <utility>

#include "api/metal/call.hpp"
#include "api/metal/objc/runtime.hpp"
#include "support/exit_status.hpp"

extern "C" {
id objc_retain(id object);
void objc_release(id object);
id objc_autoreleaseReturnValue(id object);
_Unwind_Reason_Code __gcc_personality_v0(int, _Unwind_Action, std::uint64_t, _Unwind_Exception*,
                                         _Unwind_Context*);
_Unwind_Reason_Code __gxx_personality_v0(int, _Unwind_Action, std::uint64_t, _Unwind_Exception*,
                                         _Unwind_Context*);
}

// The type that a @catch names. No exception has it.
namespace gnustep::libobjc {

// NOLINTNEXTLINE(misc-use-internal-linkage): programs link to its virtual table.
struct __objc_class_type_info : std::type_info {
  explicit __objc_class_type_info(const char* name) : type_info(name) {}
  ~__objc_class_type_info() override;
};

__objc_class_type_info::~__objc_class_type_info() = default;

extern "C" const __objc_class_type_info __objc_id_type_info("@id");

}  // namespace gnustep::libobjc

namespace gridsan::objc {
namespace {

struct PropertyLock : std::recursive_mutex {};
using Monitors = std::map<id, std::recursive_mutex>;

id& variable_at(id object, std::ptrdiff_t offset) {
  return *reinterpret_cast<id*>(reinterpret_cast<std::byte*>(object) + offset);
}

/// Takes over a reference to `value`.
void set_property(id object, std::ptrdiff_t offset, id value) {
  std::unique_lock<std::recursive_mutex> lock(global<PropertyLock>());
  id former = std::exchange(variable_at(object, offset), value);
  lock.unlock();
  objc_release(former);
}

std::recursive_mutex& monitor_of(id object) { return (*lock_global<Monitors>())[object]; }

}  // namespace

extern "C" {

id objc_getProperty(id object, SEL, std::ptrdiff_t offset, bool) {
  const std::scoped_lock lock(global<PropertyLock>());
  return objc_autoreleaseReturnValue(objc_retain(variable_at(object, offset)));
}

void objc_setProperty_atomic(id object, SEL, id value, std::ptrdiff_t offset) {
  set_property(object, offset, objc_retain(value));
}

void objc_setProperty_atomic_copy(id object, SEL, id value, std::ptrdiff_t offset) {
  static SEL copy = sel_registerName("copy");
  set_property(object, offset, send(value, copy));
}

void objc_getPropertyStruct(void* to, const void* from, std::size_t size, bool, bool) {
  const std::scoped_lock lock(global<PropertyLock>());
  std::memcpy(to, from, size);
}

void objc_getCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*)) {
  const std::scoped_lock lock(global<PropertyLock>());
  copy(to, from);
}

[[gnu::alias("objc_setProperty_atomic")]] void objc_setProperty_nonatomic(id, SEL, id, std::ptrdiff_t);
[[gnu::alias("objc_setProperty_atomic_copy")]] void objc_setProperty_nonatomic_copy(id, SEL, id,
                                                                                    std::ptrdiff_t);
[[gnu::alias("objc_getPropertyStruct")]] void objc_setPropertyStruct(void*, const void*, std::size_t, bool,
                                                                     bool);
[[gnu::alias("objc_getCppObjectAtomic")]] void objc_setCppObjectAtomic(void*, const void*,
                                                                       void (*)(void*, const void*));

int objc_sync_enter(id object) {
  if (object != nullptr) monitor_of(object).lock();
  return 0;
}

int objc_sync_exit(id object) {
  if (object != nullptr) monitor_of(object).unlock();
  return 0;
}

void objc_enumerationMutation(id) {
  metal::guarded_call("for … in",
                      [] { metal::report({.message = "the collection has changed inside the loop"}); });
}

[[noreturn]] void objc_exception_throw(id exception) {
  metal::guarded_call("@throw", [&] {
    const void* text = send(send(exception, sel_registerName("description")), sel_registerName("UTF8String"));
    metal::report_unsupported(fmt::format("Objective-C's exceptions, and the program throws one ({})",
                                          text != nullptr ? static_cast<const char*>(text) : "nil"),
                              "the program ends here, whether or not it has a @catch");
  });
  std::fflush(nullptr);
  std::_Exit(exit_not_all_checked);
}

// Nothing gets to a @catch, but a program that has one must link.
[[gnu::alias("objc_exception_throw")]] void objc_begin_catch(id);
[[gnu::alias("objc_exception_throw")]] void objc_end_catch(id);
[[gnu::alias("objc_exception_throw")]] void objc_exception_rethrow(id);

_Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions, std::uint64_t kind,
                                                  _Unwind_Exception* exception, _Unwind_Context* context) {
  return __gcc_personality_v0(version, actions, kind, exception, context);
}

_Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action actions, std::uint64_t kind,
                                                    _Unwind_Exception* exception, _Unwind_Context* context) {
  return __gxx_personality_v0(version, actions, kind, exception, context);
}

}  // extern "C"

}  // namespace gridsan::objc
