// A parsed source, from which code is made for the functions that are asked for. Clang stays behind this
// header.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frontend/metal/compile.hpp"
#include "frontend/metal/kernel_plan.hpp"
#include "frontend/metal/options.hpp"
#include "frontend/metal/rewrite.hpp"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace gridsan::metal {

/// Clang's own IR for some functions, and for all that they use.
struct Code {
  std::unique_ptr<llvm::Module> module;
  std::vector<KernelPlan> plans;  ///< That of a function which is no kernel has only its symbol.
  std::map<std::string, FunctionConstant> constants;  ///< By symbol.
  std::map<std::string, std::string> sources;
};

class Translation {
 public:
  /// See ClangInstance for `mends`. Throws InputError if the compiler cannot start.
  Translation(const Source& source, const Options& options, Mends& mends);
  Translation(const Translation&) = delete;
  Translation& operator=(const Translation&) = delete;
  ~Translation();

  /// After one, only the log is of use.
  [[nodiscard]] bool has_errors() const;
  std::string take_log();

  [[nodiscard]] std::vector<Function> functions() const;
  [[nodiscard]] std::vector<FunctionConstant> constants() const;

  /// `functions` are indices into the list of them. Nothing if there are errors.
  std::optional<Code> generate(std::span<const std::size_t> functions, bool spreads_argument_buffers,
                               llvm::LLVMContext& context);

 private:
  class Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace gridsan::metal
