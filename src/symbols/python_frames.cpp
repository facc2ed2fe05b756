#include "symbols/python_frames.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

namespace gridsan {
namespace {

/// What is used of CPython 3.10 and later. It is looked up in the process, so gridsan needs no Python.
class Python {
  // First, so that the lookups below can clear it.
  bool complete_ = true;

  template <typename Function>
  Function* find(const char* name, const char* former_name = nullptr) {
    void* found = dlsym(RTLD_DEFAULT, name);
    if (found == nullptr && former_name != nullptr) found = dlsym(RTLD_DEFAULT, former_name);
    complete_ = complete_ && found != nullptr;
    return reinterpret_cast<Function*>(found);
  }

 public:
  [[nodiscard]] bool is_running() const { return complete_ && is_initialized() != 0; }

  // The stable ABI.
  int (*is_initialized)() = find<int()>("Py_IsInitialized");
  void* (*this_thread)() = find<void*()>("PyGILState_GetThisThreadState");
  void* (*interpreter_of)(void*) = find<void*(void*)>("PyThreadState_GetInterpreter");
  int (*take_lock)() = find<int()>("PyGILState_Ensure");
  void (*release_lock)(int) = find<void(int)>("PyGILState_Release");
  int (*disable_collector)() = find<int()>("PyGC_Disable");
  int (*enable_collector)() = find<int()>("PyGC_Enable");
  void (*fetch_error)(void**, void**, void**) = find<void(void**, void**, void**)>("PyErr_Fetch");
  void (*restore_error)(void*, void*, void*) = find<void(void*, void*, void*)>("PyErr_Restore");
  void* (*top_frame)(void*) = find<void*(void*)>("PyThreadState_GetFrame");
  void* (*code_of)(void*) = find<void*(void*)>("PyFrame_GetCode");
  int (*line_of)(void*) = find<int(void*)>("PyFrame_GetLineNumber");
  void* (*attribute)(void*, const char*) = find<void*(void*, const char*)>("PyObject_GetAttrString");
  const char* (*utf8)(void*,
                      std::ptrdiff_t*) = find<const char*(void*, std::ptrdiff_t*)>("PyUnicode_AsUTF8AndSize");
  void (*drop)(void*) = find<void(void*)>("Py_DecRef");

  // Public, but outside the stable ABI, which cannot tell who holds the lock.
  void* (*frame_below)(void*) = find<void*(void*)>("PyFrame_GetBack");
  void* (*running_thread)() = find<void*()>("PyThreadState_GetUnchecked", "_PyThreadState_UncheckedGet");
  void* (*first_thread)(void*) = find<void*(void*)>("PyInterpreterState_ThreadHead");
  void* (*next_thread)(void*) = find<void*(void*)>("PyThreadState_Next");
};

using Reference = std::unique_ptr<void, void (*)(void*)>;

/// Holds the interpreter's lock, and keeps the inspection from having any effect on the program. Above
/// all no collection may start, since finalizers would call back into the API that is being entered.
class Inspection {
 public:
  explicit Inspection(const Python& python)
      : python_(python), lock_(python.take_lock()), was_collecting_(python.disable_collector() != 0) {
    python.fetch_error(&error_type_, &error_, &traceback_);
  }
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;
  ~Inspection() {
    python_.restore_error(error_type_, error_, traceback_);
    if (was_collecting_) python_.enable_collector();
    python_.release_lock(lock_);
  }

 private:
  const Python& python_;
  int lock_;
  bool was_collecting_;
  void* error_type_ = nullptr;
  void* error_ = nullptr;
  void* traceback_ = nullptr;
};

/// Another thread might hold the lock while it waits for something that our caller holds.
bool can_lock_at_once(const Python& python, void* thread) {
  if (python.running_thread() == thread) return true;
  return python.first_thread(python.interpreter_of(thread)) == thread &&
         python.next_thread(thread) == nullptr;
}

bool is_users_script(std::string_view file) {
  if (file.starts_with('<')) return file == "<string>" || file == "<stdin>";  // The rest is generated code.
  constexpr std::array<std::string_view, 4> libraries{"/site-packages/", "/dist-packages/", "/lib/python3",
                                                      "/lib64/python3"};
  return std::ranges::none_of(
      libraries, [file](std::string_view part) { return file.find(part) != std::string_view::npos; });
}

std::optional<Location> script_line(const Python& python, void* frame) {
  const Reference code(python.code_of(frame), python.drop);
  const Reference name(python.attribute(code.get(), "co_filename"), python.drop);
  const char* file = name ? python.utf8(name.get(), nullptr) : nullptr;
  if (file == nullptr || !is_users_script(file)) return std::nullopt;
  return Location{.file = file, .line = static_cast<std::uint32_t>(std::max(python.line_of(frame), 0))};
}

}  // namespace

std::optional<Location> python_caller() {
  static const Python python;
  if (!python.is_running()) return std::nullopt;
  void* thread = python.this_thread();
  if (thread == nullptr || !can_lock_at_once(python, thread)) return std::nullopt;

  const Inspection inspection(python);
  for (Reference frame(python.top_frame(thread), python.drop); frame;
       frame.reset(python.frame_below(frame.get())))
    if (std::optional<Location> line = script_line(python, frame.get())) return line;
  return std::nullopt;
}

}  // namespace gridsan
