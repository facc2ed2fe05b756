// A program while the front end works on it.
#pragma once

#include <llvm/IR/Module.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "abi/signature.hpp"

namespace gridsan::opencl {

/// A KernelModule whose code is in memory.
struct Unit {
  std::unique_ptr<llvm::Module> code;  ///< Null if the step that made it failed.
  std::vector<KernelSignature> kernels;
  std::map<std::string, std::string> sources;
};

}  // namespace gridsan::opencl
