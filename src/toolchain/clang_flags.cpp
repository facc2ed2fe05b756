#include "toolchain/clang_flags.hpp"

#include <fmt/core.h>

#include <array>

#include "frontend/common/kernel_flags.hpp"
#include "frontend/cuda/compile.hpp"
#include "report/style.hpp"
#include "support/input_error.hpp"
#include "toolchain/installation.hpp"

namespace gridsan {
namespace {

bool is_c(Pass pass) { return pass == Pass::c || pass == Pass::objective_c; }

const char* language_of(Pass pass) {
  switch (pass) {
    case Pass::c: return "c";
    case Pass::cpp:
    case Pass::sycl: return "c++";
    case Pass::objective_c: return "objective-c";
    case Pass::objective_cpp: return "objective-c++";
    default: return "cuda";
  }
}

Words language_flags(Pass pass) {
  // The OpenCL headers remark on every program that names no version, or uses an older one.
  Words flags{
      "-pthread", "-Wno-#pragma-messages", "-Wno-deprecated-declarations", "-Wno-unknown-warning-option",
      "-x",       language_of(pass)};
  if (is_c(pass)) {
    // What the GCC of its day accepted with a warning.
    append(flags, {"-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
                   "-Wno-error=incompatible-pointer-types", "-Wno-error=int-conversion",
                   "-Wno-error=incompatible-function-pointer-types"});
  } else {
    // What GCC and nvcc accept.
    append(flags, {"-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal",
                   "-Wno-missing-template-arg-list-after-template-kw", "-Wno-invalid-constexpr",
                   "-Wno-vla-cxx-extension"});
  }
  return flags;
}

unsigned architecture_for(const BuildOptions& options, const HeaderSet& headers) {
  return headers.is_own ? options.architecture : cuda::toolkit_architecture;
}

Words cuda_flags(const BuildOptions& options, const HeaderSet& headers) {
  // Clang is to look for no toolkit itself, and to launch kernels as it does with a current one.
  Words flags{"-nocudainc", "-nocudalib", "--cuda-path=" + headers.folders.front(), "-Xclang",
              "-target-sdk-version=12.0"};
  flags.emplace_back(architecture_for(options, headers) >= 90 ? "--cuda-gpu-arch=sm_90"
                                                              : "--cuda-gpu-arch=sm_80");
  if (options.is_relocatable) flags.emplace_back("-D__CUDACC_RDC__");
  append(flags, headers.macros);
  return flags;
}

/// For IR that kernels are made from.
Words flags_for_kernels() {
  Words flags{kernel_optimisation};
  for (const char* flag : kernel_flags) append(flags, {"-Xclang", flag});
  return flags;
}

Words sycl_flags() {
  Words flags = flags_for_kernels();
  // A closure is read from its debug information, so that must describe each class in full.
  append(flags, {"-Xclang", "-debug-info-kind=limited", "-fno-stack-protector", "-fpch-instantiate-templates",
                 // A source may use these without including the headers.
                 "-DSYCL_LANGUAGE_VERSION=202012L",
                 "-DSYCL_EXTERNAL=__attribute__((annotate(\"gridsan.external\")))"});
  // Otherwise std::complex calls the host's runtime library, which a kernel cannot.
  flags.emplace_back("-fcomplex-arithmetic=improved");
  return flags;
}

Words device_flags(const BuildOptions& options, const HeaderSet& headers) {
  Words flags{"--cuda-device-only", "--cuda-feature=+ptx80", "--cuda-noopt-device-debug", "-Xclang",
              "-debug-info-kind=standalone"};
  append(flags, flags_for_kernels());
  // Builtins are always those of a current device.
  append(flags, {"-U__CUDA_ARCH__", fmt::format("-D__CUDA_ARCH__={}0", architecture_for(options, headers))});
  if (options.is_relocatable) flags.emplace_back("-fgpu-rdc");
  return flags;
}

/// Either set is found as the system's, so a Makefile's path to a toolkit must not put the other before it.
bool names_cuda_headers(const std::string& flag) {
  return std::ranges::any_of(Words{"-I", "-isystem"}, [&](const std::string& option) {
    return flag.starts_with(option) && holds_cuda_headers(flag.substr(option.size()));
  });
}

/// The one pass over a SYCL source makes its kernels too, so no flag may loosen or add to their code.
bool applies_to_sycl(const std::string& flag) {
  constexpr std::array older{"++98", "++03", "++0x", "++11", "++1y", "++14"};
  if (flag.starts_with("-std="))
    return flag.find("++") != std::string::npos &&
           std::ranges::none_of(older, [&](const char* version) { return flag.ends_with(version); });
  return !starts_with_any(
      flag, {"-Wl,", "-O", "-g", "-ffast-math", "-ffp-", "-ffinite-math", "-funsafe-math", "-fsanitize",
             "-fprofile", "-fcoverage", "-ftest-coverage", "-flto", "-D_FORTIFY_SOURCE"});
}

bool applies_to(const std::string& flag, Pass pass) {
  // The device decides the architecture.
  if (is_sycl_compiler_flag(flag) || flag.starts_with("-arch=")) return false;
  if (pass == Pass::sycl) return applies_to_sycl(flag);
  // Each language takes only its own, so that one command can hold both.
  if (flag.starts_with("-std=")) return (flag.find("++") != std::string::npos) != is_c(pass);
  if (pass != Pass::cuda_device) return !flag.starts_with("-Wl,");
  // No flag may change how device code is generated, lest it change a verdict.
  return starts_with_any(flag, {"-D", "-U", "-I", "-i", "-fsigned-char", "-funsigned-char", "-fshort-",
                                "-fms-extensions", "-ftemplate-", "-fconstexpr-", "-fno-rtti"});
}

}  // namespace

unsigned architecture_of(const DeviceProfile& device) {
  if (!device.cuda) throw InputError(fmt::format("the profile of {} has no CUDA", device.name));
  return device.cuda->capability;
}

Words clang_command(Pass pass, const BuildOptions& options, const HeaderSet* headers) {
  Words command{c_compiler, "-fno-crash-diagnostics"};
  append(command, language_flags(pass));
  if (standard_error_style().colour) command.emplace_back("-fcolor-diagnostics");
  for (const std::string& flag : options.flags)
    if (applies_to(flag, pass) && (headers == nullptr || !names_cuda_headers(flag))) command.push_back(flag);
  // A finding names the line of the call, which needs the caller's frame and lines.
  append(command, {"-g", "-fno-optimize-sibling-calls"});
  command.push_back("-idirafter" + installed("include/public"));
  if (headers == nullptr) return command;

  for (const std::string& folder : headers->folders) command.push_back("-isystem" + folder);
  if (pass == Pass::sycl) append(command, sycl_flags());
  if (pass == Pass::cuda_host || pass == Pass::cuda_device) append(command, cuda_flags(options, *headers));
  if (pass == Pass::cuda_host) command.emplace_back("--cuda-host-only");
  if (pass == Pass::cuda_device) append(command, device_flags(options, *headers));
  return command;
}

Words back_end_command(const BuildOptions& options) {
  Words command{c_compiler, "-x", "ir", "-w"};
  for (const std::string& flag : options.flags)
    if (starts_with_any(flag,
                        {"-O", "-m", "-fPI", "-fpi", "-fno-pi", "-ffunction-sections", "-fdata-sections"}))
      command.push_back(flag == "-Ofast" ? "-O3" : flag);
  return command;
}

bool is_sycl_compiler_flag(const std::string& flag) {
  return starts_with_any(flag, {"-fsycl", "-fno-sycl", "-fintelfpga", "-fp-model", "-ftarget-"});
}

}  // namespace gridsan
