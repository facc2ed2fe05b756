// Launches, and what a program can ask and set about a kernel.
#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "api/common/pitches.hpp"
#include "api/cuda/module.hpp"
#include "api/cuda/stream.hpp"
#include "frontend/cuda/compile.hpp"
#include "profiles/occupancy.hpp"

namespace gridsan::cuda {
namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared = 0;
  cudaStream_t stream = nullptr;
  bool is_cooperative = false;
};

/// A `<<<...>>>` pushes its configuration, and calls a stub that pops it and launches. The stub's line is the
/// kernel's, so the place of the launch is taken at the push. Launches nest when one is in another's
/// arguments.
struct PendingLaunches {
  std::vector<std::pair<Configuration, LazyLocation>> pushed;
  LazyLocation popped;
};

PendingLaunches& pending() {
  // Never destroyed: a thread's own objects go before the static ones, whose destructors may launch.
  thread_local auto* const launches = new PendingLaunches;
  return *launches;
}

LazyLocation take_caller() {
  LazyLocation caller = std::exchange(pending().popped, nullptr);
  return caller ? caller : host_caller();
}

cudaError_t code_of(LaunchFault fault) {
  switch (fault) {
    case LaunchFault::group_over_bound:
    case LaunchFault::shared_memory:
    case LaunchFault::private_memory: return cudaErrorInvalidValue;
    case LaunchFault::not_all_resident: return cudaErrorCooperativeLaunchTooLarge;
    default: return cudaErrorInvalidConfiguration;
  }
}

std::uint64_t static_shared_bytes(const Kernel& kernel) {
  return kernel.program->resources(kernel.index).shared_bytes;
}

std::uint64_t dynamic_shared_room(const Kernel& kernel, std::uint64_t total) {
  return total - std::min(total, static_shared_bytes(kernel));
}

std::uint64_t most_dynamic_shared(const Kernel& kernel) {
  const DeviceProfile& profile = simulator().profile();
  return dynamic_shared_room(kernel, profile.opt_in_shared_bytes.value_or(profile.shared_bytes));
}

std::uint32_t most_threads(const Kernel& kernel) {
  const std::uint32_t limit = simulator().profile().max_group_threads;
  return std::min(limit, kernel.signature().most_group_threads.value_or(limit));
}

LaunchShape shape_of(const Configuration& configuration, const Kernel& kernel) {
  const Dim3 groups{configuration.grid.x, configuration.grid.y, configuration.grid.z};
  const Dim3 size{configuration.block.x, configuration.block.y, configuration.block.z};
  LaunchShape shape{.group_size = size, .is_cooperative = configuration.is_cooperative};
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    shape.threads.at(axis) = groups.at(axis) * size.at(axis);
    if (shape.threads.at(axis) != 1) shape.dimensions = axis + 1;
  }
  if (kernel.dynamic_shared_limit)
    shape.shared_limit = static_shared_bytes(kernel) + *kernel.dynamic_shared_limit;
  return shape;
}

std::vector<std::byte> pack_arguments(const KernelSignature& signature, void** args) {
  std::vector<std::byte> block(signature.argument_bytes);
  if (!signature.parameters.empty()) require_host_pointer(static_cast<void*>(args), "the array of arguments");
  for (const Parameter& parameter : signature.parameters) {
    require_host_pointer(*args, "an argument's address");
    std::memcpy(block.data() + parameter.offset, *args++, parameter.size);
  }
  return block;
}

void hold_buffers(LaunchCommand& command, const KernelSignature& signature) {
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.kind != ParameterKind::buffer) continue;
    std::uint64_t address = 0;
    std::memcpy(&address, &command.arguments.block.at(parameter.offset), sizeof address);
    if (Memory memory = simulator().find(address)) command.held.push_back(std::move(memory));
  }
}

void launch(const void* function, const Configuration& configuration, void** args,
            const LazyLocation& caller) {
  const Kernel kernel = find_kernel(function);
  const auto stream = find_stream(configuration.stream);
  const KernelSignature& signature = kernel.signature();
  Arguments arguments{.block = pack_arguments(signature, args),
                      .shared_bytes = std::vector<std::uint64_t>(signature.parameters.size()),
                      .dynamic_shared_bytes = configuration.shared};
  auto verdict = simulator().prepare_launch(kernel.program, kernel.index, shape_of(configuration, kernel),
                                            std::move(arguments), caller);
  if (const auto* fault = std::get_if<LaunchFault>(&verdict)) decline(code_of(*fault));
  auto& command = std::get<LaunchCommand>(verdict);
  command.geometry.may_sync_grid = configuration.is_cooperative;
  hold_buffers(command, signature);
  command.on_fault = note_fault;
  submit(*stream, std::move(command), nullptr, caller);
}

[[noreturn]] void refuse_clusters() { refuse_unsupported("gridsan has no clusters of blocks"); }

