// Properties, and the lists of them that constructors take.
#pragma once

#include <memory>
#include <mutex>
#include <type_traits>

#include "../detail/commands.hpp"
#include "exception.hpp"

namespace sycl {
namespace detail {

struct Property {};

class MutexProperty : public Property {
 public:
  MutexProperty(std::mutex& mutex) : mutex_(&mutex) {}
  std::mutex* get_mutex_ptr() const { return mutex_; }

 private:
  std::mutex* mutex_;
};

/// A template only so that `context` need not be complete here.
template <class Context = context>
class ContextProperty : public Property {
 public:
  ContextProperty(const Context& bound) : context_(std::make_shared<Context>(bound)) {}
  Context get_context() const { return *context_; }

 private:
  std::shared_ptr<const Context> context_;
};

}  // namespace detail

namespace property {

struct no_init : detail::Property {};

namespace queue {
struct in_order : detail::Property {};
struct enable_profiling : detail::Property {};
}  // namespace queue

namespace buffer {
struct use_host_ptr : detail::Property {};
using use_mutex = detail::MutexProperty;
using context_bound = detail::ContextProperty<>;
}  // namespace buffer

namespace image = buffer;

namespace reduction {
struct initialize_to_identity : detail::Property {};
}  // namespace reduction

}  // namespace property

inline constexpr property::no_init no_init{};
/// As the provisional standard spelled it.
inline constexpr property::no_init noinit{};

template <class T>
struct is_property : std::is_base_of<detail::Property, T> {};
template <class T>
inline constexpr bool is_property_v = is_property<T>::value;

template <class T, class Object>
struct is_property_of : is_property<T> {};
template <class T, class Object>
inline constexpr bool is_property_of_v = is_property_of<T, Object>::value;

class property_list {
 public:
  template <class... Properties, std::enable_if_t<(is_property_v<Properties> && ...), int> = 0>
  property_list(Properties... properties) {
    (add(&detail::key_of<Properties>, new Properties(properties),
         [](const void* value) { delete static_cast<const Properties*>(value); }),
     ...);
  }

  template <class T>
  bool has_property() const noexcept {
    return find(&detail::key_of<T>) != nullptr;
  }

  template <class T>
  T get_property() const {
    if (!has_property<T>()) throw exception(errc::invalid, "the object has no such property");
    return *static_cast<const T*>(find(&detail::key_of<T>));
  }

 private:
  struct Entry;

  void add(const void* key, const void* value, void (*destroy)(const void*));
  const void* find(const void* key) const noexcept;

  std::shared_ptr<const Entry> first_;
};

namespace detail {

/// The base of a class that is made with properties.
class WithProperties {
 public:
  explicit WithProperties(const property_list& properties) : properties_(properties) {}

  template <class T>
  bool has_property() const noexcept {
    return properties_.has_property<T>();
  }

  template <class T>
  T get_property() const {
    return properties_.get_property<T>();
  }

 protected:
  const property_list& properties() const { return properties_; }

 private:
  property_list properties_;
};

}  // namespace detail
}  // namespace sycl
