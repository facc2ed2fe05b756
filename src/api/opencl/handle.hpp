// Handles, and the objects behind them. Thread-safe.
//
// A handle is the address of a slot in a registry, and is looked up, never read through. The loader does
// read its first word, so a slot outlives its object, is never freed, and is reused only much later.
// The program's references are counted in the slot; gridsan's own are shared pointers.
#pragma once

#include <CL/cl.h>

#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "api/common/globals.hpp"
#include "findings/finding.hpp"

namespace gridsan::opencl {

struct HandleType {
  std::string_view name;
  cl_int invalid;  ///< The error code for a bad handle.
  Kind used_after_release = Kind::api_misuse;
  /// The handle stays good after its last release, for as long as other objects need this one.
  bool kept_by_dependants = false;
};

struct Context;
struct Slot;

class Object : public std::enable_shared_from_this<Object> {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object(Object&&) = delete;
  Object& operator=(const Object&) = delete;
  Object& operator=(Object&&) = delete;
  virtual ~Object();

  [[nodiscard]] const LazyLocation& created() const { return created_; }
  [[nodiscard]] cl_uint reference_count() const;

  void set_created(LazyLocation place) { created_ = std::move(place); }
  /// Gives the object its handle, with one reference that the program owns.
  void publish_as(const HandleType& type);

 protected:
  /// The handle, for a query or a callback. From then on it is good for as long as the object lives.
  [[nodiscard]] Slot* lend_slot() const;
  [[nodiscard]] Slot* slot() const { return slot_; }

 private:
  Slot* slot_ = nullptr;
  LazyLocation created_;
};

/// The base of each type of object, which also declares `static constexpr HandleType type`.
template <class ClHandle>
class HandleOf : public Object {
 public:
  using Handle = ClHandle;

  [[nodiscard]] Handle handle() const { return static_cast<Handle>(static_cast<void*>(slot())); }
  [[nodiscard]] Handle lend() const { return static_cast<Handle>(static_cast<void*>(lend_slot())); }
};

/// Callbacks that run, newest first, when their object goes.
class DestructorCallbacks {
 public:
  DestructorCallbacks() = default;
  DestructorCallbacks(const DestructorCallbacks&) = delete;
  DestructorCallbacks(DestructorCallbacks&&) = delete;
  DestructorCallbacks& operator=(const DestructorCallbacks&) = delete;
  DestructorCallbacks& operator=(DestructorCallbacks&&) = delete;
  ~DestructorCallbacks();

  void add(std::function<void()> callback);

 private:
  Guarded<std::vector<std::function<void()>>> callbacks_;
};

// These refuse the call, with `code`, if the handle is null, unknown, released or of another type.
// `argument` names the handle in the finding.
std::shared_ptr<Object> find_object(void* handle, const HandleType& type, std::string_view argument,
                                    cl_int code);
void retain_object(void* handle, const HandleType& type, std::string_view argument);
void release_object(void* handle, const HandleType& type, std::string_view argument);

/// For what may be anything at all.
std::shared_ptr<Object> object_or_null(const void* handle, const HandleType& type);

/// The objects of a type that the program still has references to.
std::vector<std::shared_ptr<Object>> unreleased_objects(const HandleType& type);

template <class T>
T::Handle publish(const std::shared_ptr<T>& object, LazyLocation created) {
  object->set_created(std::move(created));
  object->publish_as(T::type);
  return object->handle();
}

/// Notes that the current call is about a context, whose error callback hears if the call fails.
void concern(const std::shared_ptr<Context>& context);

template <class T>
std::shared_ptr<T> live(typename T::Handle handle, std::string_view argument, cl_int code = T::type.invalid) {
  auto object = std::static_pointer_cast<T>(find_object(handle, T::type, argument, code));
  if constexpr (std::is_same_v<T, Context>) {
    concern(object);
  } else if constexpr (requires { object->context; }) {
    concern(object->context);
  }
  return object;
}

template <class T>
void retain(typename T::Handle handle, std::string_view argument) {
  retain_object(handle, T::type, argument);
}

template <class T>
void release(typename T::Handle handle, std::string_view argument) {
  release_object(handle, T::type, argument);
}

}  // namespace gridsan::opencl
