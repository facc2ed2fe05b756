#include <algorithm>

#include "api/metal/library.hpp"
#include "runtime/device.hpp"
#include "support/text.hpp"

using namespace gridsan;
using namespace gridsan::metal;

namespace {

void require_constants(MTLFunction* function) {
  if (function->constants_ || function->library_->constants().empty()) return;
  for (const FunctionConstant& constant : function->library_->constants_of(function->function_.name)) {
    if (!constant.is_required) continue;
    refuse(refused, {.message = fmt::format("the function constant `{}` has no value", constant.name),
                     .help = "make the function with `newFunctionWithName:constantValues:error:`",
                     .kernel = function->function_.name});
  }
}

/// `bound` is the descriptor's, or 0.
std::shared_ptr<Program> build(MTLFunction* function, NSUInteger bound, NSError* __autoreleasing* error) {
  const std::string& name = function->function_.name;
  BuildResult built = function->library_->build(
      {.kernels = {name}, .constants = function->constants_.value_or(ConstantValues{})});
  if (built.status == BuildResult::Status::failed) fail_to_compile(error, built.log);
  if (built.status == BuildResult::Status::unsupported) {
    report_unsupported(fmt::format("what the kernel `{}` needs", name), std::string(trim(built.log)));
    fail_with(error, MTLLibraryErrorUnsupported, built.log);
  }
  std::optional<std::uint32_t>& declared = built.module.kernels.front().most_group_threads;
  if (bound != 0 && declared && *declared != bound)
    fail_to_compile(
        error, fmt::format("the descriptor allows {} threads in a threadgroup, but `{}` declares {}\n", bound,
                           name, *declared));
  const DeviceProfile& device = simulator().profile();
  if (const NSUInteger asked = bound != 0 ? bound : declared.value_or(0); asked > device.max_group_threads)
    fail_to_compile(error, fmt::format("`{}` asks for {} threads in a threadgroup, over {}'s limit of {}\n",
                                       name, asked, device.name, device.max_group_threads));
  if (bound != 0) declared = bound;
  return simulator().load(std::move(built.module));
}

}  // namespace

@implementation MTLComputePipelineDescriptor
@end

@implementation MTLComputePipelineState

- (instancetype)initWithDescriptor:(MTLComputePipelineDescriptor*)descriptor error:(NSError**)error {
  require_kind(descriptor, [MTLComputePipelineDescriptor class], "the descriptor");
  if (descriptor.computeFunction == nil) {
    refuse_nil(
        {.message = "the function is nil",
         .help = "`newFunctionWithName:` gives nil if the library is nil, or has no function of that name"});
  }
  auto* const function = checked<MTLFunction>(descriptor.computeFunction, "the function");
  require(function->function_.stage == Stage::kernel, "`{}` is not a kernel", function->function_.name);
  require_constants(function);

  static auto& building = *new std::mutex;
  const std::scoped_lock lock(building);
  std::shared_ptr<Program>& program = function->programs_[descriptor.maxTotalThreadsPerThreadgroup];
  if (!program) program = build(function, descriptor.maxTotalThreadsPerThreadgroup, error);
  program_ = program;
  has_constants_ = function->constants_ && !function->constants_->empty();
  needs_whole_subgroups_ = descriptor.threadGroupSizeIsMultipleOfThreadExecutionWidth;
  self.label = descriptor.label;
  return self;
}

- (NSUInteger)maxTotalThreadsPerThreadgroup {
  return program_->module().kernels.front().most_group_threads.value_or(
      simulator().profile().max_group_threads);
}

- (NSUInteger)threadExecutionWidth {
  return simulator().profile().subgroup_size;
}

- (NSUInteger)staticThreadgroupMemoryLength {
  return api_call(_cmd, [&] { return program_->resources(0).shared_bytes; });
}

@end