Configuration configuration_of(const cudaLaunchConfig_t& config) {
  Configuration configuration{config.gridDim, config.blockDim, config.dynamicSmemBytes, config.stream};
  if (config.numAttrs != 0) require_host_pointer(config.attrs, "the array of attributes");
  for (const auto& [id, padding, value] : std::span(config.attrs, config.numAttrs)) {
    if (id == cudaLaunchAttributeCooperative) configuration.is_cooperative = value.cooperative != 0;
    if (id == cudaLaunchAttributeClusterDimension &&
        std::max({value.clusterDim.x, value.clusterDim.y, value.clusterDim.z}) > 1)
      refuse_clusters();
    if (id == cudaLaunchAttributeProgrammaticEvent || id == cudaLaunchAttributeLaunchCompletionEvent)
      refuse_unsupported("gridsan has no events that a launch records");
  }
  return configuration;
}

int blocks_on_a_unit(const void* function, int block_size, std::size_t shared) {
  const Kernel kernel = find_kernel(function);
  require(block_size > 0, cudaErrorInvalidValue, "the block size is {}", block_size);
  const auto threads = static_cast<std::uint64_t>(block_size);
  const DeviceProfile& profile = simulator().profile();
  if (threads > most_threads(kernel) || shared > most_dynamic_shared(kernel)) return 0;
  const KernelResources needs{.shared_bytes = static_shared_bytes(kernel) + shared};
  return static_cast<int>(resident_groups({.group_size = {threads, 1, 1}}, needs, profile) /
                          profile.compute_units);
}

cudaFuncAttributes attributes_of(const Kernel& kernel) {
  const DeviceProfile& profile = simulator().profile();
  const KernelResources needs = kernel.program->resources(kernel.index);
  const auto architecture = static_cast<int>(profile.cuda->capability);
  return {.sharedSizeBytes = needs.shared_bytes,
          .localSizeBytes = needs.private_bytes,
          .maxThreadsPerBlock = static_cast<int>(most_threads(kernel)),
          .numRegs = 32,  // Few enough never to limit occupancy: gridsan allocates no registers.
          .ptxVersion = toolkit_architecture,
          .binaryVersion = architecture,
          .maxDynamicSharedSizeBytes = static_cast<int>(
              kernel.dynamic_shared_limit.value_or(dynamic_shared_room(kernel, profile.shared_bytes))),
          .preferredShmemCarveout = cudaSharedmemCarveoutDefault};
}

}  // namespace

extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  pending().pushed.emplace_back(Configuration{grid, block, shared, stream}, host_caller());
  return 0;
}

unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  return __cudaPushCallConfiguration(grid, block, shared, stream == nullptr ? cudaStreamPerThread : stream);
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, cudaStream_t* stream) {
  // With nothing pushed, the kernel was called as a plain function, and its empty launch is refused.
  Configuration top{.grid = 0U};
  if (auto& [pushed, popped] = pending(); !pushed.empty()) {
    std::tie(top, popped) = std::move(pushed.back());
    pushed.pop_back();
  }
  *grid = top.grid;
  *block = top.block;
  *shared = top.shared;
  *stream = top.stream;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* func, dim3 grid, dim3 block, void** args, size_t shared,
                             cudaStream_t stream) {
  const LazyLocation caller = take_caller();
  return api_call(__func__, [&] { launch(func, {grid, block, shared, stream}, args, caller); }, caller);
}

cudaError_t cudaLaunchCooperativeKernel(const void* func, dim3 grid, dim3 block, void** args, size_t shared,
                                        cudaStream_t stream) {
  return api_call(__func__, [&] { launch(func, {grid, block, shared, stream, true}, args, host_caller()); });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* func, void** args) {
  return api_call(__func__, [&] {
    launch(func, configuration_of(take(config, "the configuration")), args, host_caller());
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attr, const void* func) {
  return api_call(__func__, [&] { result(attr) = attributes_of(find_kernel(func)); });
}

cudaError_t cudaFuncGetName(const char** name, const void* func) {
  return api_call(__func__, [&] { result(name) = find_kernel(func).signature().symbol.c_str(); });
}

cudaError_t cudaFuncSetAttribute(const void* func, cudaFuncAttribute attr, int value) {
  return api_call(__func__, [&] {
    const Kernel kernel = find_kernel(func);
    if (attr >= cudaFuncAttributeRequiredClusterWidth && attr <= cudaFuncAttributeRequiredClusterDepth &&
        value > 1)
      refuse_clusters();
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    const std::uint64_t most = most_dynamic_shared(kernel);
    require(value >= 0 && std::cmp_less_equal(value, most), cudaErrorInvalidValue,
            "`{}` can have up to {} bytes of dynamic shared memory on {}, not {}", kernel.signature().name,
            most, simulator().profile().name, value);
    set_dynamic_shared_limit(func, value);
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* func, cudaFuncCache /*config*/) {
  return api_call(__func__, [&] { find_kernel(func); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* func, cudaSharedMemConfig /*config*/) {
  return api_call(__func__, [&] { find_kernel(func); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* func, int block_size,
                                                          size_t shared) {
  return api_call(__func__, [&] { result(blocks) = blocks_on_a_unit(func, block_size, shared); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* func,
                                                                   int block_size, size_t shared,
                                                                   unsigned flags) {
  return api_call(__func__, [&] {
    require_flags(flags, cudaOccupancyDisableCachingOverride);
    result(blocks) = blocks_on_a_unit(func, block_size, shared);
  });
}

}  // extern "C"

}  // namespace gridsan::cuda
