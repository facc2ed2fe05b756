#include "frontend/ptx/types.hpp"

#include <map>

namespace gridsan::ptx {

std::optional<Type> type_named(std::string_view name) {
  using enum Type::Kind;
  static const std::map<std::string_view, Type> types{
      {"b8", {bits, 8}},
      {"b16", {bits, 16}},
      {"b32", b32},
      {"b64", b64},
      {"b128", {bits, 128}},
      {"u8", {unsigned_integer, 8}},
      {"u16", {unsigned_integer, 16}},
      {"u16x2", {unsigned_integer, 16, 2}},
      {"u32", {unsigned_integer, 32}},
      {"u64", {unsigned_integer, 64}},
      {"s8", {signed_integer, 8}},
      {"s16", {signed_integer, 16}},
      {"s16x2", {signed_integer, 16, 2}},
      {"s32", {signed_integer, 32}},
      {"s64", {signed_integer, 64}},
      {"f16", f16},
      {"f16x2", {ieee_float, 16, 2}},
      {"bf16", {brain_float, 16}},
      {"bf16x2", {brain_float, 16, 2}},
      {"f32", f32},
      {"f64", f64},
      {"pred", pred},
  };
  const auto found = types.find(name);
  return found != types.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace gridsan::ptx
