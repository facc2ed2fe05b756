#include "jit/loaded_code.hpp"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/Debugging/ELFDebugObjectPlugin.h>
#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <atomic>
#include <bit>

#include "ir/expected.hpp"
#include "support/bfloat.hpp"

namespace gridsan {
namespace {

namespace orc = llvm::orc;

/// A half is returned in the same register. Unoptimised, a `__bf16` would need the very function that this
/// is.
template <class Real>
_Float16 to_bfloat(Real value) {
  return std::bit_cast<_Float16>(round_to_bfloat(value));
}

struct Linker {
  orc::ExecutionSession session{checked(
      orc::SelfExecutorProcessControl::Create(nullptr, std::make_unique<orc::InPlaceTaskDispatcher>()))};
  orc::ObjectLinkingLayer layer{session};
  orc::JITDylib& system = session.createBareJITDylib("system");
  std::atomic<std::uint64_t> libraries = 0;

  Linker() {
    // What generated code may call. They are opened by name, as a host program need not have them in scope.
    for (const char* library : {"libc.so.6", "libm.so.6", "libgcc_s.so.1"})
      system.addGenerator(checked(orc::DynamicLibrarySearchGenerator::Load(library, '\0')));
    const auto symbol = [](auto* function) {
      return orc::ExecutorSymbolDef::fromPtr(function, llvm::JITSymbolFlags::Exported);
    };
    checked(
        system.define(orc::absoluteSymbols({{session.intern("__truncsfbf2"), symbol(to_bfloat<float>)},
                                            {session.intern("__truncdfbf2"), symbol(to_bfloat<double>)}})));
  }
};

/// Never destroyed, since programs release their kernels at exit in any order.
Linker& linker() {
  static Linker& instance = *new Linker;
  return instance;
}

/// A layer of its own, so that other code does not pay for the plugin.
orc::ObjectLinkingLayer& layer_for_debuggers() {
  static orc::ObjectLinkingLayer& instance = *[] {
    llvm::Error error = llvm::Error::success();
    auto plugin = std::make_shared<orc::ELFDebugObjectPlugin>(linker().session, /*RequireDebugSections=*/true,
                                                              /*AutoRegisterCode=*/true, error);
    checked(std::move(error));
    auto* const layer = new orc::ObjectLinkingLayer(linker().session);
    layer->addPlugin(std::move(plugin));
    return layer;
  }();
  return instance;
}

const orc::JITTargetMachineBuilder& host() {
  static const orc::JITTargetMachineBuilder detected = [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    orc::JITTargetMachineBuilder builder = checked(orc::JITTargetMachineBuilder::detectHost());
    builder.setRelocationModel(llvm::Reloc::PIC_).setCodeModel(llvm::CodeModel::Small);
    return builder;
  }();
  return detected;
}

}  // namespace

std::unique_ptr<llvm::TargetMachine> host_machine() {
  return checked(orc::JITTargetMachineBuilder(host()).createTargetMachine());
}

std::string host_processor() { return host().getCPU() + host().getFeatures().getString(); }

std::string emit_object(llvm::Module& module, llvm::TargetMachine& machine) {
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile))
    throw std::runtime_error("LLVM cannot generate code for this processor");
  passes.run(module);
  return std::string(object);
}

LoadedCode::LoadedCode(std::string_view object, bool debuggable)
    : library_(linker().session.createBareJITDylib(std::to_string(linker().libraries++))),
      debuggable_(debuggable) {
  library_.addToLinkOrder(linker().system);
  orc::ObjectLinkingLayer& layer = debuggable ? layer_for_debuggers() : linker().layer;
  checked(layer.add(library_, llvm::MemoryBuffer::getMemBufferCopy(object)));
}

LoadedCode::~LoadedCode() {
  if (!debuggable_) llvm::consumeError(linker().session.removeJITDylib(library_));
}

void* LoadedCode::find(std::string_view name) {
  return checked(linker().session.lookup({&library_}, llvm::StringRef(name))).toPtr<void*>();
}

}  // namespace gridsan
