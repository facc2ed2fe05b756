// Each `transfer` serves for writing and for reading. They unpack their structures, so that a new field stops
// the build until it is carried too.
#include "ir/module_archive.hpp"

#include <cstdint>
#include <type_traits>
#include <utility>

namespace gridsan {
namespace {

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
};

}  // namespace

std::string pack_module(KernelModule module) {
  Archive<Writer> archive;
  archive(module);
  return std::move(archive.stream.bytes);
}

std::optional<KernelModule> unpack_module(std::string_view bytes) {
  Archive<Reader> archive{{bytes}};
  KernelModule module;
  archive(module);
  if (archive.stream.overrun || !archive.stream.bytes.empty()) return std::nullopt;
  return module;
}

}  // namespace gridsan
