// The form in which the builtins are embedded. There are some 20,000 overloads, and merely reading their
// names from one module would take longer than compiling a small kernel. So each family, the overloads of
// one name, is a module of its own, which may call into other families.
//
// The archive is a 64-bit count, that many entries in order of name, and the modules' bitcode.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string_view>

namespace gridsan {

struct ArchiveEntry {
  std::array<char, 56> family;  ///< Padded with at least one null character.
  std::uint32_t offset;         ///< From the start of the archive.
  std::uint32_t size;
};

/// The name of a function in the source: `sin` for `_Z3sinDv4_f`. The result is a part of `symbol`.
inline std::string_view family_of(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  std::size_t length = 0;
  const auto [name, error] = std::from_chars(&symbol.front() + 2, &symbol.back() + 1, length);
  return error == std::errc() ? symbol.substr(name - symbol.data(), length) : symbol;
}

}  // namespace gridsan
