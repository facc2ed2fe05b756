#include "frontend/sycl/define_builtins.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <map>
#include <stdexcept>
#include <string>

#include "frontend/builtins/link_builtins.hpp"

namespace gridsan::sycl {
namespace {

/// OpenCL C has other letters for `_Float16`, and no `signed char` or `long long`.
std::string respell_parameters(llvm::StringRef mangled) {
  std::string result;
  while (!mangled.empty()) {
    if (mangled.consume_front("DF16_")) {
      result += "Dh";
      continue;
    }
    const std::size_t place = llvm::StringRef("axy").find(mangled.front());
    result += place == llvm::StringRef::npos ? mangled.front() : "clm"[place];
    mangled = mangled.drop_front();
  }
  return result;
}

/// Empty if the symbol stands for no builtin.
std::string builtin_for(llvm::StringRef symbol, bool has_no_libm) {
  if (std::size_t length = 0; symbol.consume_front("_ZN12__gridsan_cl") && !symbol.consumeInteger(10, length))
    return "_Z" + std::to_string(length) + symbol.take_front(length).str() +
           respell_parameters(symbol.substr(length + 1));
  if (symbol.starts_with("__sycl_")) return symbol.str();
  const std::string math = "__nv_" + symbol.str();
  return has_no_libm && has_builtin(math) ? math : "";
}

}  // namespace

void define_builtins(llvm::Module& module, bool has_no_libm) {
  // They are gathered in a module apart, where their names cannot meet the user's.
  auto builtins = std::make_unique<llvm::Module>("builtins", module.getContext());
  std::multimap<std::string, llvm::Function*> wanted;
  for (llvm::Function& function : module) {
    const std::string symbol = function.isDeclaration() ? builtin_for(function.getName(), has_no_libm) : "";
    if (symbol.empty() || function.use_empty()) continue;
    builtins->getOrInsertFunction(symbol, function.getFunctionType());
    wanted.emplace(symbol, &function);
  }
  if (wanted.empty()) return;
  link_builtins(*builtins);

  constexpr llvm::StringRef prefix = "gridsan.builtin.";
  for (llvm::GlobalObject& object : builtins->global_objects())
    if (!object.isDeclaration()) object.setName(prefix + object.getName());
  for (const auto& [symbol, function] : wanted) {
    const llvm::Function* const builtin = builtins->getFunction(prefix.str() + symbol);
    if (builtin == nullptr) continue;
    function->replaceAllUsesWith(
        module.getOrInsertFunction(builtin->getName(), builtin->getFunctionType()).getCallee());
    function->eraseFromParent();
  }
  builtins->setTargetTriple(module.getTargetTriple());
  builtins->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(builtins), llvm::Linker::LinkOnlyNeeded))
    throw std::runtime_error("the builtins do not link");
  for (llvm::GlobalObject& object : module.global_objects())
    if (object.getName().starts_with(prefix)) object.setLinkage(llvm::GlobalValue::InternalLinkage);
}

}  // namespace gridsan::sycl
