#include "cli/options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/not_supported.hpp"
#include "cli/oclgrind_flags.hpp"
#include "findings/checks.hpp"
#include "profiles/overrides.hpp"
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

/// Declares the options of one command. Each is handed, as it is met, to a function that takes its value.
class OptionTable {
 public:
  using Take = std::function<void(const std::string&)>;

  explicit OptionTable(CLI::App& command) : command_(command) { command.allow_extras(); }

  void repeatable(const std::string& name, const char* value, const char* help, Take take) {
    declare(name, value, help, std::move(take))->take_all()->trigger_on_parse();
  }

  void single(const std::string& name, const char* value, const char* help, Take take) {
    declare(name, value, help, std::move(take))->take_last();
  }

  /// Where it is given more than once, the lists are joined.
  void comma_list(const std::string& name, const char* value, const char* help, Take take) {
    declare(name, value, help, std::move(take))->join(',');
  }

  void text(const std::string& name, const char* value, const char* help, std::optional<std::string>& into) {
    single(name, value, help, [&into](const std::string& word) { into = word; });
  }

  void list(const std::string& name, const char* value, const char* help, Words& into) {
    repeatable(name, value, help, [&into](const std::string& word) { into.push_back(word); });
  }

  /// A compiler's option, which is passed on joined to its value.
  void pass_on(const std::string& name, const char* value, const char* help, Words& into) {
    repeatable(name, value, help, [&into, name](const std::string& word) { into.push_back(name + word); });
  }

  void not_supported(const std::string& name) {
    const auto refuse = [name](const CLI::results_t&) -> bool { refuse_as_not_supported(name); };
    command_.add_option(name, refuse)->group("");
  }

  /// The help leaves these out.
  void oclgrind_flag(const OclgrindFlag& flag, CheckOptions& options) {
    const auto take = [&](const std::string& value) { apply_flag(flag, value, options); };
    CLI::Option* const option = declare(std::string(flag.names), "", "", take)->take_last()->group("");
    if (!flag.takes_value) option->expected(0);
  }

  void flag(const std::string& name, const char* help, bool& into) { command_.add_flag(name, into, help); }

 private:
  CLI::Option* declare(const std::string& name, const char* value, const char* help, Take take) {
    const auto take_each = [name, take = std::move(take)](const CLI::results_t& words) {
      try {
        for (const std::string& word : words) take(word);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
      }
      return true;
    };
    return command_.add_option(name, take_each, help)->type_name(value);
  }

  CLI::App& command_;
};

void declare_check_options(OptionTable& table, CheckOptions& options) {
  Settings& settings = options.settings;
  table.single("--device", "NAME", "A profile from `gridsan devices`, or the path of one",
               [&](const std::string& name) {
                 refuse_planned_device(name);
                 load_profile(name);
                 settings.device = name;
               });
  table.repeatable("--sweep", "NAME=FROM..TO[:STEP]", "Repeat for each value; also NAME=A,B,C",
                   [&](const std::string& text) { options.sweep.add(text); });
  table.comma_list("--checks", "LIST", "Such as -data-race, +leak or none",
                   [&](const std::string& list) { settings.checks = parse_checks(list); });
  table.text("--json", "FILE", "Also write the report there", options.json_path);
  table.text("--log", "FILE", "Also write the text there", options.log_path);
  table.single("--timeout", "SECONDS", "A group that runs longer is a hang; default 60, 0 for none",
               [&](const std::string& text) { settings.timeout_seconds = parse_timeout(text); });
  table.single("--threads-on-host,--num-threads", "N", "Worker threads; default all cores",
               [&](const std::string& text) { settings.workers = parse_workers(text); });
  table.single("--cuda-headers", "auto|own|toolkit", "gridsan's, or those of an installed CUDA toolkit",
               [&](const std::string& name) { options.cuda_headers = parse_cuda_headers(name); });
  table.flag("--werror", "Warnings become errors", options.warnings_are_errors);
  for (const OclgrindFlag& flag : oclgrind_flags()) table.oclgrind_flag(flag, options);
  for (const char* name : {"--sarif", "--html", "--shard", "--suppressions"}) table.not_supported(name);
}

void declare_preprocessor_options(OptionTable& table, Words& into) {
  table.pass_on("-D", "NAME[=VALUE]", "Define a macro", into);
  table.pass_on("-I", "FOLDER", "Look for headers there", into);
}

void declare_launch(CLI::App& command, LaunchOptions& options) {
  command.footer(launch_footer);
  OptionTable table(command);
  table.text("--kernel", "NAME", "Needed where the file has more than one", options.kernel);
  table.text("--threads", "X[,Y[,Z]]", "Threads in all: the global size", options.threads);
  table.text("--groups", "X[,Y[,Z]]", "Instead, whole groups", options.groups);
  table.text("--group-size", "X[,Y[,Z]]", "Threads in a group: the local size", options.group_size);
  table.text("--shared-bytes", "N", "CUDA's dynamic shared memory", options.shared_bytes);
  table.list("--arg", "NAME=VALUE", "One for each parameter; see below", options.arguments);
  table.list("--print", "NAME", "After the run, print that buffer or image", options.prints);
  table.list("--save", "NAME=FILE.npy", "After the run, save it", options.saves);
  table.repeatable("--build-options", "TEXT", "As for clBuildProgram, or for nvcc",
                   [&](const std::string& text) {
                     options.build_words.insert(options.build_words.end(), {"--build-options", text});
                   });
  declare_preprocessor_options(table, options.build_words);
  declare_check_options(table, options.check);
}

