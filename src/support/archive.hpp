// Plain data as bytes, for this build of gridsan to read back: numbers, text, containers, and structs of
// those. It cannot tell damage, or a layout that has changed, so each user guards against both.
#pragma once

#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace gridsan {
namespace archive {

template <class T>
concept Raw = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T>
concept Collection = requires(T all, T::value_type one) { all.insert(all.end(), one); };
template <class T>
concept Run = Collection<T> && std::ranges::contiguous_range<T> && Raw<typename T::value_type>;
template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

/// Visits the members of a struct, a pair or an array.
void for_each_field(auto& whole, const auto& visit) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
  auto& [... fields] = whole;
#pragma clang diagnostic pop
  (visit(fields), ...);
}

template <class T>
struct Writable {
  using Type = T;
};
template <class Key, class Value>
struct Writable<std::pair<const Key, Value>> {
  using Type = std::pair<Key, Value>;
};

template <class T>
void write(std::string& bytes, const T& value) {
  if constexpr (Raw<T>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (Run<T>) {
    write(bytes, std::uint64_t{value.size()});
    bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value.front());
  } else if constexpr (Collection<T>) {
    write(bytes, std::uint64_t{value.size()});
    for (const auto& each : value) write(bytes, each);
  } else if constexpr (Optional<T>) {
    write(bytes, value.has_value());
    if (value) write(bytes, *value);
  } else {
    for_each_field(value, [&](const auto& field) { write(bytes, field); });
  }
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool has_read_all() const { return !overrun_ && bytes_.empty(); }

  template <class T>
  T read() {
    T value{};
    if constexpr (Raw<T>) {
      copy(&value, sizeof value);
    } else if constexpr (Run<T>) {
      value.resize(read_count());
      copy(value.data(), value.size() * sizeof value.front());
    } else if constexpr (Collection<T>) {
      for (std::uint64_t left = read_count(); left > 0; --left)
        value.insert(value.end(), read<typename Writable<typename T::value_type>::Type>());
    } else if constexpr (Optional<T>) {
      if (read<std::uint8_t>() != 0) value = read<typename T::value_type>();
    } else {
      for_each_field(value, [&]<class Field>(Field& field) { field = read<Field>(); });
    }
    return value;
  }

 private:
  void copy(void* to, std::size_t size) {
    overrun_ = overrun_ || size > bytes_.size();
    if (!overrun_) bytes_.remove_prefix(bytes_.copy(static_cast<char*>(to), size));
  }

  std::uint64_t read_count() {
    const auto count = read<std::uint64_t>();
    overrun_ = overrun_ || count > bytes_.size();
    return overrun_ ? 0 : count;
  }

  std::string_view bytes_;
  bool overrun_ = false;
};

}  // namespace archive

std::string pack(const auto&... values) {
  std::string bytes;
  (archive::write(bytes, values), ...);
  return bytes;
}

/// Nothing if the bytes are too few or too many.
template <class T>
std::optional<T> unpack(std::string_view bytes) {
  archive::Reader reader(bytes);
  T value = reader.read<T>();
  return reader.has_read_all() ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace gridsan
