#include "runtime/program.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <stdexcept>

#include "engine/engine.hpp"
#include "jit/kernel_compiler.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

/// The lines of each file. A large one is split once, as each place of each finding is looked up.
using Sources = std::map<std::string, std::vector<std::string>>;

Sources lines_of(const KernelModule& module) {
  Sources sources;
  for (const auto& [file, text] : module.sources) {
    const std::vector<std::string_view> lines = split(text, '\n');
    sources[file].assign(lines.begin(), lines.end());
  }
  return sources;
}

std::optional<Location> locate_in(const Sources& sources, const SourcePosition& position) {
  if (position.file.empty()) return std::nullopt;
  Location location{.file = position.file, .line = position.line, .column = position.column};
  const auto source = sources.find(position.file);
  if (source == sources.end()) return location;
  const std::vector<std::string>& lines = source->second;
  if (position.line - 1 < lines.size()) location.text = lines[position.line - 1];
  if (location.text.ends_with('\r')) location.text.pop_back();
  return location;
}

/// A kernel that has been prepared, or the reason why it cannot be.
struct Kernel {
  std::shared_ptr<KernelCompiler> compiler;
  std::string problem;
};

}  // namespace

struct Program::State {
  Engine& engine;
  std::shared_ptr<const Sources> sources;
  std::mutex mutex;
  std::map<std::size_t, Kernel> kernels;
  VariableTable variables;

  const Kernel& kernel(const KernelModule& module, std::size_t index) {
    const std::scoped_lock lock(mutex);
    const auto [entry, is_new] = kernels.try_emplace(index);
    try {
      if (is_new)
        entry->second.compiler = std::make_shared<KernelCompiler>(
            module, module.kernels.at(index),
            CodeRules{engine.device().lockstep_lanes, engine.options().debuggable});
    } catch (const std::exception& error) {
      entry->second.problem = error.what();
    }
    return entry->second;
  }

  /// Gives a variable its memory when the first kernel that can reach it runs.
  VariableTable create_variables(const std::vector<ProgramVariable>& wanted,
                                 std::span<std::byte> home_of_first = {}) {
    const std::scoped_lock lock(mutex);
    std::vector<const ProgramVariable*> fresh;
    for (const ProgramVariable& variable : wanted) {
      if (variables.contains(variable.number)) continue;
      if (variable.size > engine.device().allocation_bytes)
        throw std::runtime_error("`" + variable.name + "` is too large for the device");
      const bool is_hosts = !home_of_first.empty() && &variable == wanted.data();
      if (is_hosts && home_of_first.size() != variable.size)
        throw std::runtime_error("`" + variable.name +
                                 "` has one size on the host and another on the device");
      auto storage =
          is_hosts ? std::make_shared<Storage>(home_of_first) : std::make_shared<Storage>(variable.size);
      if (!is_hosts) std::ranges::copy(variable.contents, storage->data());
      storage->mark_defined(0, variable.size);
      variables[variable.number] = engine.memory().add({.storage = std::move(storage),
                                                        .size = variable.size,
                                                        .kernel_writes = !variable.is_constant,
                                                        .host_addressable = is_hosts,
                                                        .name = variable.name});
      if (!is_hosts) fresh.push_back(&variable);
    }
    for (const ProgramVariable* variable : fresh) {
      for (const auto [offset, target] : variable->pointers) {
        const std::uint64_t address = variables.at(target)->address + addend_at(*variable, offset);
        std::memcpy(variables.at(variable->number)->storage->data() + offset, &address, sizeof address);
      }
    }
    VariableTable table;
    for (const ProgramVariable& variable : wanted) table[variable.number] = variables.at(variable.number);
    return table;
  }

  static std::uint64_t addend_at(const ProgramVariable& variable, std::uint64_t offset) {
    std::uint64_t addend = 0;
    std::memcpy(&addend, &variable.contents[offset], sizeof addend);
    return addend;
  }
};

Program::Program(KernelModule module, Engine& engine)
    : module_(std::move(module)),
      state_(new State{.engine = engine, .sources = std::make_shared<const Sources>(lines_of(module_))}) {}

Program::~Program() { reset_variables(); }

void Program::reset_variables() {
  const std::scoped_lock lock(state_->mutex);
  for (const auto& [number, variable] : state_->variables) state_->engine.memory().retire(*variable, {});
  state_->variables.clear();
}

std::optional<Location> Program::locate(const SourcePosition& position) const {
  return locate_in(*state_->sources, position);
}

KernelResources Program::resources(std::size_t kernel) {
  const Kernel& prepared = state_->kernel(module_, kernel);
  return prepared.compiler ? prepared.compiler->info().resources : KernelResources{};
}

bool Program::accesses(std::size_t kernel, const Parameter& parameter) {
  const Kernel& prepared = state_->kernel(module_, kernel);
  const auto is_accessed = [&](const ObjectInfo& object) {
    return object.source == ObjectInfo::Source::argument && object.index == parameter.offset &&
           (object.read || object.written);
  };
  return prepared.compiler && std::ranges::any_of(prepared.compiler->info().objects, is_accessed);
}

std::shared_ptr<const MemoryObject> Program::variable(const std::string& symbol, std::span<std::byte> home) {
  const std::vector<ProgramVariable> found = find_variable(module_, symbol);
  if (found.empty()) return nullptr;
  return state_->create_variables(found, home).at(found.front().number);
}

KernelOutcome Program::run(const KernelRun& launch) {
  const Kernel& kernel = state_->kernel(module_, launch.kernel);
  static const KernelInfo no_info;
  VariableTable variables;
  const LaunchRequest request{.signature = module_.kernels.at(launch.kernel),
                              .info = kernel.compiler ? kernel.compiler->info() : no_info,
                              .compile = [&](const Variant& variant) -> const CompiledKernel& {
                                if (!kernel.compiler) throw std::runtime_error(kernel.problem);
                                return kernel.compiler->compile(variant);
                              },
                              .locate = [this](const SourcePosition& position) { return locate(position); },
                              .variables = variables,
                              .geometry = launch.geometry,
                              .arguments = launch.arguments.block,
                              .shared_bytes = launch.arguments.shared_bytes,
                              .dynamic_shared_bytes = launch.arguments.dynamic_shared_bytes,
                              .caller = launch.caller,
                              .record_footprints = launch.record_footprints,
                              .observations = launch.observations,
                              .pool_marks = launch.pool_marks};
  try {
    variables = state_->create_variables(request.info.variables);
  } catch (const std::exception&) {
    state_->engine.sink().report(describe_failure(request));
    return {.completed = false};
  }

  LaunchResult result = state_->engine.run(request);
  for (Footprint& footprint : result.footprints) {
    // A footprint can outlive its program.
    footprint.locate = [sources = state_->sources, owner = kernel.compiler,
                        compiled = result.kernel](SiteId site) {
      return locate_in(*sources, compiled->info.sites.at(site).position);
    };
  }
  return {.completed = result.completed, .fault = result.fault, .footprints = std::move(result.footprints)};
}

}  // namespace gridsan
