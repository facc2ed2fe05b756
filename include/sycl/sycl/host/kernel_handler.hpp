// Specialisation constants. They reach a kernel as a table in the device's memory, so nothing is compiled
// again for a new value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "../detail/device.hpp"

namespace sycl {

template <class T>
class specialization_id {
 public:
  using value_type = T;

  template <class... Arguments>
  explicit constexpr specialization_id(Arguments&&... arguments)
      : value_(std::forward<Arguments>(arguments)...) {}
  specialization_id(const specialization_id&) = delete;
  specialization_id& operator=(const specialization_id&) = delete;

  constexpr const T& default_value() const { return value_; }

 private:
  T value_;
};

namespace detail {

template <auto& Id>
using ConstantType = typename std::remove_reference_t<decltype(Id)>::value_type;

/// A hash of its name, since its address differs between the host and the device. Never 0.
template <auto& Id>
constexpr std::uint64_t constant_key() {
  std::uint64_t hash = 0;
  for (const char letter : __PRETTY_FUNCTION__) hash = (hash ^ letter) * 0x100000001b3;
  return hash | 1;
}

/// A table is a run of entries and then a 0. An entry is a key, a count of words, and those words.
inline const std::uint64_t* find_constant(const std::uint64_t* table, std::uint64_t key) {
  for (; table != nullptr && table[0] != 0; table += 2 + table[1])
    if (table[0] == key) return table + 2;
  return nullptr;
}

template <auto& Id>
ConstantType<Id> constant_in(const std::uint64_t* table) {
  constexpr std::uint64_t key = constant_key<Id>();
  ConstantType<Id> value = Id.default_value();
  if (const void* const given = find_constant(table, key)) __builtin_memcpy(&value, given, sizeof value);
  return value;
}

class Constants {
 public:
  template <auto& Id>
  void set(const ConstantType<Id>& value) {
    set_bytes(constant_key<Id>(), &value, sizeof value);
  }

  void set_bytes(std::uint64_t key, const void* value, std::size_t bytes);
  const std::vector<std::uint64_t>& table() const { return table_; }

 private:
  std::vector<std::uint64_t> table_{0};
};

}  // namespace detail

class kernel_handler {
 public:
  template <auto& Id>
  detail::ConstantType<Id> get_specialization_constant() const {
    return detail::constant_in<Id>(specialization_constants_.address);
  }

 private:
  detail::SpecializationPointer specialization_constants_;
};

}  // namespace sycl
