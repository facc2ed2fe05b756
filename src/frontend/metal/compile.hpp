// The Metal Shading Language to kernel IR. This header is free of Clang and LLVM, and all in it is
// thread-safe.
//
// As in Metal, a source becomes a library of functions, and a function becomes code once its function
// constants have values. Making the library only parses: no kernel template is instantiated, and no code is
// made, until a function is asked for.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ir/kernel_module.hpp"

namespace gridsan::metal {

struct Source {
  std::string name;  ///< A path, or a label such as `<library 1>`.
  std::string text;
  /// Those of Apple's compiler, split into words: `-DN=4`, `-I`, `folder`, `-std=metal3.1`, `-ffast-math`.
  std::vector<std::string> options;
  /// Kernel templates with their arguments, `sum<float, 4>`. Each becomes a function of that name.
  std::vector<std::string> instantiations;
  bool colour = false;  ///< For the log.
};

enum class Stage : std::uint8_t { kernel, vertex, fragment, visible, intersection, mesh, object };

struct Function {
  std::string name;         ///< What a host asks for: its `host_name`, or else `space::name`.
  std::string source_name;  ///< `space::name<float, 4>`
  Stage stage = Stage::kernel;
  SourcePosition position;
};

struct FunctionConstant {
  std::string name;
  std::uint32_t index = 0;
  std::string type_name;  ///< `bool`, `int`, `float4`: never a typedef.
  ValueLayout layout;     ///< A `bool` is one u8.
  /// False if the function asks `is_function_constant_defined` of it.
  bool is_required = true;
  SourcePosition position;
};

/// The bytes of each constant that has a value, by index, laid out as its `layout` says. Padding at the end
/// may be left out.
using ConstantValues = std::map<std::uint32_t, std::string>;

struct BuildRequest {
  std::vector<std::string> kernels;  ///< Each a `Function::name`.
  /// A constant that is left out is undefined, and a thread that uses its value gets an `uninitialized`
  /// finding.
  ConstantValues constants;
  /// Makes each member of an argument buffer a parameter of its own, `args.input`, with no binding. That
  /// suits a caller who has no memory in which to encode one.
  bool spreads_argument_buffers = false;
};

/// Every pointer or reference to device or constant memory is a `buffer`, also a `constant T&`. An array of
/// textures or samplers is one parameter for each element, `maps[1]`, and a struct of resources one for each
/// member. A parameter whose function constant is false is left out.
struct BuildResult {
  enum class Status : std::uint8_t {
    ok,
    failed,       ///< The source is at fault, and the log has the errors.
    unsupported,  ///< The source is valid, and the log names what gridsan cannot run.
  };
  Status status = Status::failed;
  std::string log;
  KernelModule module;  ///< Its kernels are in the order of the request, under the names that it gave.
};

class Library {
 public:
  /// Never throws for a fault of the source or its options: `is_valid` and `log` tell of those.
  explicit Library(Source source);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  [[nodiscard]] bool is_valid() const;
  /// Clang's errors and warnings, in the user's lines.
  [[nodiscard]] const std::string& log() const;

  /// In the order of the source.
  [[nodiscard]] const std::vector<Function>& functions() const;
  /// All that the source declares.
  [[nodiscard]] const std::vector<FunctionConstant>& constants() const;

  /// Those that a function uses, directly or not. This instantiates it; if that fails there are none, and
  /// `build` says why.
  [[nodiscard]] std::vector<FunctionConstant> constants_of(const std::string& function) const;

  [[nodiscard]] BuildResult build(const BuildRequest& request) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridsan::metal
