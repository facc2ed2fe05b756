#include "frontend/metal/constants.hpp"

#include <fmt/core.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <algorithm>

#include "frontend/metal/name_local.hpp"
#include "ir/intrinsics.hpp"
#include "ir/llvm_passes.hpp"
#include "ir/sites.hpp"
#include "ir/walks.hpp"
#include "support/input_error.hpp"

namespace gridsan::metal {
namespace {

/// What `is_function_constant_defined` calls.
constexpr llvm::StringRef has_value_function = "__gridsan_has_value";

[[noreturn]] void refuse(const SourcePosition& place, const std::string& message) {
  throw InputError(fmt::format("{}:{}: error: {}", place.file, place.line, message));
}

/// Unlike constant expressions, functions and variables outlive changes to the code.
template <typename Global>
std::vector<Global*> only(const llvm::SetVector<llvm::Constant*>& constants) {
  std::vector<Global*> found;
  for (llvm::Constant* each : constants)
    if (auto* const global = llvm::dyn_cast<Global>(each)) found.push_back(global);
  return found;
}

std::vector<llvm::CallInst*> has_value_calls(const llvm::Module& module) {
  llvm::Function* const function = module.getFunction(has_value_function);
  return function == nullptr ? std::vector<llvm::CallInst*>() : calls_to(*function);
}

/// Clang ends an initialiser by saying that its variable is constant from then on.
llvm::GlobalVariable* take_variable_of(llvm::Function& initialiser) {
  for (llvm::Instruction& instruction : llvm::instructions(initialiser)) {
    const auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call == nullptr || call->getIntrinsicID() != llvm::Intrinsic::invariant_start) continue;
    auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(call->getArgOperand(1)->stripPointerCasts());
    if (variable == nullptr || variable->getName().starts_with("_ZGR")) continue;  // That is a temporary.
    instruction.eraseFromParent();
    return variable;
  }
  return nullptr;
}

FunctionConstant describe_derived(const llvm::GlobalVariable& variable) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> entries;
  variable.getDebugInfo(entries);
  if (entries.empty()) return {.name = variable.getName().str()};
  return {.name = entries.front()->getVariable()->getName().str(),
          .position = position_of(*entries.front()->getVariable())};
}

llvm::Constant* value_at(llvm::Type* type, llvm::Constant* bytes, std::uint64_t offset,
                         const llvm::DataLayout& layout) {
  if (!type->isAggregateType())
    return llvm::ConstantFoldLoadFromConst(bytes, type, llvm::APInt(64, offset), layout);
  std::vector<llvm::Constant*> parts;
  if (auto* const structure = llvm::dyn_cast<llvm::StructType>(type)) {
    for (const auto [index, member] : llvm::enumerate(structure->elements()))
      parts.push_back(value_at(member, bytes,
                               offset + layout.getStructLayout(structure)->getElementOffset(index), layout));
    return llvm::ConstantStruct::get(structure, parts);
  }
  llvm::Type* const element = type->getArrayElementType();
  for (std::uint64_t index = 0; index < type->getArrayNumElements(); ++index)
    parts.push_back(value_at(element, bytes, offset + (index * layout.getTypeAllocSize(element)), layout));
  return llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), parts);
}

/// Also folds the plain reads of it, so that the code which its value rules out is never compiled.
void set_value(llvm::GlobalVariable& variable, llvm::Constant* value) {
  variable.setInitializer(value);
  variable.setConstant(true);
  variable.setLinkage(llvm::GlobalValue::InternalLinkage);
  for (llvm::User* user : llvm::make_early_inc_range(variable.users())) {
    auto* const load = llvm::dyn_cast<llvm::LoadInst>(user);
    if (load == nullptr || load->getType() != value->getType()) continue;
    load->replaceAllUsesWith(value);
    load->eraseFromParent();
  }
}

