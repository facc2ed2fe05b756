// Building, compiling and linking programs. Each is done before its call returns, with a callback or not.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <utility>

#include "api/opencl/call.hpp"
#include "api/opencl/platform.hpp"
#include "api/opencl/program.hpp"
#include "frontend/opencl/compile.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);
using Headers = std::map<std::string, std::string>;

/// One call's work on a program. It leaves its outcome there when it goes, however the call ends.
class Builder {
 public:
  Builder(ProgramObject& program, const char* options)
      : program_(program),
        build_{
            .status = CL_BUILD_ERROR, .options = options == nullptr ? "" : options, .caller = host_caller()},
        words_(split_options(build_.options)) {
    const auto current = program.build.lock();
    require(current->status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION,
            "an earlier build of `program` has not finished");
    if (program.attachment.use_count() > 1)
      refuse(CL_INVALID_OPERATION, {.message = "`program` still has kernels from an earlier build",
                                    .mentions = {{current->caller, "built here"}},
                                    .help = "release its kernels first, or create another program"});
    current->status = CL_BUILD_IN_PROGRESS;
    if (program.origin == ProgramObject::Origin::binary) build_.binary = current->binary;
  }
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder() { std::swap(*program_.build.lock(), build_); }

  [[nodiscard]] bool has_option(std::string_view option) const {
    return std::ranges::count(words_, option) > 0;
  }

  std::optional<Binary> compile_source(Headers headers, cl_int bad_options) {
    std::ranges::copy(split_options(settings_from_environment().build_options), std::back_inserter(words_));
    BuildResult result = compile(
        {.name = program_.name, .text = program_.source, .headers = std::move(headers), .options = words_},
        target_of(simulator().profile()));
    if (!take(result)) {
      require(result.status != BuildStatus::bad_options, bad_options, "`options`: {}", trim(result.log));
      return std::nullopt;
    }
    return Binary{.type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                  .uniform_groups = has_option("-cl-uniform-work-group-size"),
                  .argument_info = has_option("-cl-kernel-arg-info"),
                  .unit = std::move(result.module)};
  }

  std::optional<Binary> join_inputs(const std::vector<std::shared_ptr<const Binary>>& inputs) {
    Binary joined{.type = CL_PROGRAM_BINARY_TYPE_LIBRARY, .argument_info = true};
    std::vector<KernelModule> units;
    for (const auto& input : inputs) {
      units.push_back(input->unit);
      joined.uniform_groups = joined.uniform_groups || input->uniform_groups;
      joined.argument_info = joined.argument_info && input->argument_info;
    }
    BuildResult result = link(units, LinkOutput::library);
    if (!take(result)) return std::nullopt;
    joined.unit = std::move(result.module);
    return joined;
  }

  [[nodiscard]] Binary loaded_binary() const { return *build_.binary; }

  /// These end the build, and tell whether it succeeded.
  bool keep(std::optional<Binary> binary) {
    if (!binary) return false;
    build_.binary = std::make_shared<const Binary>(std::move(*binary));
    build_.status = CL_BUILD_SUCCESS;
    return true;
  }

  bool keep_as_executable(std::optional<Binary> binary) {
    if (!binary) return false;
    BuildResult result = link(std::span(&binary->unit, 1), LinkOutput::executable);
    if (!take(result)) return false;
    // For a program made from a binary, the version of OpenCL C has no say in this.
    if (program_.origin == ProgramObject::Origin::binary)
      for (KernelSignature& kernel : result.module.kernels)
        kernel.allows_non_uniform_groups =
            !binary->uniform_groups && !has_option("-cl-uniform-work-group-size");
    build_.executable = simulator().load(std::move(result.module));
    binary->type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    return keep(std::move(binary));
  }

 private:
  /// Many programs never print the log, so a failure's goes to standard error as well.
  bool take(const BuildResult& result) {
    build_.log += result.log;
    build_.global_variable_bytes = result.global_variable_bytes;
    if (result.status == BuildStatus::failed)
      write_all(STDERR_FILENO, fmt::format("gridsan: {} failed:\n{}", current_call(), build_.log));
    return result.status == BuildStatus::ok;
  }

  ProgramObject& program_;
  Build build_;
  std::vector<std::string> words_;
};

void require_build_arguments(cl_uint device_count, const cl_device_id* devices, BuildCallback notify,
                             const void* user_data) {
  require_devices(device_count, devices, "device_list");
  require_callback_for(user_data, notify != nullptr);
}

bool build_program(ProgramObject& program, const char* options) {
  Builder builder(program, options);
  return builder.keep_as_executable(program.origin == ProgramObject::Origin::source
                                        ? builder.compile_source({}, CL_INVALID_BUILD_OPTIONS)
                                        : builder.loaded_binary());
}

bool compile_program(ProgramObject& program, const char* options, Headers headers) {
  Builder builder(program, options);
  return builder.keep(builder.compile_source(std::move(headers), CL_INVALID_COMPILER_OPTIONS));
}

