#include "jit/shown_finding.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <cstddef>

#include "jit/loaded_code.hpp"

namespace gridsan {
namespace {

constexpr std::string_view variable_name = "gridsan_finding";

llvm::DIType* describe_type(llvm::DIBuilder& builder, llvm::DIFile* file) {
  llvm::DIType* const text =
      builder.createPointerType(builder.createBasicType("char", 8, llvm::dwarf::DW_ATE_signed_char), 64);
  llvm::DIType* const number = builder.createBasicType("long", 64, llvm::dwarf::DW_ATE_signed);
  llvm::DIType* const id = builder.createArrayType(
      3 * 64, 0, number, builder.getOrCreateArray({builder.getOrCreateSubrange(0, 3)}));
  const auto member = [&](llvm::StringRef name, llvm::DIType* type, std::size_t offset) {
    return builder.createMemberType(file, name, file, 0, type->getSizeInBits(), 0, 8 * offset,
                                    llvm::DINode::FlagZero, type);
  };
  const llvm::DINodeArray members = builder.getOrCreateArray({
      member("kind", text, offsetof(ShownFinding, kind)),
      member("severity", text, offsetof(ShownFinding, severity)),
      member("message", text, offsetof(ShownFinding, message)),
      member("kernel", text, offsetof(ShownFinding, kernel)),
      member("file", text, offsetof(ShownFinding, file)),
      member("line", number, offsetof(ShownFinding, line)),
      member("group", id, offsetof(ShownFinding, group)),
      member("thread", id, offsetof(ShownFinding, thread)),
  });
  return builder.createStructType(file, "", file, 0, 8 * sizeof(ShownFinding), 0, llvm::DINode::FlagZero,
                                  nullptr, members);
}

std::string make_object() {
  llvm::LLVMContext context;
  llvm::Module module(variable_name, context);
  const std::unique_ptr<llvm::TargetMachine> machine = host_machine();
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());

  llvm::Type* const words = llvm::ArrayType::get(llvm::Type::getInt64Ty(context), sizeof(ShownFinding) / 8);
  llvm::GlobalVariable* const variable = module.getOrInsertGlobal(variable_name, words);
  variable->setInitializer(llvm::Constant::getNullValue(words));

  llvm::DIBuilder builder(module);
  llvm::DIFile* const file = builder.createFile("<gridsan>", "");
  llvm::DICompileUnit* const unit =
      builder.createCompileUnit(llvm::dwarf::DW_LANG_C99, file, "gridsan", /*isOptimized=*/false, "", 0);
  variable->addDebugInfo(builder.createGlobalVariableExpression(
      unit, variable_name, "", file, 0, describe_type(builder, file), /*IsLocalToUnit=*/false));
  builder.finalize();
  return emit_object(module, *machine);
}

}  // namespace

ShownFinding& shown_finding() {
  static ShownFinding& instance =
      *LoadedCode(make_object(), /*debuggable=*/true).symbol<ShownFinding*>(variable_name);
  return instance;
}

}  // namespace gridsan