/// Puts a new local in the place of a variable, within one function.
llvm::AllocaInst* localise(llvm::GlobalVariable& variable, llvm::Function& function) {
  llvm::convertUsersOfConstantsToInstructions(&variable, &function);
  llvm::IRBuilder<> builder(&function.getEntryBlock().front());
  llvm::AllocaInst* const local = builder.CreateAlloca(variable.getValueType());
  local->setAlignment(variable.getPointerAlignment(variable.getDataLayout()));
  for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
    auto* const user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (user == nullptr || user->getFunction() != &function) continue;
    use.set(llvm::isa<llvm::LoadInst>(user)
                ? local
                : llvm::IRBuilder<>(user).CreateAddrSpaceCast(local, variable.getType()));
  }
  return local;
}

void inline_calls_in(llvm::Function& function) {
  std::vector pending = all_in<llvm::CallBase>(function);
  // The bound is for recursion.
  for (std::size_t next = 0; next < std::min<std::size_t>(pending.size(), 10'000); ++next) {
    llvm::InlineFunctionInfo result;
    if (llvm::InlineFunction(*pending[next], result).isSuccess())
      llvm::append_range(pending, result.InlinedCallSites);
  }
}

/// The value that the initialiser gives its variable; null if that does not fold.
llvm::Constant* fold(llvm::Function& initialiser, llvm::GlobalVariable& variable) {
  llvm::Module& module = *variable.getParent();
  // A template's member is initialised under a guard, which is not set yet.
  if (llvm::GlobalVariable* const guard =
          module.getNamedGlobal("_ZGV" + variable.getName().substr(2).str())) {
    llvm::AllocaInst* const local = localise(*guard, initialiser);
    llvm::IRBuilder<>(local->getNextNode())
        .CreateStore(llvm::Constant::getNullValue(guard->getValueType()), local);
  }
  llvm::AllocaInst* const local = localise(variable, initialiser);
  llvm::IRBuilder<> builder(local->getNextNode());
  builder.CreateMemSet(local, builder.getInt8(0),
                       module.getDataLayout().getTypeAllocSize(variable.getValueType()), {});
  for (llvm::BasicBlock& block : initialiser) {
    if (!llvm::isa<llvm::ReturnInst>(block.getTerminator())) continue;
    builder.SetInsertPoint(block.getTerminator());
    // No pass looks into a marker.
    call_intrinsic(builder, Intrinsic::pin, builder.getVoidTy(),
                   builder.CreateLoad(variable.getValueType(), local));
  }
  inline_calls_in(initialiser);
  for (int round = 0; round < 4; ++round)
    run_llvm_passes(initialiser,
                    "sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,loop(loop-rotate,indvars,"
                    "loop-unroll-full)");
  const std::vector<llvm::CallInst*> results = calls_of(initialiser, Intrinsic::pin);
  if (results.size() != 1 || initialiser.size() != 1) return nullptr;
  auto* const value = llvm::dyn_cast<llvm::Constant>(results.front()->getArgOperand(0));
  return llvm::isa_and_nonnull<llvm::UndefValue>(value) ? nullptr : value;
}

void make_unwritten(llvm::GlobalVariable& variable, const FunctionConstant& constant,
                    llvm::Function& function) {
  llvm::AllocaInst* const local = localise(variable, function);
  if (local->use_empty()) {
    local->eraseFromParent();
  } else if (llvm::DISubprogram* const scope = function.getSubprogram()) {
    name_local(*local, constant.name, constant.position, *scope);
  }
}

}  // namespace

Constants::Constants(llvm::Module& module, const std::map<std::string, FunctionConstant>& declared)
    : module_(module), declared_(declared) {
  for (const auto& [symbol, constant] : declared) variables_[module.getNamedGlobal(symbol)] = constant;
  for (llvm::Function& function : module) {
    if (!function.getName().starts_with("__cxx_global_var_init")) continue;
    const llvm::GlobalVariable* const variable = take_variable_of(function);
    if (variable == nullptr)
      throw InputError(
          "error: a program scope reference or mutable variable is not initialised by a constant");
    initialisers_[variable] = &function;
  }
}

Constants::Reached Constants::reach(Reached reached) const {
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for_each_named(*reached[next],
                   [&](llvm::Constant& named, llvm::User& /*user*/) { reached.insert(&named); });
    if (llvm::Function* const initialiser = initialisers_.lookup(reached[next])) reached.insert(initialiser);
  }
  return reached;
}

