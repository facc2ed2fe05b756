// A header line, a byte for each of the binary's own fields, its module, and a checksum of all that.
#include "api/opencl/binary.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <utility>

#include "ir/module_archive.hpp"

namespace gridsan::opencl {
namespace {

std::string header(std::string_view device) {
  return fmt::format("gridsan " GRIDSAN_VERSION " OpenCL binary {} for {}\n", module_format, device);
}

/// FNV-1a.
std::string checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

}  // namespace

std::string encode_binary(Binary binary, std::string_view device) {
  const std::string fields{static_cast<char>(binary.type), static_cast<char>(binary.uniform_groups),
                           static_cast<char>(binary.argument_info)};
  const std::string bytes = header(device) + fields + pack_module(std::move(binary.unit));
  return bytes + checksum(bytes);
}

std::optional<Binary> decode_binary(std::string_view bytes, std::string_view device) {
  constexpr std::size_t field_count = 3;
  const std::string start = header(device);
  const std::size_t checksum_size = checksum("").size();
  if (!bytes.starts_with(start) || bytes.size() < start.size() + field_count + checksum_size)
    return std::nullopt;
  const std::string_view checked = bytes.substr(0, bytes.size() - checksum_size);
  if (!bytes.ends_with(checksum(checked))) return std::nullopt;

  const std::string_view fields = checked.substr(start.size());
  std::optional<KernelModule> unit = unpack_module(fields.substr(field_count));
  if (!unit) return std::nullopt;
  return Binary{.type = static_cast<cl_program_binary_type>(fields[0]),
                .uniform_groups = fields[1] != 0,
                .argument_info = fields[2] != 0,
                .unit = std::move(*unit)};
}

}  // namespace gridsan::opencl
