#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "abi/group_state.hpp"

namespace llvm {
class TargetMachine;
namespace orc {
class JITDylib;
}  // namespace orc
}  // namespace llvm

namespace gridsan {

/// Generates code that LoadedCode can load. Not to be shared between threads.
std::unique_ptr<llvm::TargetMachine> host_machine();

/// An object file, linked into this process for as long as this lives. Throws std::runtime_error.
class LoadedCode {
 public:
  explicit LoadedCode(std::string_view object);
  LoadedCode(const LoadedCode&) = delete;
  LoadedCode& operator=(const LoadedCode&) = delete;
  ~LoadedCode();

  RegionFunction region(const std::string& name);

 private:
  llvm::orc::JITDylib& library_;
};

}  // namespace gridsan
