#include "ir/bitcode.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>

namespace gridsan {
namespace {

void append_to_log(const llvm::DiagnosticInfo* diagnostic, void* log) {
  llvm::raw_string_ostream stream(*static_cast<std::string*>(log));
  llvm::DiagnosticPrinterRawOStream printer(stream);
  stream << llvm::LLVMContext::getDiagnosticMessagePrefix(diagnostic->getSeverity()) << ": ";
  diagnostic->print(printer);
  stream << '\n';
}

}  // namespace

void log_diagnostics(llvm::LLVMContext& context, std::string& log) {
  context.setDiagnosticHandlerCallBack(append_to_log, &log, /*RespectFilters=*/true);
}

std::string bitcode_of(const llvm::Module& module) {
  llvm::SmallVector<char, 0> bytes;
  llvm::BitcodeWriter writer(bytes);
  writer.writeModule(module);
  writer.writeStrtab();
  return {bytes.begin(), bytes.end()};
}

}  // namespace gridsan
