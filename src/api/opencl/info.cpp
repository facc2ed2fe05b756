#include "api/opencl/info.hpp"

#include <fmt/format.h>

#include "api/opencl/call.hpp"
#include "api/opencl/platform.hpp"

namespace gridsan::opencl {

Info::Info(std::span<const std::byte> bytes) : bytes_(bytes.begin(), bytes.end()) {}

Info Info::text(const std::string& value) {
  return Info(std::as_bytes(std::span(value.c_str(), value.size() + 1)));
}

void Info::reply(std::size_t capacity, void* value, std::size_t* size) const {
  if (value != nullptr) {
    if (capacity < bytes_.size())
      refuse(CL_INVALID_VALUE,
             {.message = fmt::format("`param_value_size` is {}, but the answer takes {} bytes", capacity,
                                     bytes_.size()),
              .help = "use the type that the query returns, or ask for the size first with a null "
                      "`param_value`"});
    std::ranges::copy(bytes_, static_cast<std::byte*>(value));
  }
  give(size, bytes_.size());
}

void unknown_name() { decline(CL_INVALID_VALUE); }

Info since(unsigned platform_version, Info info) {
  if (support().platform_version < platform_version) unknown_name();
  return info;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  return fmt::to_string(fmt::join(words, separator));
}

}  // namespace gridsan::opencl
