#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace llvm {
class TargetMachine;
namespace orc {
class JITDylib;
}  // namespace orc
}  // namespace llvm

namespace gridsan {

/// Generates code that LoadedCode can load. Not to be shared between threads.
std::unique_ptr<llvm::TargetMachine> host_machine();

/// Its name and its features.
std::string host_processor();

/// An object file, linked into this process for as long as this lives. Throws std::runtime_error.
class LoadedCode {
 public:
  explicit LoadedCode(std::string_view object);
  LoadedCode(const LoadedCode&) = delete;
  LoadedCode& operator=(const LoadedCode&) = delete;
  ~LoadedCode();

  /// Null for an empty name.
  template <class Function>
  Function function(const std::string& name) {
    return name.empty() ? nullptr : reinterpret_cast<Function>(find(name));
  }

 private:
  void* find(const std::string& name);

  llvm::orc::JITDylib& library_;
};

}  // namespace gridsan
