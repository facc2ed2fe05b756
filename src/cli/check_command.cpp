#include "cli/check_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/check_jobs.hpp"
#include "cli/commands.hpp"
#include "cli/option_table.hpp"
#include "cli/recorder.hpp"
#include "cli/supervisor.hpp"
#include "support/exit_status.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "toolchain/compile_database.hpp"

namespace gridsan {
namespace {

constexpr double longest_budget = 86400;

constexpr const char* footer =
    R"(Each kernel's barriers are proved uniform, reproduced as divergent, or unknown. Small launches are searched
for races, undefined values and overruns in shared and private memory. Every error comes with a launch that
shows it. FILE is a .cl, .cu or .metal file, or a SYCL source.

Examples:
  gridsan check kernels.cl
  gridsan check -p build
  gridsan check scan.cu --kernel 'scan<float>' --group-size 256 --arg n=4096)";

double parse_budget(const std::string& text) {
  const double seconds = parse_number<double>(text).value_or(0);
  if (!(seconds > 0 && seconds <= longest_budget))
    throw InputError(fmt::format("this is not a number of seconds above 0 and up to {}", longest_budget));
  return seconds;
}

/// One for each file, with the flags that it is built with.
std::vector<LaunchOptions> files_to_check(const StaticCheckOptions& options) {
  std::vector<CompileCommand> commands;
  if (options.database_folder)
    commands = commands_for(*options.database_folder, options.files);
  else
    for (const std::string& file : options.files) commands.push_back({.file = file});
  std::vector<LaunchOptions> files;
  for (const CompileCommand& command : commands) {
    LaunchOptions& file = files.emplace_back(options.launch);
    file.file = command.file;
    file.build_words.insert(file.build_words.begin(), command.build_words.begin(), command.build_words.end());
    if (options.files.empty() && !may_hold_kernels(file)) files.pop_back();
  }
  if (files.empty())
    throw InputError(
        fmt::format("-p {}: no file there is CUDA, OpenCL C, Metal or SYCL", *options.database_folder));
  return files;
}

class StaticCheck {
 public:
  StaticCheck(const StaticCheckOptions& options, Recorder& recorder)
      : options_(options),
        recorder_(recorder),
        context_{read_pins(options.launch), options.inputs_folder, recorder} {}

  /// Gives the exit status, findings aside.
  int run() {
    const std::vector<LaunchOptions> files = files_to_check(options_);
    for (const LaunchOptions& file : files) {
      // One file that does not compile must not cost the user the findings in the rest.
      try {
        check_file(file);
      } catch (const NoSuchKernel&) {
        if (files.size() == 1) throw;
      } catch (const InputError& error) {
        if (files.size() == 1) throw;
        print_failure(error.what());
        status_ = exit_cannot_start;
      }
    }
    if (kernels_ == 0 && status_ == exit_clean)
      throw InputError(options_.launch.kernel
                           ? fmt::format("no file has a kernel named `{}`", *options_.launch.kernel)
                           : "no file has a kernel");
    for (const auto& [name, value] : context_.pins.arguments)
      if (are_inputs_known_ && !inputs_.contains(name))
        throw InputError(fmt::format("--arg {0}={1}: no kernel has a parameter named `{0}`", name, value));
    return status_;
  }

 private:
  void check_file(const LaunchOptions& file) {
    std::unique_ptr<StopWatcher> watcher = recorder_.watch_build_of(file.file);
    const std::vector<CheckJob> jobs = jobs_for(file, context_);
    watcher.reset();
    run_check_jobs(jobs, options_.budget_seconds, file.check.settings.workers,
                   [&](const CheckJob& job, const CheckedJob& result) { record(file.file, job, result); });
  }

  void record(const std::string& file, const CheckJob& job, const CheckedJob& result) {
    ++kernels_;
    const KernelReport& report = result.report;
    for (const Finding& finding : report.findings) recorder_.report(finding);
    for (std::uint64_t launch = 0; launch < report.launches; ++launch) recorder_.count_launch();
    are_inputs_known_ &= result.has_begun;
    inputs_.insert(report.inputs.begin(), report.inputs.end());
    recorder_.add_kernel({.name = job.name,
                          .file = file,
                          .barriers = std::string(name_of(report.barriers)),
                          .barrier_count = report.barrier_count,
                          .needs = report.needs,
                          .seconds = result.seconds});
  }

  const StaticCheckOptions& options_;
  Recorder& recorder_;
  CheckContext context_;
  std::set<std::string> inputs_;
  bool are_inputs_known_ = true;
  std::size_t kernels_ = 0;
  int status_ = exit_clean;
};

}  // namespace

void declare(OptionTable& table, StaticCheckOptions& options) {
  LaunchOptions& launch = options.launch;
  table.describe("gridsan check [OPTION...] FILE...", footer);
  table.text("--kernel", "NAME", "Only this one; by default all", launch.kernel);
  table.text("-p", "FOLDER", "Take flags, and if none is given the files, from its compile_commands.json",
             options.database_folder);
  table.text("--group-size", "X[,Y[,Z]]", "Only groups of this size", launch.group_size);
  table.text("--threads", "X[,Y[,Z]]", "Only launches of so many threads", launch.threads);
  table.text("--groups", "X[,Y[,Z]]", "Instead, of so many whole groups", launch.groups);
  table.text("--shared-bytes", "N", "Only with this much dynamic shared memory", launch.shared_bytes);
  table.list("--arg", "NAME=VALUE", "Only with this value, written as for `gridsan launch`",
             launch.arguments);
  table.list("--constant", "NAME=VALUE", "The same for one of Metal's function constants", launch.constants);
  table.single("--budget", "SECONDS", "Processor time for each kernel; default 10",
               [&](const std::string& text) { options.budget_seconds = parse_budget(text); });
  table.single("--save-inputs", "FOLDER", "For buffers that a command needs; default gridsan-inputs",
               [&](const std::string& folder) { options.inputs_folder = folder; });
  table.repeatable("--build-options", "TEXT", "As for clBuildProgram, or for nvcc",
                   [&](const std::string& text) { append(launch.build_words, {"--build-options", text}); });
  declare_preprocessor_options(table, launch.build_words);
  declare_check_options(table, launch.check);
}

void complete(const OptionTable& table, StaticCheckOptions& options) {
  for (const std::string& file : table.take_files({"-cl-", "-std="}, options.launch.build_words))
    if (std::ranges::count(options.files, file) == 0) options.files.push_back(file);
  if (options.files.empty() && !options.database_folder)
    throw InputError("`gridsan check` needs a file, or -p and a folder\n`gridsan check --help` has examples");
}

int execute(const StaticCheckOptions& options) {
  Recorder recorder(options.launch.check);
  try {
    return recorder.conclude(StaticCheck(options, recorder).run());
  } catch (const Interrupted& interrupted) {
    return recorder.conclude_interrupted(interrupted.signal);
  }
}

}  // namespace gridsan
