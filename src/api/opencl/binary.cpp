// A header line, the packed Binary, and a checksum of both.
#include "api/opencl/binary.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "support/archive.hpp"

namespace gridsan::opencl {
namespace {

/// Goes up when a field is added to anything that a Binary holds.
constexpr int format_version = 4;

std::string header(std::string_view device) {
  return fmt::format("gridsan " GRIDSAN_VERSION " OpenCL binary {} for {}\n", format_version, device);
}

/// FNV-1a.
std::string checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

}  // namespace

std::string encode_binary(const Binary& binary, std::string_view device) {
  const std::string bytes = header(device) + pack(binary);
  return bytes + checksum(bytes);
}

std::optional<Binary> decode_binary(std::string_view bytes, std::string_view device) {
  const std::string start = header(device);
  const std::size_t checksum_size = checksum("").size();
  if (!bytes.starts_with(start) || bytes.size() < start.size() + checksum_size) return std::nullopt;
  const std::string_view checked = bytes.substr(0, bytes.size() - checksum_size);
  return bytes.ends_with(checksum(checked)) ? unpack<Binary>(checked.substr(start.size())) : std::nullopt;
}

}  // namespace gridsan::opencl
