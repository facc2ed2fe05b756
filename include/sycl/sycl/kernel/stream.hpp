// Output from a kernel. The engine formats it: see stream_items.hpp.
#pragma once

#include <atomic>

#include "../host/property.hpp"
#include "half.hpp"
#include "hierarchical.hpp"
#include "lanes.hpp"
#include "nd_item.hpp"
#include "stream_items.hpp"

namespace sycl {

// clang-format off
#define __GRIDSAN_MANIPULATORS(F)                                                          \
  F(flush) F(dec) F(hex) F(oct) F(noshowbase) F(showbase) F(noshowpos) F(showpos) F(endl) \
  F(fixed) F(scientific) F(hexfloat) F(defaultfloat)
// clang-format on
#define __GRIDSAN_ENUMERATOR(name) name = static_cast<int>(gridsan::StreamItem::name),
#define __GRIDSAN_CONSTANT(name) inline constexpr stream_manipulator name = stream_manipulator::name;
enum class stream_manipulator { __GRIDSAN_MANIPULATORS(__GRIDSAN_ENUMERATOR) };
__GRIDSAN_MANIPULATORS(__GRIDSAN_CONSTANT)
#undef __GRIDSAN_CONSTANT
#undef __GRIDSAN_ENUMERATOR
#undef __GRIDSAN_MANIPULATORS

namespace detail {

struct StreamSetting {
  gridsan::StreamItem item;
  int value;
};

inline std::atomic<std::size_t> streams_made = 0;

}  // namespace detail

inline detail::StreamSetting setprecision(int digits) { return {gridsan::StreamItem::precision, digits}; }

inline detail::StreamSetting setw(int width) { return {gridsan::StreamItem::width, width}; }

/// It prints all that it is given. SYCL leaves open what becomes of output beyond the two sizes.
class stream {
  using Item = gridsan::StreamItem;

 public:
  stream(std::size_t total_bytes, std::size_t work_item_bytes, handler&, const property_list& = {})
      : total_bytes_(total_bytes), work_item_bytes_(work_item_bytes), number_(detail::streams_made++) {}

  std::size_t size() const noexcept { return total_bytes_; }
  std::size_t get_size() const { return total_bytes_; }
  std::size_t get_work_item_buffer_size() const { return work_item_bytes_; }
  std::size_t get_max_statement_size() const { return work_item_bytes_; }

  friend bool operator==(const stream& left, const stream& right) { return left.number_ == right.number_; }
  friend bool operator!=(const stream& left, const stream& right) { return !(left == right); }

  friend const stream& operator<<(const stream& out, stream_manipulator what) {
    return out.put(Item(what), 0);
  }
  friend const stream& operator<<(const stream& out, detail::StreamSetting setting) {
    return out.put(setting.item, setting.value);
  }
  friend const stream& operator<<(const stream& out, const char* text) { return out.put(Item::text, text); }
  friend const stream& operator<<(const stream& out, const void* address) {
    return out.put(Item::pointer, address);
  }

  template <
      class T,
      std::enable_if_t<detail::is_number<T> || (std::is_enum_v<T> && std::is_convertible_v<T, int>), int> = 0>
  friend const stream& operator<<(const stream& out, T value) {
    if constexpr (std::is_same_v<T, bool>)
      return out << (value ? "true" : "false");
    else if constexpr (detail::is_floating<T>)
      return out.put(Item::floating, static_cast<double>(value));
    else if constexpr (sizeof(T) == 1 && !std::is_enum_v<T>)
      return out.put(Item::character, +value);
    else
      return out.put(std::is_signed_v<decltype(+value)> ? Item::signed_integer : Item::unsigned_integer,
                     +value);
  }

 private:
  template <class T>
  const stream& put(Item item, T value) const {
    __gridsan_printf(gridsan::stream_format, number_, static_cast<int>(item), value);
    return *this;
  }

  std::size_t total_bytes_;
  std::size_t work_item_bytes_;
  std::size_t number_;
};

namespace detail {

/// A narrow integer is printed as a number here.
template <std::size_t Count, class List>
const stream& print_list(const stream& out, const List& list) {
  for_each_index<Count>([&](std::size_t index) { (index == 0 ? out : out << ", ") << +list[index]; });
  return out;
}

}  // namespace detail

template <class Vector, std::enable_if_t<detail::Lanes<Vector>::is_vector, int> = 0>
const stream& operator<<(const stream& out, const Vector& vector) {
  return detail::print_list<detail::Lanes<Vector>::count>(out, vector);
}

template <class T, addrspace Space, access::decorated Decorated>
const stream& operator<<(const stream& out, const multi_ptr<T, Space, Decorated>& pointer) {
  return out << static_cast<const void*>(pointer.get());
}

template <class Self, int Dimensions>
const stream& operator<<(const stream& out, const detail::Point<Self, Dimensions>& point) {
  return detail::print_list<Dimensions>(out << "{", point) << "}";
}

template <int Dimensions>
const stream& operator<<(const stream& out, const nd_range<Dimensions>& shape) {
  return out << "nd_range(global_range: " << shape.get_global_range()
             << ", local_range: " << shape.get_local_range() << ", offset: " << shape.get_offset() << ")";
}

template <int Dimensions, bool WithOffset>
const stream& operator<<(const stream& out, const item<Dimensions, WithOffset>& place) {
  return out << "item(range: " << place.get_range() << ", id: " << place.get_id() << ")";
}

template <int Dimensions>
const stream& operator<<(const stream& out, const nd_item<Dimensions>& place) {
  return out << "nd_item(global_id: " << place.get_global_id() << ", local_id: " << place.get_local_id()
             << ")";
}

template <int Dimensions>
const stream& operator<<(const stream& out, const group<Dimensions>& team) {
  return out << "group(id: " << team.get_group_id() << ", local_range: " << team.get_local_range()
             << ", group_range: " << team.get_group_range() << ")";
}

template <int Dimensions>
const stream& operator<<(const stream& out, const h_item<Dimensions>& place) {
  return out << "h_item(global: " << place.get_global() << ", logical_local: " << place.get_logical_local()
             << ", physical_local: " << place.get_physical_local() << ")";
}

}  // namespace sycl
