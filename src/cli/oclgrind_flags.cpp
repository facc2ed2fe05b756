#include "cli/oclgrind_flags.hpp"

#include <fmt/format.h>

#include <array>

#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using enum OclgrindFlag::Effect;

constexpr std::array flags{
    OclgrindFlag{"--check-api", false, none, ""},
    OclgrindFlag{"--data-races", false, none, ""},
    OclgrindFlag{"--uniform-writes", false, none, ""},
    OclgrindFlag{"--uninitialized", false, none, ""},
    OclgrindFlag{"-q,--quick", false, none, ""},
    OclgrindFlag{"--disable-pch", false, none, ""},
    OclgrindFlag{"--pch-dir", true, none, ""},
    OclgrindFlag{"--compute-units", true, limit, "resident.compute_units = {0}\n"},
    OclgrindFlag{"--constant-mem-size", true, limit, "memory.constant = {0}\n"},
    OclgrindFlag{"--global-mem-size", true, limit, "memory.global = {0}\nmemory.allocation = {0}\n"},
    OclgrindFlag{"--local-mem-size", true, limit, "memory.shared = {0}\n"},
    OclgrindFlag{"--max-wgsize", true, limit,
                 "launch.max_group_threads = {0}\nlaunch.max_group_size = [{0}, {0}, {0}]\n"},
    OclgrindFlag{"--global-mem", false, refused, "mark buffers with `dump` in the .sim file, or use --print"},
    OclgrindFlag{"-i,--interactive", false, refused, "there is no debugger; printf works in kernels"},
    OclgrindFlag{"--inst-counts", false, refused, "kernels are compiled, and their instructions not counted"},
    OclgrindFlag{"--dump-spir", false, refused, "kernels are not compiled to SPIR"},
    OclgrindFlag{"--plugins", true, refused, "there are no plugins; --json gives the findings as data"},
};

}  // namespace

std::span<const OclgrindFlag> oclgrind_flags() { return flags; }

void apply_flag(const OclgrindFlag& flag, const std::string& value, CheckOptions& options) {
  if (flag.effect == none) return;
  if (flag.effect == refused)
    throw InputError(fmt::format("gridsan has no counterpart of this flag of Oclgrind\n{}", flag.detail));
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(value);
  if (!number || *number <= 0) throw InputError(fmt::format("`{}` is no positive number", value));
  const std::string lines = fmt::format(fmt::runtime(flag.detail), *number);
  load_profile("", opencl_rules, lines);
  options.settings.device_overrides += lines;
  options.oclgrind_words.insert(options.oclgrind_words.end(), {std::string(flag.names), value});
}

void apply_sim_file(LaunchOptions& options) {
  if (!options.arguments.empty())
    throw InputError(fmt::format("`{}` gives the arguments, so --arg cannot go with it", options.file));
  const SimFile& sim = options.sim.emplace(read_sim_file(options.file));
  options.file = sim.program;
  if (!options.kernel) options.kernel = sim.kernel;
  if (!options.threads && !options.groups) options.threads = fmt::format("{}", fmt::join(sim.threads, ","));
  if (!options.group_size) options.group_size = fmt::format("{}", fmt::join(sim.group_size, ","));
}

}  // namespace gridsan
