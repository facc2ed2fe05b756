#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "cli/supervised_tools.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/toolchain.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view help =
    R"(Build a CUDA or SYCL program that checks itself, with nvcc's flags or -fsycl
Usage: gridsan cc [FLAG...] FILE...

What to make:   -o FILE  -c  -dc  -dlink  -lib  -shared  -run  -E  -M  -MM  -MD  -MMD  -MF  -MT  -MP
Sources:        -I  -isystem  -D  -U  -include  -std  -x  -O  -w  --default-stream  --options-file
Device code:    -fsycl  -arch  -gencode  -rdc  --cuda-headers auto|own|toolkit
Other tools:    -Xcompiler  -Xlinker  -l  -L
With no effect: -g  -G  -lineinfo  --use_fast_math  --expt-*  -ccbin  -Xptxas  -fsycl-*, and their like

Examples:
  gridsan cc -O2 app.cu kernels.cu -o app
  gridsan cc -fsycl app.cpp -o app
)";

/// Build systems know nvcc, and its version, by the last two lines.
constexpr std::string_view version =
    R"(gridsan cc, which is not from NVIDIA and makes no code for a GPU, stands in for:
nvcc: NVIDIA (R) Cuda compiler driver
Cuda compilation tools, release 13.0, V13.0.0
)";

/// In the form of `nvcc -v`, from which CMake learns where the toolkit is, and how to link with it.
std::string describe_steps(const CcOptions& options) {
  return fmt::format(R"(#$ TOP={0}
#$ INCLUDES="-I{0}/include"
#$ LIBRARIES="-L{0}/lib64"
#$ {1} -x cuda -arch compute_{2}
#$ {3} "-L{0}/lib64" -lcudadevrt -lcudart_static
)",
                     installed("cuda"), c_compiler, options.build.architecture, cpp_compiler);
}

SourceKind kind_of_input(const std::string& path, const CcOptions& options) {
  const std::optional<std::string>& language = options.language;
  if (!fs::exists(path)) throw InputError(fmt::format("there is no file `{}`", path));
  const SourceKind kind = kind_of_source(path);
  if (!language || kind == SourceKind::linker_input) {
    if (kind == SourceKind::opencl_c) throw InputError(fmt::format("`{}` is OpenCL C, not CUDA", path));
    if (kind == SourceKind::metal) throw InputError(fmt::format("`{}` is Metal, not CUDA", path));
    if (kind == SourceKind::c && options.build.is_sycl) return SourceKind::cpp;  // As DPC++ takes it.
    return kind == SourceKind::unknown ? SourceKind::linker_input : kind;
  }
  if (language == "cu") return SourceKind::cuda;
  if (language == "c++") return SourceKind::cpp;
  if (language == "c") return SourceKind::c;
  throw InputError(fmt::format("-x {}: this is none of cu, c++ and c", *language));
}

BuildOptions build_options(const CcOptions& options) {
  BuildOptions build = options.build;
  // CMake knows nvcc by a macro that only gridsan's own headers can go with.
  const auto is_probe = [](const std::string& input) { return input.ends_with("CMakeCUDACompilerId.cu"); };
  if (std::ranges::any_of(options.inputs, is_probe)) build.headers = CudaHeaders::own;
  return build;
}

class Driver {
 public:
  explicit Driver(const CcOptions& options)
      : options_(options),
        toolchain_(build_options(options), /*uses_cuda=*/!options.build.is_sycl, tools_under(supervisor_)) {}

  int run() {
    switch (options_.goal) {
      case CcGoal::compile:
      case CcGoal::preprocess: compile_each(); break;
      case CcGoal::device_link: write_empty_object(); break;
      case CcGoal::archive: archive(); break;
      default: toolchain_.link(objects(), options_.output.value_or("a.out"));
    }
    return options_.goal == CcGoal::run ? run_program() : exit_clean;
  }

 private:
  [[nodiscard]] Words files() const {
    Words files = options_.inputs;
    std::erase_if(files, [](const std::string& word) { return word.starts_with('-'); });
    if (files.empty()) throw InputError("`gridsan cc` needs a file\n`gridsan cc --help` tells more");
    return files;
  }

  void compile_each() {
    if (options_.output && files().size() > 1)
      throw InputError("-o cannot name the outputs of several files");
    for (const std::string& source : files()) {
      const SourceKind kind = kind_of_input(source, options_);
      if (kind == SourceKind::linker_input) throw InputError(fmt::format("`{}` is no source", source));
      Words flags = options_.output_flags;
      if (options_.goal == CcGoal::preprocess) {
        append(flags, {"-o", options_.output.value_or("-")});
        toolchain_.preprocess(source, kind, flags);
      } else {
        append(flags, {"-c", "-o", options_.output.value_or(fs::path(source).stem().string() + ".o")});
        toolchain_.compile(source, kind, flags);
      }
    }
  }

  Words objects() {
    std::ignore = files();
    Words words = options_.inputs;
    for (std::string& word : words)
      if (!word.starts_with('-')) word = toolchain_.to_object(word, kind_of_input(word, options_));
    return words;
  }

  /// Device code is linked when the program starts, so this step has nothing to add.
  void write_empty_object() {
    toolchain_.compile("/dev/null", SourceKind::c, {"-c", "-o", options_.output.value_or("a_dlink.o")});
  }

  void archive() {
    const std::string library = options_.output.value_or("a.a");
    Words command{"ar", "qcs", library};
    for (const std::string& word : objects())
      if (!word.starts_with('-')) command.push_back(word);
    if (fs::is_regular_file(library)) fs::remove(library);
    toolchain_.run(command, fmt::format("cannot make `{}`", library));
  }

  int run_program() {
    Words command{fs::absolute(options_.output.value_or("a.out"))};
    append(command, options_.run_arguments);
    const Ending ending = supervisor_.run(command);
    return ending.signal != 0 ? exit_by_signal(ending.signal) : ending.status;
  }

  const CcOptions& options_;
  Supervisor supervisor_;
  Toolchain toolchain_;
};

}  // namespace

int execute(const CcOptions& options) {
  if (options.goal == CcGoal::help) return execute(Notice{std::string(help)});
  if (options.goal == CcGoal::version) return execute(Notice{std::string(version)});
  if (options.is_verbose) write_all(STDERR_FILENO, describe_steps(options));
  try {
    return Driver(options).run();
  } catch (const Interrupted& interrupted) {
    return exit_by_signal(interrupted.signal);
  }
}

}  // namespace gridsan
