#include "frontend/opencl/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "support/text.hpp"

namespace gridsan::opencl {
namespace {

using namespace std::string_view_literals;

/// These permit an optimisation, or ask for what every build has. A verdict must not depend on them.
constexpr std::array inert_options{"-cl-denorms-are-zero"sv,
                                   "-cl-fp32-correctly-rounded-divide-sqrt"sv,
                                   "-cl-kernel-arg-info"sv,
                                   "-cl-mad-enable"sv,
                                   "-cl-no-signed-zeros"sv,
                                   "-cl-no-subgroup-ifp"sv,
                                   "-cl-opt-disable"sv,
                                   "-cl-strict-aliasing"sv,
                                   "-cl-unsafe-math-optimizations"sv,
                                   "-g"sv,
                                   "-O"sv,
                                   "-O0"sv,
                                   "-O1"sv,
                                   "-O2"sv,
                                   "-O3"sv,
                                   "-Os"sv};

constexpr std::array forwarded_options{"-cl-single-precision-constant"sv, "-w"sv, "-Werror"sv};

constexpr std::array known_versions{100U, 110U, 120U, 200U, 300U};

/// Optional in OpenCL C 3.0, but part of 2.0 whatever the device lists.
constexpr std::array core_features_of_2_0{"__opencl_c_atomic_order_acq_rel",
                                          "__opencl_c_atomic_order_seq_cst",
                                          "__opencl_c_atomic_scope_all_devices",
                                          "__opencl_c_atomic_scope_device",
                                          "__opencl_c_generic_address_space",
                                          "__opencl_c_images",
                                          "__opencl_c_program_scope_global_variables",
                                          "__opencl_c_read_write_images",
                                          "__opencl_c_work_group_collective_functions",
                                          "cl_khr_3d_image_writes",
                                          "cl_khr_depth_images"};

/// Clang refuses a device that has one name of a pair without the other.
constexpr std::array synonyms{std::pair{"cl_khr_fp64", "__opencl_c_fp64"},
                              std::pair{"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"}};

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
  return std::ranges::find(range, value) != range.end();
}

std::string version_name(unsigned version) {
  return fmt::format("CL{}.{}", version / 100, version / 10 % 10);
}

unsigned parse_version(std::string_view name) {
  for (const unsigned version : known_versions)
    if (lower_case(name) == lower_case(version_name(version))) return version;
  throw OptionError(
      BuildStatus::bad_options,
      fmt::format("`-cl-std={}` names no version of OpenCL C; write it as in -cl-std=CL1.2", name));
}

/// Without `-cl-std`, even a 3.0 device builds its highest 1.x.
unsigned choose_version(std::optional<unsigned> asked, const Target& target) {
  if (!asked) {
    unsigned highest = 100;
    for (const unsigned version : target.language_versions)
      if (version < 200) highest = std::max(highest, version);
    return target.language_versions.empty() ? std::min(target.version, 120U) : highest;
  }
  if (contains(target.language_versions, *asked)) return *asked;
  std::vector<std::string> offered(target.language_versions.size());
  std::ranges::transform(target.language_versions, offered.begin(), version_name);
  throw OptionError(BuildStatus::failed, fmt::format("this device cannot build -cl-std={}; it has {}",
                                                     version_name(*asked), fmt::join(offered, ", ")));
}

std::set<std::string> extensions_in(unsigned version, const Target& target) {
  std::set<std::string> names(target.extensions.begin(), target.extensions.end());
  if (version == 200) names.insert(core_features_of_2_0.begin(), core_features_of_2_0.end());
  for (const auto& [extension, feature] : synonyms)
    if (names.contains(extension) || names.contains(feature)) names.insert({extension, feature});
  return names;
}

std::vector<std::string> device_arguments(unsigned version, const Target& target) {
  std::vector<std::string> arguments{"-cl-std=" + version_name(version), "-cl-ext=-all",
                                     fmt::format("-D__OPENCL_VERSION__={}", target.version),
                                     "-D__IMAGE_SUPPORT__=1"};
  for (const std::string& name : extensions_in(version, target)) {
    arguments.push_back("-cl-ext=+" + name);
    // Clang defines only the macros that it knows, and those of subgroups only from 2.0 on.
    if (version >= 300 || !name.starts_with("__")) arguments.push_back("-D" + name + "=1");
  }
  return arguments;
}

/// What the words ask for, before the device has its say.
struct Request {
  std::optional<unsigned> version;
  bool uniform_groups = false;
  std::vector<std::string> clang_arguments;
};

void read_flag(std::string_view word, Request& request) {
  constexpr std::string_view standard = "-cl-std=";
  if (word.starts_with(standard)) {
    request.version = parse_version(word.substr(standard.size()));
  } else if (word == "-cl-uniform-work-group-size") {
    request.uniform_groups = true;
  } else if (word == "-cl-fast-relaxed-math" || word == "-cl-finite-math-only") {
    if (word == "-cl-fast-relaxed-math") request.clang_arguments.emplace_back("-D__FAST_RELAXED_MATH__=1");
    request.clang_arguments.emplace_back("-U__FINITE_MATH_ONLY__");
    request.clang_arguments.emplace_back("-D__FINITE_MATH_ONLY__=1");
  } else if (contains(forwarded_options, word)) {
    request.clang_arguments.emplace_back(word);
  } else if (!contains(inert_options, word)) {
    throw OptionError(BuildStatus::bad_options, fmt::format("unknown build option `{}`", word));
  }
}

Request read_words(std::span<const std::string> words) {
  Request request;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string prefix = word->substr(0, 2);
    if (prefix != "-D" && prefix != "-U" && prefix != "-I") {
      read_flag(*word, request);
      continue;
    }
    std::string value = word->substr(2);
    if (value.empty() && word + 1 != words.end()) value = *++word;
    if (value.empty())
      throw OptionError(BuildStatus::bad_options, fmt::format("the build option `{}` needs a value", prefix));
    request.clang_arguments.insert(request.clang_arguments.end(), {prefix, value});
  }
  return request;
}

}  // namespace

Options parse_options(std::span<const std::string> words, const Target& target) {
  const Request request = read_words(words);
  const unsigned version = choose_version(request.version, target);
  Options options{.clang_arguments = device_arguments(version, target),
                  .allows_non_uniform_groups = version >= 200 && !request.uniform_groups};
  options.clang_arguments.insert(options.clang_arguments.end(), request.clang_arguments.begin(),
                                 request.clang_arguments.end());
  return options;
}

std::vector<std::string> split_options(std::string_view options) {
  std::vector<std::string> words;
  std::string word;
  char quote = 0;  // The one that is open.
  const auto end_word = [&] {
    if (!word.empty()) words.push_back(std::exchange(word, {}));
  };
  for (std::size_t at = 0; at < options.size(); ++at) {
    const char next = options[at];
    if (next == '\\' && at + 1 < options.size() && "\"' "sv.find(options[at + 1]) != std::string_view::npos) {
      word += options[++at];
    } else if (quote != 0) {
      // Single quotes keep a word together and stay in it, because `-DC='a'` means a character.
      if (next != quote || quote == '\'') word += next;
      if (next == quote) quote = 0;
    } else if (std::isspace(static_cast<unsigned char>(next)) != 0) {
      end_word();
    } else {
      if (next == '"' || next == '\'') quote = next;
      if (next != '"') word += next;
    }
  }
  end_word();
  return words;
}

}  // namespace gridsan::opencl