Constants::Reached Constants::reach(const KernelPlan& kernel) const {
  Reached roots;
  roots.insert(module_.getFunction(kernel.signature.symbol));
  for (const Argument& argument : kernel.arguments)
    for (const Piece& piece : argument.pieces)
      for (const std::string& symbol : piece.conditions) roots.insert(module_.getNamedGlobal(symbol));
  return reach(std::move(roots));
}

std::vector<FunctionConstant> Constants::used_by(const KernelPlan& kernel) const {
  const Reached reached = reach(kernel);
  const std::vector<llvm::CallInst*> questions = has_value_calls(module_);
  std::vector<FunctionConstant> used;
  for (const auto& [symbol, constant] : declared_) {
    llvm::GlobalVariable* const variable = module_.getNamedGlobal(symbol);
    if (!reached.contains(variable)) continue;
    used.emplace_back(constant).is_required = llvm::none_of(questions, [&](llvm::CallInst* call) {
      return reached.contains(call->getFunction()) && call->getArgOperand(0)->stripPointerCasts() == variable;
    });
  }
  std::ranges::sort(used, {}, &FunctionConstant::index);
  return used;
}

void Constants::define(const ConstantValues& values) {
  const llvm::DataLayout& layout = module_.getDataLayout();
  for (const auto& [symbol, constant] : declared_) {
    const auto value = values.find(constant.index);
    if (value == values.end()) continue;
    std::string bytes = value->second;
    bytes.resize(constant.layout.size);
    if (constant.type_name.starts_with("bool"))
      for (char& byte : bytes) byte = byte != 0 ? 1 : 0;
    llvm::GlobalVariable& variable = *module_.getNamedGlobal(symbol);
    set_value(variable, value_at(variable.getValueType(),
                                 llvm::ConstantDataArray::getString(module_.getContext(), bytes), 0, layout));
  }
  for (llvm::CallInst* call : has_value_calls(module_)) {
    const auto* const variable =
        llvm::dyn_cast<llvm::GlobalVariable>(call->getArgOperand(0)->stripPointerCasts());
    if (!variables_.contains(variable)) {
      const llvm::DILocation* const place = call->getDebugLoc().get();
      refuse(
          place != nullptr ? SourcePosition{place->getFilename().str(), place->getLine()} : SourcePosition{},
          "is_function_constant_defined needs the name of a function constant");
    }
    call->replaceAllUsesWith(llvm::ConstantInt::getBool(call->getType(), variable->hasInitializer()));
    call->eraseFromParent();
  }
}

void Constants::derive(llvm::GlobalVariable& variable) {
  llvm::Function* const initialiser = initialisers_.lookup(&variable);
  if (initialiser == nullptr) return;
  initialisers_.erase(&variable);
  Reached inputs;
  inputs.insert(initialiser);
  bool has_undefined_input = false;
  for (llvm::GlobalVariable* input : only<llvm::GlobalVariable>(reach(std::move(inputs)))) {
    derive(*input);
    has_undefined_input |= !input->hasInitializer();
  }
  const FunctionConstant& constant = variables_[&variable] = describe_derived(variable);
  if (llvm::Constant* const value = fold(*initialiser, variable)) return set_value(variable, value);
  if (!has_undefined_input)
    refuse(constant.position,
           fmt::format("the initialiser of '{}' cannot be worked out before the kernel runs", constant.name));
  variable.setInitializer(nullptr);
  variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
}

void Constants::settle(const KernelPlan& kernel) {
  for (llvm::GlobalVariable* variable : only<llvm::GlobalVariable>(reach(kernel))) derive(*variable);
  const std::vector<llvm::Function*> functions = only<llvm::Function>(reach(kernel));
  for (llvm::GlobalVariable* variable : only<llvm::GlobalVariable>(reach(kernel))) {
    if (variable->hasInitializer() || !variables_.contains(variable)) continue;
    for (llvm::Function* function : functions)
      if (!function->isDeclaration()) make_unwritten(*variable, variables_[variable], *function);
  }
}

bool Constants::is_true(const std::string& symbol) const {
  const llvm::GlobalVariable* const variable = module_.getNamedGlobal(symbol);
  return variable != nullptr && variable->hasInitializer() && !variable->getInitializer()->isNullValue();
}

}  // namespace gridsan::metal
