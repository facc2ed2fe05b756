#include "symbols/native_frames.hpp"

#include <dlfcn.h>
#include <link.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>

#include <cerrno>
#include <filesystem>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "support/words.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

constexpr const char* own_executable = "/proc/self/exe";

bool is_foreign_library(const fs::path& library) {
  return starts_with_any(library.filename().native(), {"libgridsan", "libOpenCL"}) ||
         starts_with_any(library.lexically_normal().native(),
                         {"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"});
}

/// The headers of an API, gridsan's or a toolkit's, can be anywhere.
bool is_api_header(const fs::path& file) {
  std::error_code ignored;
  for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
    for (const char* landmark : {"cuda_runtime_api.h", "sycl/sycl.hpp", "Metal/Metal.h"})
      if (fs::exists(folder / landmark, ignored)) return true;
  return false;
}

/// Programs bring their own copy of metal-cpp, as one header or as a folder for each framework.
bool is_metal_cpp_header(const fs::path& file) {
  const std::string tail = file.parent_path().filename() / file.filename();
  return file.filename() == "Metal.hpp" ||
         (file.extension() == ".hpp" && starts_with_any(tail, {"Metal/MTL", "Foundation/NS"}));
}

/// Projects often carry their own copy of Khronos's headers, in a folder `CL`.
bool is_system_header(const fs::path& file) {
  return starts_with_any(file.native(), {"/usr/include/", "/usr/local/include/", "/usr/lib/"}) ||
         file.native().find("/include/c++/") != std::string::npos || is_api_header(file) ||
         is_metal_cpp_header(file) || file.native().ends_with("/gridsan/pool.h") ||
         (file.parent_path().filename() == "CL" && starts_with_any(file.extension().native(), {".h"}));
}

std::string executable_path() {
  std::error_code error;
  const fs::path path = fs::read_symlink(own_executable, error);
  return error ? program_invocation_name : path.string();
}

llvm::symbolize::LLVMSymbolizer::Options without_symbol_tables() {
  llvm::symbolize::LLVMSymbolizer::Options options;
  options.PrintFunctions = llvm::DINameKind::LinkageName;
  options.Demangle = false;
  options.UseSymbolTable = false;
  return options;
}

class FrameLocator {
 public:
  Location locate(std::span<void* const> return_addresses) {
    const std::scoped_lock lock(mutex_);
    for (const void* address : return_addresses) {
      const auto [entry, is_new] = known_.try_emplace(address);
      if (is_new) entry->second = user_call_before(address);
      if (const std::optional<Location>& call = entry->second) return *call;
    }
    return {.file = executable_};
  }

 private:
  std::optional<Location> user_call_before(const void* return_address) {
    // The return address itself may belong to the next line.
    const char* call = static_cast<const char*>(return_address) - 1;
    Dl_info symbol{};
    void* found = nullptr;
    if (dladdr1(call, &symbol, &found, RTLD_DL_LINKMAP) == 0) return std::nullopt;
    const auto& library = *static_cast<const link_map*>(found);
    const std::string name = library.l_name;
    if (is_foreign_library(name)) return std::nullopt;

    auto calls = symbolizer_.symbolizeInlinedCode(name.empty() ? executable_ : name,
                                                  {reinterpret_cast<std::uintptr_t>(call) - library.l_addr,
                                                   llvm::object::SectionedAddress::UndefSection});
    if (!calls) {
      llvm::consumeError(calls.takeError());
      return std::nullopt;
    }
    for (std::uint32_t index = 0; index < calls->getNumberOfFrames(); ++index) {
      const llvm::DILineInfo& frame = calls->getFrame(index);
      const fs::path file = fs::path(frame.FileName).lexically_normal();
      // Code that the compiler has made up has no line, but a CUDA kernel's stub has the kernel's.
      const bool is_made_up =
          frame.Line == 0 || frame.FunctionName.find("__device_stub__") != std::string::npos;
      if (!is_made_up && !is_system_header(file))
        return Location{.file = file.string(), .line = frame.Line, .column = frame.Column};
    }
    return std::nullopt;
  }

  std::mutex mutex_;
  std::string executable_ = executable_path();
  llvm::symbolize::LLVMSymbolizer symbolizer_{without_symbol_tables()};
  std::unordered_map<const void*, std::optional<Location>> known_;
};

}  // namespace

Location locate_user_frame(std::span<void* const> return_addresses) {
  // Never destroyed: programs make API calls from their own static destructors.
  static auto* const locator = new FrameLocator;
  return locator->locate(return_addresses);
}

}  // namespace gridsan
