#include "frontend/metal/compile.hpp"

#include <fmt/core.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <mutex>

#include "frontend/builtins/link_builtins.hpp"
#include "frontend/common/guarded.hpp"
#include "frontend/metal/constants.hpp"
#include "frontend/metal/make_entry.hpp"
#include "frontend/metal/normalize.hpp"
#include "frontend/metal/translation.hpp"
#include "ir/bitcode.hpp"
#include "support/input_error.hpp"

namespace gridsan::metal {
namespace {

std::string as_diagnostic(std::string_view message) {
  return fmt::format("{}{}\n", message.find("error: ") == std::string_view::npos ? "error: " : "", message);
}

KernelModule link(Code code, const BuildRequest& request) {
  llvm::Module& module = *code.module;
  // A builtin takes its name from a function of the program's that has the same.
  for (KernelPlan& plan : code.plans) {
    if (llvm::Function* const body = module.getFunction(plan.signature.symbol))
      body->setName("msl." + body->getName());
    plan.signature.symbol.insert(0, "msl.");
  }
  normalize(module);
  Constants constants(module, code.constants);
  link_builtins(module);
  constants.define(request.constants);
  KernelModule linked{.sources = std::move(code.sources)};
  for (const auto [plan, name] : llvm::zip_equal(code.plans, request.kernels)) {
    constants.settle(plan);
    linked.kernels.emplace_back(make_entry(module, plan, constants)).name = name;
  }
  linked.bitcode = bitcode_of(module);
  return linked;
}

}  // namespace

struct Library::State {
  /// Runs `work`, and puts what goes wrong with it in `log`. Returns whether nothing did.
  bool guarded(std::string& log, const std::function<void(std::string& log)>& work) {
    const std::scoped_lock lock(mutex);
    // After a crash, the thread's own log must be left alone.
    auto written = std::make_unique<std::string>();
    GuardedEnd end = GuardedEnd::returned;
    try {
      end = run_guarded([&work, &written = *written] { work(written); });
    } catch (const InputError& error) {
      log += *written + as_diagnostic(error.what());
      return false;
    }
    if (end == GuardedEnd::returned) {
      log += *written;
      return true;
    }
    std::ignore = written.release();
    std::ignore = translation.release();
    log += failure_of_compiler(end);
    return false;
  }

  /// Parses if need be, and then does `step`. An error spoils the syntax tree, and may show what the
  /// rewriter must mend: then all starts again. Returns whether there was no error in the end.
  bool translate(std::string& log, const std::function<void()>& step) {
    for (;;) {
      const std::size_t known = mends.size();
      std::string parse_log;
      if (!translation) {
        translation = std::make_unique<Translation>(source, parse_options(source.options), mends);
        parse_log = translation->take_log();
      }
      if (!translation->has_errors()) step();
      log = (is_valid ? "" : parse_log) + translation->take_log();
      if (!translation->has_errors()) return true;
      translation.reset();
      if (mends.size() == known) return false;
    }
  }

  std::optional<Code> generate(std::span<const std::string> names, bool spreads, llvm::LLVMContext& context,
                               std::string& log) {
    std::vector<std::size_t> indices;
    for (const std::string& name : names) {
      indices.push_back(std::ranges::find(functions, name, &Function::name) - functions.begin());
      if (indices.back() == functions.size())
        throw InputError(fmt::format("the library has no function named `{}`", name));
    }
    std::optional<Code> code;
    translate(log, [&] { code = translation->generate(indices, spreads, context); });
    return code;
  }

  const Source source;
  bool is_valid = false;
  std::string log;
  std::vector<Function> functions;
  std::vector<FunctionConstant> constants;

  std::mutex mutex;  ///< Guards what follows.
  Mends mends;
  std::unique_ptr<Translation> translation;
};

Library::Library(Source source) : state_(new State{.source = std::move(source)}) {
  state_->guarded(state_->log, [&](std::string& log) {
    state_->is_valid = state_->translate(log, [&] {
      state_->functions = state_->translation->functions();
      state_->constants = state_->translation->constants();
    });
  });
}

Library::~Library() = default;

bool Library::is_valid() const { return state_->is_valid; }
const std::string& Library::log() const { return state_->log; }
const std::vector<Function>& Library::functions() const { return state_->functions; }
const std::vector<FunctionConstant>& Library::constants() const { return state_->constants; }

std::vector<FunctionConstant> Library::constants_of(const std::string& function) const {
  std::vector<FunctionConstant> used;
  if (constants().empty()) return used;
  std::string ignored;
  state_->guarded(ignored, [&](std::string& log) {
    llvm::LLVMContext context;
    if (const std::optional<Code> code = state_->generate({&function, 1}, false, context, log))
      used = Constants(*code->module, code->constants).used_by(code->plans.front());
  });
  return used;
}

BuildResult Library::build(const BuildRequest& request) const {
  if (!is_valid()) return {.log = log()};
  BuildResult result;
  for (const Function& function : functions()) {
    if (function.stage != Stage::kernel && llvm::is_contained(request.kernels, function.name))
      return {.status = BuildResult::Status::unsupported,
              .log = fmt::format("`{}` is no kernel, and only kernels are supported\n", function.name)};
  }
  state_->guarded(result.log, [&](std::string& log) {
    llvm::LLVMContext context;
    log_diagnostics(context, log);
    std::optional<Code> code =
        state_->generate(request.kernels, request.spreads_argument_buffers, context, log);
    if (!code) return;
    std::string unsupported;
    for (const KernelPlan& plan : code->plans) unsupported += plan.unsupported;
    if (unsupported.empty()) {
      result.module = link(std::move(*code), request);
      result.status = BuildResult::Status::ok;
    } else {
      log = unsupported;
      result.status = BuildResult::Status::unsupported;
    }
  });
  return result;
}

}  // namespace gridsan::metal
