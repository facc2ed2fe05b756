#include "api/cuda/module.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "api/cuda/allocation.hpp"
#include "frontend/cuda/compile.hpp"

namespace gridsan::cuda {
namespace {

/// What the host side of an object passes to __cudaRegisterFatBinary.
struct FatBinaryWrapper {
  std::uint32_t magic;
  std::uint32_t version;
  const void* data;
};

struct HostVariable {
  std::string name;
  std::span<std::byte> bytes;
};

/// One object's device code. Its address is its handle.
struct Unit {
  std::string blob;  ///< Empty if gridsan did not build it.
  std::vector<HostVariable> variables;

  // Set when it is loaded.
  std::shared_ptr<Program> program;
  std::shared_ptr<const DeviceCode> code;  ///< Without its module, which the program has.
  std::size_t index_in_code = 0;

  [[nodiscard]] std::string symbol_of(const std::string& name) const {
    return code->symbol_of(index_in_code, name);
  }
};

struct Symbol {
  Unit* unit = nullptr;
  std::string name;
  std::optional<Kernel> kernel;
};

struct Registry {
  std::deque<Unit> units;
  std::map<const void*, Symbol> kernels;
  std::map<const void*, Symbol> variables;
};

Unit& unit_of(void** handle) { return *static_cast<Unit*>(static_cast<void*>(handle)); }

/// Host code uses a managed variable's stand-in directly, so that is where the variable lives.
void bind_managed_variables(const Unit& unit) {
  for (const HostVariable& variable : unit.variables) {
    const std::string symbol = unit.symbol_of(variable.name);
    if (!unit.code->managed_variables.contains(symbol)) continue;
    if (Memory memory = unit.program->variable(symbol, variable.bytes)) adopt({}, std::move(memory));
  }
}

/// Compiles a unit, and if it is relocatable, all others that are.
void load(Registry& registry, Unit& unit) {
  if (unit.program) return;
  if (unit.blob.empty())
    refuse(cudaErrorNoKernelImageForDevice,
           {.kind = Kind::unsupported,
            .message = "the device code is machine code or PTX, which gridsan cannot run",
            .help = "build the program with `gridsan cc` in place of nvcc"});
  std::vector<Unit*> members;
  std::vector<std::string_view> blobs;
  for (Unit& other : registry.units) {
    const bool joins =
        !other.program && !other.blob.empty() && is_relocatable(unit.blob) && is_relocatable(other.blob);
    if (&other != &unit && !joins) continue;
    members.push_back(&other);
    blobs.emplace_back(other.blob);
  }
  const auto code = std::make_shared<DeviceCode>(compile(blobs));
  const std::shared_ptr<Program> program = simulator().load(std::move(code->module));
  for (std::size_t index = 0; index < members.size(); ++index) {
    members[index]->program = program;
    members[index]->code = code;
    members[index]->index_in_code = index;
    bind_managed_variables(*members[index]);
  }
}

/// The program can use its managed variables before it makes any call, so they need their first values now.
void initialize_managed_variables(const Unit& unit) {
  if (unit.variables.empty() || unit.blob.empty()) return;
  DeviceCode code = compile(std::array{std::string_view(unit.blob)});
  if (code.managed_variables.empty()) return;
  const std::shared_ptr<Program> scratch = simulator().load(std::move(code.module));
  for (const HostVariable& variable : unit.variables) {
    const std::string symbol = code.symbol_of(0, variable.name);
    if (!code.managed_variables.contains(symbol)) continue;
    if (const Memory first = scratch->variable(symbol))
      std::copy_n(first->storage->data(), std::min(first->size, variable.bytes.size()),
                  variable.bytes.data());
  }
}

Kernel& kernel_in(Registry& registry, const void* function) {
  const auto found = registry.kernels.find(function);
  require(found != registry.kernels.end(), cudaErrorInvalidDeviceFunction,
          "the function is not `__global__`");
  auto& [unit, name, kernel] = found->second;
  if (kernel) return *kernel;
  load(registry, *unit);
  const std::vector<KernelSignature>& all = unit->program->module().kernels;
  const auto signature = std::ranges::find(all, unit->symbol_of(name), &KernelSignature::symbol);
  if (signature == all.end())
    refuse(cudaErrorInvalidDeviceFunction,
           {.message = fmt::format("the device code has no kernel `{}`", name),
            .help = "kernels, and the launches that instantiate them, must not depend on `__CUDA_ARCH__`"});
  return kernel.emplace(
      Kernel{.program = unit->program, .index = static_cast<std::size_t>(signature - all.begin())});
}

}  // namespace

Kernel find_kernel(const void* function) { return kernel_in(*lock_global<Registry>(), function); }

void set_dynamic_shared_limit(const void* function, std::uint64_t bytes) {
  kernel_in(*lock_global<Registry>(), function).dynamic_shared_limit = bytes;
}

Memory find_variable(const void* symbol) {
  const auto registry = lock_global<Registry>();
  const auto found = registry->variables.find(symbol);
  if (found == registry->variables.end())
    refuse(cudaErrorInvalidSymbol,
           {.message = "the symbol is no `__device__` or `__constant__` variable",
            .help = "pass the variable itself: not its address, its name in quotes, or an element"});
  Unit& unit = *found->second.unit;
  load(*registry, unit);
  Memory memory = unit.program->variable(unit.symbol_of(found->second.name));
  require(memory != nullptr, cudaErrorInvalidSymbol, "the device code has no variable `{}`",
          found->second.name);
  return memory;
}

extern "C" {

void** __cudaRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  Unit unit{.blob = std::string(blob_at(wrapper->data).value_or(""))};
  return static_cast<void**>(
      static_cast<void*>(&lock_global<Registry>()->units.emplace_back(std::move(unit))));
}

/// The arguments that follow the name are always empty.
void __cudaRegisterFunction(void** handle, const void* function, const char* name) {
  lock_global<Registry>()->kernels[function] = {.unit = &unit_of(handle), .name = name};
}

void __cudaRegisterVar(void** handle, std::byte* symbol, const char* /*address*/, const char* name,
                       int /*is_extern*/, size_t size) {
  const auto registry = lock_global<Registry>();
  registry->variables[symbol] = {.unit = &unit_of(handle), .name = name};
  unit_of(handle).variables.push_back({.name = name, .bytes = {symbol, size}});
}

void __cudaRegisterFatBinaryEnd(void** handle) {
  api_call(__func__, [&] { initialize_managed_variables(unit_of(handle)); });
}

/// The code stays, for the static destructors that run after this.
void __cudaUnregisterFatBinary(void** /*handle*/) {}

}  // extern "C"

}  // namespace gridsan::cuda
