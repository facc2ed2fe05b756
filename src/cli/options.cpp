#include "cli/options.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/check_options.hpp"
#include "cli/oclgrind_flags.hpp"
#include "cli/option_table.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

constexpr const char* launch_footer = R"(The VALUE of an --arg follows the parameter's type:
  scalar, vector, struct   its numbers, in order     n=1000  size=64,16
  global, constant memory  COUNT[:FILL] or @FILE     in=1000:iota  out=1000  x=@x.npy
  local memory             COUNT                     scratch=256
  image                    W[xH[xD]][:FILL]          image=64x48:zeros
  sampler                  its modes                 s=clamp-to-edge,linear,normalized
FILL is uninit (the default), zeros, iota, random, or numbers to repeat. Any number can be an expression.

Example:
  gridsan launch scale.cl --threads 'roundup(N,64)' --group-size 64 --sweep N=1..200 \
      --arg in=N:iota --arg out=N --arg n=N)";

constexpr const char* run_footer = R"(Examples:
  gridsan run host.c -- input.txt
  gridsan run app.cu kernels.cu
  gridsan run --sweep N=1..64 -- python3 script.py {N})";

/// For the commands that run the user's own launches.
void complete(CheckOptions& options) {
  if (options.shard.count > 1 && options.sweep.axes().empty())
    throw InputError("--shard takes a part of a sweep, but there is no --sweep");
  options.settings.breaks = options.breaks || options.starts_gdb;
  if (options.settings.breaks && options.all_devices)
    throw InputError("--break and --gdb follow one device, so they cannot go with `--device all`");
}

}  // namespace

void declare_preprocessor_options(OptionTable& table, Words& into) {
  table.pass_on("-D", "NAME[=VALUE]", "Define a macro", into);
  table.pass_on("-I", "FOLDER", "Look for headers there", into);
}

void declare_launch_options(OptionTable& table, LaunchOptions& options) {
  table.text("--kernel", "NAME", "Needed where the file has more than one", options.kernel);
  table.text("--threads", "X[,Y[,Z]]", "Threads in all: the global size", options.threads);
  table.text("--groups", "X[,Y[,Z]]", "Instead, whole groups", options.groups);
  table.text("--group-size", "X[,Y[,Z]]", "Threads in a group: the local size", options.group_size);
  table.text("--shared-bytes", "N", "CUDA's dynamic shared memory", options.shared_bytes);
  table.list("--arg", "NAME=VALUE", "One for each parameter; see below", options.arguments);
  table.list("--constant", "NAME=VALUE", "One for each of Metal's function constants", options.constants);
  table.list("--print", "NAME", "After the run, print that buffer or image", options.prints);
  table.list("--save", "NAME=FILE.npy", "After the run, save it", options.saves);
  table.repeatable("--build-options", "TEXT", "As for clBuildProgram, or for nvcc",
                   [&](const std::string& text) {
                     options.build_words.insert(options.build_words.end(), {"--build-options", text});
                   });
  declare_preprocessor_options(table, options.build_words);
  declare_sweep_options(table, options.check);
  declare_check_options(table, options.check, /*takes_all_devices=*/true);
}

void declare(OptionTable& table, LaunchOptions& options) {
  table.describe("gridsan launch [OPTION...] FILE", launch_footer);
  declare_launch_options(table, options);
}

void declare(OptionTable& table, RunOptions& options) {
  table.describe(
      "gridsan run [OPTION...] SOURCE... [-- ARG...]\n"
      "       gridsan run [OPTION...] -- PROGRAM [ARG...]",
      run_footer);
  table.take_words_after_dashes(options.program);
  declare_preprocessor_options(table, options.compile_flags);
  table.repeatable(
      "--build-options", "TEXT", "Added to those of each clBuildProgram", [&](const std::string& text) {
        options.check.settings.build_options += text + " ";
        options.check.oclgrind_words.insert(options.check.oclgrind_words.end(), {"--build-options", text});
      });
  table.pass_on("-l", "LIBRARY", "Link with it", options.link_flags);
  table.pass_on("-L", "FOLDER", "Look for libraries there", options.link_flags);
  declare_sweep_options(table, options.check);
  declare_check_options(table, options.check);
}

void complete(const OptionTable& table, LaunchOptions& options) {
  complete(options.check);
  const Words files = table.take_files({"-cl-", "-std="}, options.build_words);
  if (files.empty())
    throw InputError("`gridsan launch` needs a kernel's file\n`gridsan launch --help` has an example");
  if (files.size() > 1) {
    throw InputError(
        fmt::format("`gridsan launch` takes one file, but got `{}` and `{}`\n"
                    "each parameter needs its own --arg, and a value with spaces needs quotes",
                    files[0], files[1]));
  }
  options.file = files.front();
  if (names_sim_file(options.file)) apply_sim_file(options);
}

void complete(const OptionTable& table, RunOptions& options) {
  complete(options.check);
  options.sources = table.take_files(
      {"-std=", "-O", "-g", "-W", "-w", "-f", "-m", "-U", "-pthread", "-arch="}, options.compile_flags);
  if (!options.sources.empty()) return;
  if (options.program.empty())
    throw InputError(
        "`gridsan run` needs something to run\nwrite `gridsan run host.c`, or `gridsan run -- ./program`");
  for (const Words* flags : {&options.compile_flags, &options.link_flags}) {
    if (!flags->empty())
      throw InputError(
          fmt::format("`{}` is for building from source, but no source is given", flags->front()));
  }
}

void declare(OptionTable& table, DevicesOptions& /*options*/) {
  table.describe("gridsan devices [NAME]", "Examples:\n  gridsan devices\n  gridsan devices apple-m1");
}

void complete(const OptionTable& table, DevicesOptions& options) {
  Words no_flags;
  const Words names = table.take_files({}, no_flags);
  if (names.size() > 1) throw InputError("`gridsan devices` shows one device, or lists all");
  if (!names.empty()) options.device = names.front();
}

DeviceProfile chosen_profile(const CheckOptions& options, const ApiRules& api) {
  return load_profile(options.settings.device, api, options.settings.device_overrides);
}

}  // namespace gridsan
