#include "toolchain/nvcc_flags.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "frontend/opencl/compile.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

// In each list of names, spaces stand between them.

/// These only steer nvcc's own code generator or warnings, or ask for what Clang always does.
constexpr std::string_view idle_switches =
    "g debug G device-debug lineinfo generate-line-info use_fast_math expt-relaxed-constexpr "
    "expt-extended-lambda extended-lambda Wno-deprecated-gpu-targets Wno-deprecated-declarations "
    "forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts keep "
    "keep-device-functions res-usage resource-usage restrict allow-unsupported-compiler m64 dlto lto "
    "extra-device-vectorization src-in-ptx source-in-ptx err-no display-error-number no-compress "
    "Wreorder Wext-lambda-captures-this Wdefault-stream-launch Wmissing-launch-bounds save-temps";
constexpr std::string_view idle_options =
    "ccbin compiler-bindir Xptxas ptxas-options Xnvlink nvlink-options Xfatbin Xcudafe Xcicc Xarchive "
    "maxrregcount ftz prec-div prec-sqrt fmad cudart cudadevrt keep-dir t threads split-compile m machine "
    "Werror diag-suppress diag-warn diag-error dopt compress-mode code gpu-code "
    "static-global-template-stub device-entity-has-hidden-visibility";
constexpr std::string_view machine_code_switches = "ptx cubin fatbin cuda optix-ir ltoir";

constexpr unsigned most_option_files = 100;

bool is_among(std::string_view name, std::string_view names) {
  return std::ranges::count(split(names, ' '), name) != 0;
}

/// Lists are separated by commas, unless those have a backslash before them.
Words split_list(std::string_view list) {
  Words items;
  bool goes_on = false;
  for (const std::string_view piece : split(list, ',')) {
    if (goes_on)
      items.back().append(piece);
    else
      items.emplace_back(piece);
    goes_on = piece.ends_with('\\');
    if (goes_on) items.back().back() = ',';
  }
  return items;
}

/// As a shell would. Build systems leave quotes round the flags that they pass on.
Words split_words(std::string_view text) { return opencl::split_options(text); }

class Parser {
 public:
  explicit Parser(Words words) : rest_(words.rbegin(), words.rend()) {}

  CcOptions parse() && {
    while (!rest_.empty()) {
      word_ = next();
      if (!word_.starts_with('-'))
        options_.inputs.push_back(word_);
      else if (!take_goal() && !take_source_flag() && !take_dependency_flag() && !take_other_flag())
        take_joined_or_unknown();
    }
    options_.build.headers = cuda_headers_or_default(headers_);
    if (!architectures_.empty()) options_.build.architecture = best_architecture();
    return std::move(options_);
  }

 private:
  std::string next() {
    if (rest_.empty()) throw InputError(fmt::format("`{}` needs a value", word_));
    std::string word = std::move(rest_.back());
    rest_.pop_back();
    return word;
  }

  /// One dash or two may stand before any name.
  [[nodiscard]] std::string_view bare() const {
    return std::string_view(word_).substr(word_.starts_with("--") ? 2 : 1);
  }

  [[nodiscard]] bool is(std::string_view names) const { return is_among(bare(), names); }

  /// If the word is one of these options, sets `value_` from it or from the next word.
  bool has_value(std::string_view names) {
    const std::size_t equals = bare().find('=');
    if (!is_among(bare().substr(0, equals), names)) return false;
    value_ = equals == std::string_view::npos ? next() : std::string(bare().substr(equals + 1));
    return true;
  }

  bool pass_on(std::string_view names, const std::string& flag, Words& into) {
    if (!has_value(names)) return false;
    for (const std::string& item : split_list(value_)) into.push_back(flag + item);
    return true;
  }

  bool aim(std::string_view names, CcGoal goal) {
    if (is(names)) options_.goal = std::max(options_.goal, goal);
    return is(names);
  }

  bool take_goal() {
    if (is(machine_code_switches))
      throw InputError(fmt::format("`{}` asks for code for a GPU, which gridsan does not make", word_));
    if (is("dc device-c")) options_.build.is_relocatable = true;
    if (is("E preprocess")) options_.output_flags.emplace_back("-E");
    if (is("M generate-dependencies")) options_.output_flags.emplace_back("-M");
    if (is("MM generate-nonsystem-dependencies")) options_.output_flags.emplace_back("-MM");
    return aim("c compile dc device-c dw device-w", CcGoal::compile) || aim("link", CcGoal::link) ||
           aim("E preprocess M generate-dependencies MM generate-nonsystem-dependencies",
               CcGoal::preprocess) ||
           aim("dlink device-link", CcGoal::device_link) || aim("lib", CcGoal::archive) ||
           aim("run", CcGoal::run) || aim("V version", CcGoal::version) || aim("h help", CcGoal::help);
  }

  bool take_source_flag() {
    Words& flags = options_.build.flags;
    return pass_on("I include-path", "-I", flags) || pass_on("isystem system-include", "-isystem", flags) ||
           pass_on("D define-macro", "-D", flags) || pass_on("U undefine-macro", "-U", flags) ||
           pass_on("include pre-include", "-include", flags) || pass_on("std", "-std=", flags) ||
           pass_on("optimize", "-O", flags) || pass_on("l library", "-l", options_.inputs) ||
           pass_on("L library-path", "-L", options_.inputs);
  }

