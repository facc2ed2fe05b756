#include "frontend/opencl/build_cache.hpp"

#include <cstring>

#include "ir/module_archive.hpp"
#include "jit/object_cache.hpp"

namespace gridsan::opencl {

BuildResult remembered(std::string_view inputs, const std::function<BuildResult()>& build) {
  const ObjectCache cache({"OpenCL build", identity_of_this_build(), inputs});
  constexpr std::size_t size_bytes = sizeof BuildResult::global_variable_bytes;
  if (const std::optional<std::string> entry = cache.load(); entry && entry->size() > size_bytes) {
    if (std::optional<KernelModule> module = unpack_module(std::string_view(*entry).substr(size_bytes))) {
      BuildResult result{.status = BuildStatus::ok, .module = std::move(*module)};
      std::memcpy(&result.global_variable_bytes, entry->data(), size_bytes);
      return result;
    }
  }
  BuildResult result = build();
  if (result.status == BuildStatus::ok && result.log.empty())
    cache.store(std::string(reinterpret_cast<const char*>(&result.global_variable_bytes), size_bytes) +
                pack_module(result.module));
  return result;
}

}  // namespace gridsan::opencl