void declare_run(CLI::App& command, RunOptions& options) {
  command.footer(run_footer);
  OptionTable table(command);
  declare_preprocessor_options(table, options.compile_flags);
  table.repeatable(
      "--build-options", "TEXT", "Added to those of each clBuildProgram", [&](const std::string& text) {
        options.check.settings.build_options += text + " ";
        options.check.oclgrind_words.insert(options.check.oclgrind_words.end(), {"--build-options", text});
      });
  table.pass_on("-l", "LIBRARY", "Link with it", options.link_flags);
  table.pass_on("-L", "FOLDER", "Look for libraries there", options.link_flags);
  declare_check_options(table, options.check);
}

/// Sorts the words that no option took. Those with one of the prefixes are a compiler's flags.
Words take_files(const CLI::App& command, std::initializer_list<std::string_view> flag_prefixes,
                 Words& flags) {
  Words files;
  for (std::string& word : command.remaining()) {
    if (starts_with_any(word, flag_prefixes)) {
      flags.push_back(std::move(word));
    } else if (word.starts_with('-')) {
      throw InputError(fmt::format("`{1}` is no option of `gridsan {0}`\n`gridsan {0} --help` lists them",
                                   command.get_name(), word));
    } else {
      files.push_back(std::move(word));
    }
  }
  return files;
}

LaunchOptions complete_launch(const CLI::App& command, LaunchOptions options) {
  const Words files = take_files(command, {"-cl-", "-std="}, options.build_words);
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
  return options;
}

RunOptions complete_run(const CLI::App& command, RunOptions options) {
  options.sources =
      take_files(command, {"-std=", "-O", "-g", "-W", "-f", "-U", "-pthread"}, options.compile_flags);
  if (!options.sources.empty()) return options;
  if (options.program.empty())
    throw InputError(
        "`gridsan run` needs something to run\nwrite `gridsan run host.c`, or `gridsan run -- ./program`");
  for (const Words* flags : {&options.compile_flags, &options.link_flags}) {
    if (!flags->empty())
      throw InputError(
          fmt::format("`{}` is for building from source, but no source is given", flags->front()));
  }
  return options;
}

DevicesOptions complete_devices(const CLI::App& command) {
  Words no_flags;
  const Words names = take_files(command, {}, no_flags);
  if (names.size() > 1) throw InputError("`gridsan devices` shows one device, or lists all");
  return names.empty() ? DevicesOptions{} : DevicesOptions{.device = names.front()};
}

/// Cuts off what follows `--`, which is none of gridsan's business.
Words take_program(Words& words) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes == words.end()) return {};
  Words program(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return program;
}

/// Shows the files in a command's usage line. They are not declared, as they mix with compilers' flags.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App* command, std::string name) const override {
    if (command->get_name() == "launch") return "Usage: gridsan launch [OPTION...] FILE\n";
    if (command->get_name() == "devices") return "Usage: gridsan devices [NAME]\n";
    if (command->get_name() != "run") return Formatter::make_usage(command, std::move(name));
    return "Usage: gridsan run [OPTION...] SOURCE... [-- ARG...]\n"
           "       gridsan run [OPTION...] -- PROGRAM [ARG...]\n";
  }
};

}  // namespace

DeviceProfile chosen_profile(const CheckOptions& options, const ApiRules& api) {
  return load_profile(
      options.settings.device.empty() ? std::string(api.default_device) : options.settings.device,
      options.settings.device_overrides);
}

Request parse_command_line(Words words) {
  if (!words.empty()) refuse_planned_command(words.front());
  if (!words.empty() && words.front() == "cc") return parse_nvcc_flags({words.begin() + 1, words.end()});
  LaunchOptions launch;
  RunOptions run{.program = take_program(words)};

  CLI::App app("A sanitizer for GPU programs that needs no GPU", "gridsan");
  app.formatter(std::make_shared<HelpFormatter>());
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "gridsan " GRIDSAN_VERSION);
  CLI::App& run_command = *app.add_subcommand("run", "Run a whole program under the checks");
  CLI::App& launch_command = *app.add_subcommand("launch", "Run one kernel, with no host program");
  app.add_subcommand("cc", "Build a CUDA program that checks itself, with nvcc's flags");
  const CLI::App& devices_command =
      *app.add_subcommand("devices", "List the device profiles, or show one")->allow_extras();
  declare_run(run_command, run);
  declare_launch(launch_command, launch);

  const std::string usage = "the commands are run, launch, cc and devices; `gridsan --help` tells more";
  const auto is_first_word = [&](const CLI::App* command) { return command->get_name() == words.front(); };
  if (!words.empty() && !words.front().starts_with('-') && app.get_subcommands(is_first_word).empty())
    throw InputError(fmt::format("`{}` is no command\n{}", words.front(), usage));
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return Notice{.text = app.help()};
  } catch (const CLI::CallForVersion& version) {
    return Notice{.text = fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }

  if (run_command.parsed()) return complete_run(run_command, std::move(run));
  if (!run.program.empty()) throw InputError("only `gridsan run` takes words after `--`");
  if (launch_command.parsed()) return complete_launch(launch_command, std::move(launch));
  if (devices_command.parsed()) return complete_devices(devices_command);
  throw InputError("no command is given\n" + usage);
}

}  // namespace gridsan