  bool take_dependency_flag() {
    Words& flags = options_.output_flags;
    if (is("MD generate-dependencies-with-compile"))
      flags.emplace_back("-MD");
    else if (is("MMD generate-nonsystem-dependencies-with-compile"))
      flags.emplace_back("-MMD");
    else if (is("MP generate-dependency-targets"))
      flags.emplace_back("-MP");
    else
      return pass_on("MF dependency-output", "-MF", flags) ||
             pass_on("MT dependency-target-name", "-MT", flags);
    return true;
  }

  bool take_other_flag() {
    if (has_value("o output-file"))
      options_.output = value_;
    else if (has_value("x"))
      options_.language = value_;
    else if (has_value("rdc relocatable-device-code"))
      options_.build.is_relocatable = value_ == "true";
    else if (has_value("arch gpu-architecture gencode generate-code"))
      note_architecture();
    else if (has_value("default-stream"))
      choose_default_stream();
    else if (has_value("Xcompiler compiler-options"))
      take_host_flags();
    else if (has_value("Xlinker linker-options"))
      for (const std::string& flag : forwarded()) options_.inputs.push_back("-Wl," + flag);
    else if (has_value("optf options-file"))
      read_option_files();
    else if (has_value("run-args"))
      options_.run_arguments = split_list(value_);
    else if (has_value("cuda-headers"))
      headers_ = parse_cuda_headers(value_);
    else if (is("v verbose"))
      options_.is_verbose = true;
    else if (is("shared"))
      options_.inputs.emplace_back("-shared");
    else if (is("disable-warnings"))
      options_.build.flags.emplace_back("-w");
    else
      return is(idle_switches) || has_value(idle_options);
    return true;
  }

  void take_joined_or_unknown() {
    if (starts_with_any(word_, {"-I", "-D", "-U", "-l", "-L"})) {
      rest_.insert(rest_.end(), {word_.substr(2), word_.substr(0, 2)});
    } else if (word_ == "-fsycl") {
      options_.build.is_sycl = true;
    } else if (word_ == "-Xs" || word_.starts_with("-Xsycl-target")) {
      next();  // It is for a GPU's compiler.
    } else if (word_.starts_with("-isystem") || word_.starts_with("--offload-arch")) {
      if (word_.starts_with("-i")) options_.build.flags.push_back(word_);
    } else if (starts_with_any(word_, {"-O", "-W", "-w", "-f", "-m", "-g", "-p", "-rdynamic"})) {
      take_host_flag(word_);
    } else {
      throw InputError(
          fmt::format("`{}` is no option of `gridsan cc`\n`gridsan cc --help` lists them", word_));
    }
  }

  [[nodiscard]] Words forwarded() const {
    Words flags;
    for (const std::string& word : split_words(value_))
      append(flags, word.starts_with("-Wl,") ? Words{word} : split_list(word));
    std::erase(flags, "");
    return flags;
  }

  void take_host_flags() {
    for (const std::string& flag : forwarded()) take_host_flag(flag);
  }

  /// Clang does not warn of the same things as the compiler that the build was written for.
  void take_host_flag(const std::string& flag) {
    if (starts_with_any(flag, {"-Werror", "-pedantic-errors"})) return;
    const bool is_for_linker = starts_with_any(flag, {"-Wl,", "-l", "-L", "-shared", "-static", "-rdynamic"});
    (is_for_linker ? options_.inputs : options_.build.flags).push_back(flag);
  }

  void choose_default_stream() {
    if (value_ != "per-thread") return;
    options_.build.flags.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  }

  void read_option_files() {
    for (const std::string& path : split_list(value_)) {
      if (++option_files_ > most_option_files) throw InputError(fmt::format("`{}` includes itself", path));
      const Words words = split_words(read_text_file(path));
      rest_.insert(rest_.end(), words.rbegin(), words.rend());
    }
  }

  /// `sm_80`, `compute_90a`, or `arch=compute_80,code=sm_80`. `native` and `all` name no number.
  void note_architecture() {
    const std::size_t start = std::min(value_.find_first_of("0123456789"), value_.size());
    const std::string digits = value_.substr(start, value_.find_first_not_of("0123456789", start) - start);
    if (const std::optional number = parse_number<unsigned>(digits)) architectures_.insert(*number);
  }

  /// The one whose code the default device would run.
  [[nodiscard]] unsigned best_architecture() const {
    const auto newer = architectures_.upper_bound(BuildOptions().architecture);
    return newer == architectures_.begin() ? *newer : *std::prev(newer);
  }

  Words rest_;  ///< In reverse.
  std::string word_;
  std::string value_;
  CcOptions options_;
  std::optional<CudaHeaders> headers_;
  std::set<unsigned> architectures_;
  unsigned option_files_ = 0;
};

}  // namespace

CcOptions parse_nvcc_flags(Words words) { return Parser(std::move(words)).parse(); }

}  // namespace gridsan