bool link_program(ProgramObject& program, const char* options,
                  const std::vector<std::shared_ptr<const Binary>>& inputs) {
  Builder builder(program, options);
  std::optional<Binary> joined = builder.join_inputs(inputs);
  return builder.has_option("-create-library") ? builder.keep(std::move(joined))
                                               : builder.keep_as_executable(std::move(joined));
}

/// Of headers with one name, the first counts.
Headers read_headers(cl_uint count, const cl_program* programs, const char** names) {
  require_paired(programs, count, "input_headers");
  require_paired(names, count, "header_include_names");
  Headers headers;
  for (cl_uint index = 0; index < count; ++index) {
    require(names[index] != nullptr, CL_INVALID_VALUE, "`header_include_names[{}]` is null", index);
    headers.emplace(names[index],
                    live<ProgramObject>(programs[index], fmt::format("input_headers[{}]", index))->source);
  }
  return headers;
}

std::vector<std::shared_ptr<const Binary>> read_link_inputs(cl_uint count, const cl_program* programs) {
  require(count > 0, CL_INVALID_VALUE, "`num_input_programs` is 0");
  require_pointer(programs, "input_programs");
  std::vector<std::shared_ptr<const Binary>> inputs;
  for (cl_uint index = 0; index < count; ++index) {
    const std::string argument = fmt::format("input_programs[{}]", index);
    const auto input = live<ProgramObject>(programs[index], argument);
    const Build build = input->build.copy();
    if (!build.binary || build.binary->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
      refuse(CL_INVALID_OPERATION,
             {.message = fmt::format("`{}` is neither a compiled object nor a library", argument),
              .mentions = {{input->created(), "created here"}},
              .help = "pass it through clCompileProgram first, and check what that returns"});
    inputs.push_back(build.binary);
  }
  return inputs;
}

void require_link_options(const char* options) {
  constexpr std::array<std::string_view, 9> known{
      "-create-library",       "-enable-link-options",          "-cl-denorms-are-zero",
      "-cl-no-signed-zeros",   "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
      "-cl-fast-relaxed-math", "-cl-no-subgroup-ifp",           "-cl-no-signed-zeroes"};
  const std::vector<std::string> words = split_options(options == nullptr ? "" : options);
  for (const std::string& word : words)
    require(std::ranges::count(known, word) > 0, CL_INVALID_LINKER_OPTIONS,
            "`options` has `{}`, which is no option of the linker", word);
  require(std::ranges::count(words, "-enable-link-options") == 0 ||
              std::ranges::count(words, "-create-library") > 0,
          CL_INVALID_LINKER_OPTIONS, "`options` has -enable-link-options without -create-library");
}

}  // namespace

extern "C" {

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id* device_list,
                      const char* options, BuildCallback pfn_notify, void* user_data) {
  return api_call(__func__, [&] {
    const auto object = live<ProgramObject>(program, "program");
    require_build_arguments(num_devices, device_list, pfn_notify, user_data);
    require(object->origin != ProgramObject::Origin::link, CL_INVALID_OPERATION,
            "`program` came from clLinkProgram, and has nothing to build");
    const bool built = build_program(*object, options);
    if (pfn_notify != nullptr) pfn_notify(program, user_data);
    if (!built) decline(CL_BUILD_PROGRAM_FAILURE);
  });
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id* device_list,
                        const char* options, cl_uint num_input_headers, const cl_program* input_headers,
                        const char** header_include_names, BuildCallback pfn_notify, void* user_data) {
  return api_call(__func__, [&] {
    const auto object = live<ProgramObject>(program, "program");
    require_build_arguments(num_devices, device_list, pfn_notify, user_data);
    require(object->origin == ProgramObject::Origin::source, CL_INVALID_OPERATION, "`program` has no source");
    const bool compiled = compile_program(
        *object, options, read_headers(num_input_headers, input_headers, header_include_names));
    if (pfn_notify != nullptr) pfn_notify(program, user_data);
    if (!compiled) decline(CL_COMPILE_PROGRAM_FAILURE);
  });
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id* device_list,
                         const char* options, cl_uint num_input_programs, const cl_program* input_programs,
                         BuildCallback pfn_notify, void* user_data, cl_int* errcode_ret) {
  cl_program linked = nullptr;  // Also after a failed link, for the sake of its log.
  give(errcode_ret, api_call(__func__, [&] {
         auto program = std::make_shared<ProgramObject>();
         program->context = live<Context>(context, "context");
         program->origin = ProgramObject::Origin::link;
         require_build_arguments(num_devices, device_list, pfn_notify, user_data);
         require_link_options(options);
         const bool succeeded =
             link_program(*program, options, read_link_inputs(num_input_programs, input_programs));
         linked = publish(program, host_caller());
         if (pfn_notify != nullptr) pfn_notify(linked, user_data);
         if (!succeeded) decline(CL_LINK_PROGRAM_FAILURE);
       }));
  return linked;
}

}  // extern "C"
}  // namespace gridsan::opencl
