// The answers to the clGet…Info calls, and the property lists that the clCreate… calls take.
#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "api/opencl/error.hpp"

namespace gridsan::opencl {

class Info {
 public:
  Info() = default;

  /// The type is always spelt out, as it is part of the API.
  template <class T>
  static Info of(std::type_identity_t<T> value) {
    return Info(std::as_bytes(std::span(&value, 1)));
  }
  template <class T>
  static Info list(const std::vector<T>& values) {
    return Info(std::as_bytes(std::span(values)));
  }
  static Info flag(bool value) { return of<cl_bool>(value ? CL_TRUE : CL_FALSE); }
  static Info text(const std::string& value);

  /// Fills in a query's last three arguments.
  void reply(std::size_t capacity, void* value, std::size_t* size) const;

 private:
  explicit Info(std::span<const std::byte> bytes);

  std::vector<std::byte> bytes_;
};

/// Programs try names that a platform may lack, so these give CL_INVALID_VALUE with no finding.
[[noreturn]] void unknown_name();
Info since(unsigned platform_version, Info info);

std::string join(const std::vector<std::string>& words, std::string_view separator);

/// A copy of a list of names and values that ends with 0.
template <class Word>
class Properties {
 public:
  Properties() = default;

  /// Refuses the call with `code` if a name is repeated, or is not among `known`.
  Properties(const Word* list, std::initializer_list<Word> known, cl_int code) {
    if (list == nullptr) return;
    for (; *list != 0; list += 2) {
      require(std::ranges::count(known, *list) != 0, code, "`properties` has the unknown name {:#x}", *list);
      require(!find(*list), code, "`properties` has the name {:#x} twice", *list);
      words_.insert(words_.end(), list, list + 2);
    }
    words_.push_back(0);
  }

  [[nodiscard]] std::optional<Word> find(Word name) const {
    for (std::size_t at = 0; at + 1 < words_.size(); at += 2)
      if (words_[at] == name) return words_[at + 1];
    return std::nullopt;
  }

  [[nodiscard]] Info info() const { return Info::list(words_); }

 private:
  std::vector<Word> words_;
};

}  // namespace gridsan::opencl
