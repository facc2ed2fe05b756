// Libraries, functions and pipelines. Their initialisers may refuse.
#pragma once

#include <memory>

#include "api/metal/object.hpp"
#include "frontend/metal/compile.hpp"
#include "runtime/program.hpp"

@interface MTLLibrary : MTLObject <MTLLibrary>
- (instancetype)initWithSource:(NSString*)source options:(MTLCompileOptions*)options error:(NSError**)error;
/// From a .metal file, or from the bundled ones in place of a compiled library. `path` is empty for the
/// default library.
- (instancetype)initWithPath:(const std::string&)path error:(NSError**)error;
@end

@interface MTLFunction : MTLObject <MTLFunction> {
 @public
  std::shared_ptr<const gridsan::metal::Library> library_;
  gridsan::metal::Function function_;
  /// Absent if it was asked for by its name alone.
  std::optional<gridsan::metal::ConstantValues> constants_;
  /// By the bound that a pipeline's descriptor gives, or 0.
  std::map<NSUInteger, std::shared_ptr<gridsan::Program>> programs_;
}
@property(copy) NSString* name;
@end

@interface MTLComputePipelineState : MTLObject <MTLComputePipelineState> {
 @public
  std::shared_ptr<gridsan::Program> program_;  ///< It has one kernel.
  bool has_constants_;
  bool needs_whole_subgroups_;
}
- (instancetype)initWithDescriptor:(MTLComputePipelineDescriptor*)descriptor error:(NSError**)error;
@end

namespace gridsan::metal {

/// Prints the compiler's errors, as a program may drop them, and fails the call.
[[noreturn]] void fail_to_compile(NSError * __autoreleasing * error, const std::string& log);

}  // namespace gridsan::metal
