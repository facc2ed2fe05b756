// A header line, the fields in order in the host's byte order, and a checksum of both. Each `transfer`
// serves for writing and for reading. They unpack their structures, so that a new field stops the build
// until it is carried too; `format_version` must then go up.
#include "api/opencl/binary.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

namespace gridsan::opencl {
namespace {

constexpr int format_version = 3;

std::string header(std::string_view device) {
  return fmt::format("gridsan " GRIDSAN_VERSION " OpenCL binary {} for {}\n", format_version, device);
}

/// FNV-1a.
std::string checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

struct Writer {
  std::string bytes;

  void raw(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
  std::uint64_t length(std::uint64_t count) {
    raw(&count, sizeof count);
    return count;
  }
};

struct Reader {
  std::string_view bytes;
  bool overrun = false;

  void raw(void* data, std::size_t size) {
    overrun = overrun || size > bytes.size();
    if (!overrun) bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size));
  }
  std::uint64_t length(std::uint64_t count) {
    raw(&count, sizeof count);
    overrun = overrun || count > bytes.size();
    return overrun ? 0 : count;
  }
};

template <class Stream>
class Archive {
 public:
  Stream stream;

  void operator()(auto&... values) { (transfer(values), ...); }

 private:
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void transfer(T& value) {
    stream.raw(&value, sizeof value);
  }

  void transfer(std::string& text) {
    text.resize(stream.length(text.size()));
    stream.raw(text.data(), text.size());
  }

  template <class T>
  void transfer(std::vector<T>& values) {
    values.resize(stream.length(values.size()));
    for (T& value : values) transfer(value);
  }

  void transfer(std::pair<std::string, std::string>& pair) { (*this)(pair.first, pair.second); }

  void transfer(std::map<std::string, std::string>& map) {
    std::vector<std::pair<std::string, std::string>> entries(map.begin(), map.end());
    transfer(entries);
    map = {entries.begin(), entries.end()};
  }

  void transfer(Dim3& size) { (*this)(size[0], size[1], size[2]); }

  template <class T>
  void transfer(std::optional<T>& optional) {
    bool present = optional.has_value();
    T value = optional.value_or(T{});
    (*this)(present, value);
    if (present) optional = value;
  }

  void transfer(SourcePosition& position) {
    auto& [file, line, column] = position;
    (*this)(file, line, column);
  }

  void transfer(ValueLayout::Scalar& scalar) {
    auto& [offset, type] = scalar;
    (*this)(offset, type);
  }

  void transfer(ValueLayout& layout) {
    auto& [size, scalars] = layout;
    (*this)(size, scalars);
  }

  void transfer(Parameter& parameter) {
    auto& [name, type_name, spelling, kind, space, offset, size, element, shape, access, is_const,
           is_restrict, is_volatile, position, binding, is_reference] = parameter;
    (*this)(name, type_name, spelling, kind, space, offset, size, element, shape, access, is_const,
            is_restrict, is_volatile, position, binding, is_reference);
  }

  void transfer(IdParameter& id) {
    auto& [name, type_name, attribute, components, position] = id;
    (*this)(name, type_name, attribute, components, position);
  }

  void transfer(KernelSignature& kernel) {
    auto& [name, symbol, position, parameters, bytes, group_size, most_threads, non_uniform, attributes,
           subgroup_size, ids] = kernel;
    (*this)(name, symbol, position, parameters, bytes, group_size, most_threads, non_uniform, attributes,
            subgroup_size, ids);
  }

  void transfer(KernelModule& module) {
    auto& [bitcode, kernels, sources] = module;
    (*this)(bitcode, kernels, sources);
  }

  void transfer(Binary& binary) {
    auto& [type, uniform_groups, argument_info, unit] = binary;
    (*this)(type, uniform_groups, argument_info, unit);
  }
};

}  // namespace

std::string encode_binary(Binary binary, std::string_view device) {
  Archive<Writer> archive{{header(device)}};
  archive(binary);
  return archive.stream.bytes + checksum(archive.stream.bytes);
}

std::optional<Binary> decode_binary(std::string_view bytes, std::string_view device) {
  const std::string start = header(device);
  const std::size_t checksum_size = checksum("").size();
  if (!bytes.starts_with(start) || bytes.size() < start.size() + checksum_size) return std::nullopt;
  const std::string_view checked = bytes.substr(0, bytes.size() - checksum_size);
  if (!bytes.ends_with(checksum(checked))) return std::nullopt;

  Archive<Reader> archive{{checked.substr(start.size())}};
  Binary binary;
  archive(binary);
  if (archive.stream.overrun || !archive.stream.bytes.empty()) return std::nullopt;
  return binary;
}

}  // namespace gridsan::opencl
