#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace llvm {
class Module;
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

/// Throws std::runtime_error.
std::string emit_object(llvm::Module& module, llvm::TargetMachine& machine);

/// An object file, linked into this process for as long as this lives. Throws std::runtime_error.
class LoadedCode {
 public:
  /// Debuggers are told of code that is `debuggable`. It is never unloaded, as LLVM cannot take that back.
  LoadedCode(std::string_view object, bool debuggable);
  LoadedCode(const LoadedCode&) = delete;
  LoadedCode& operator=(const LoadedCode&) = delete;
  ~LoadedCode();

  /// Null for an empty name.
  template <class Pointer>
  Pointer symbol(std::string_view name) {
    return name.empty() ? nullptr : reinterpret_cast<Pointer>(find(name));
  }

 private:
  void* find(std::string_view name);

  llvm::orc::JITDylib& library_;
  bool debuggable_;
};

}  // namespace gridsan
