#include "extract.hpp"

#include <llvm/Transforms/Utils/Cloning.h>

namespace gridsan {
namespace {

class Extractor final : public llvm::ValueMaterializer {
 public:
  explicit Extractor(llvm::Module& target) : target_(target) {}

  void copy(std::span<const llvm::Function* const> functions) {
    for (const llvm::Function* function : functions) {
      pending_.push_back(function);
      copies_[function] = declare(*function);
    }
    while (!pending_.empty()) define(*pending_.pop_back_val());
  }

  llvm::Value* materialize(llvm::Value* value) override {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(value)) {
      if (function->hasLocalLinkage()) pending_.push_back(function);
      return declare(*function);
    }
    if (auto* table = llvm::dyn_cast<llvm::GlobalVariable>(value)) {
      auto* copy = new llvm::GlobalVariable(target_, table->getValueType(), /*isConstant=*/true,
                                            llvm::GlobalValue::InternalLinkage, table->getInitializer(),
                                            table->getName(), nullptr, table->getThreadLocalMode(),
                                            table->getAddressSpace());
      copy->copyAttributesFrom(table);
      return copy;
    }
    return nullptr;
  }

 private:
  llvm::Function* declare(const llvm::Function& function) {
    auto* copy = llvm::Function::Create(function.getFunctionType(), function.getLinkage(), function.getName(),
                                        target_);
    copy->copyAttributesFrom(&function);
    return copy;
  }

  void define(const llvm::Function& function) {
    auto* copy = llvm::cast<llvm::Function>(copies_[&function]);
    for (auto [from, to] : llvm::zip(function.args(), copy->args())) copies_[&from] = &to;
    llvm::SmallVector<llvm::ReturnInst*> returns;
    llvm::CloneFunctionInto(copy, &function, copies_, llvm::CloneFunctionChangeType::ClonedModule, returns,
                            "", nullptr, nullptr, this);
  }

  llvm::Module& target_;
  llvm::ValueToValueMapTy copies_;
  llvm::SmallVector<const llvm::Function*> pending_;  ///< Declared in the target, and still to be defined.
};

}  // namespace

std::unique_ptr<llvm::Module> extract(std::span<const llvm::Function* const> functions) {
  const llvm::Module& source = *functions.front()->getParent();
  auto target = std::make_unique<llvm::Module>("", source.getContext());
  target->setTargetTriple(source.getTargetTriple());
  target->setDataLayout(source.getDataLayout());
  Extractor(*target).copy(functions);
  return target;
}

}  // namespace gridsan
