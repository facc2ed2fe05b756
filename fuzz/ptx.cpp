// Inline PTX, parsed and translated. Each line of the input is one `asm` statement, with the operands below.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include "frontend/ptx/translate.hpp"
#include "support/text.hpp"
#include "target.hpp"

namespace gridsan::fuzz {
namespace {

/// $0 to $3 are outputs of 32, 64 and 16 bits and a float. $4 to $7 are such inputs, $8 is a pointer, $9 a
/// constant, and the last gives $0 a value.
constexpr const char* constraints = "=r,=l,=h,=f,r,l,h,f,l,n,0";

void add_statements(llvm::Module& module, std::string_view lines) {
  llvm::IRBuilder<> builder(module.getContext());
  std::vector<llvm::Type*> types{builder.getInt32Ty(), builder.getInt64Ty(), builder.getInt16Ty(),
                                 builder.getFloatTy()};
  llvm::Type* const outputs = llvm::StructType::get(module.getContext(), types);
  types.insert(types.end(), {builder.getPtrTy(), builder.getInt32Ty(), builder.getInt32Ty()});
  auto* const user = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), types, false),
                                            llvm::GlobalValue::ExternalLinkage, "user", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", user));
  std::vector<llvm::Value*> inputs;
  for (llvm::Argument& argument : user->args()) inputs.push_back(&argument);
  inputs.at(5) = builder.getInt32(8);
  for (const std::string_view line : split(lines, '\n'))
    builder.CreateCall(
        llvm::InlineAsm::get(llvm::FunctionType::get(outputs, types, false), line, constraints, true),
        inputs);
  builder.CreateRetVoid();
}

}  // namespace

void try_input(std::string_view input) {
  llvm::LLVMContext context;
  llvm::Module module("", context);
  add_statements(module, input);
  ptx::translate_inline_assembly(module);
  expect(!llvm::verifyModule(module, &llvm::errs()), "the translation is valid IR");
}

}  // namespace gridsan::fuzz
