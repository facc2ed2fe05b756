#include "frontend/metal/options.hpp"

#include <fmt/core.h>

#include <string_view>

#include "support/input_error.hpp"
#include "support/text.hpp"
#include "support/words.hpp"

namespace gridsan::metal {
namespace {

/// `-std=metal3.1`, or an older form such as `-std=macos-metal2.4`.
unsigned parse_version(std::string_view word) {
  constexpr std::string_view language = "metal";
  if (const std::size_t at = word.find(language); at != std::string_view::npos) {
    const std::vector<std::string_view> parts = split(word.substr(at + language.size()), '.');
    const auto major = parse_number<unsigned char>(parts.front());
    const auto minor = parse_number<unsigned char>(parts.back());
    if (parts.size() == 2 && major && minor) return (*major * 100U) + (*minor * 10U);
  }
  throw InputError(fmt::format("`{}` names no version of Metal, as -std=metal3.1 does", word));
}

/// Options of optimisation, debugging and deployment. None of them may change a verdict.
bool is_without_effect(std::string_view word) {
  return word == "-c" || starts_with_any(word, {"-O", "-g", "-ffast-math", "-fno-fast-math", "-fmetal-",
                                                "-ffp-contract=", "-fpreserve-invariance", "-frecord-sources",
                                                "-mmacos", "-mios-", "-mtargetos="});
}

}  // namespace

Options parse_options(std::span<const std::string> words) {
  Options options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "-D" || *word == "-U" || *word == "-I" || *word == "-include") {
      if (word + 1 == words.end()) throw InputError(fmt::format("`{}` needs a value", *word));
      options.clang_arguments.push_back(*word);
      options.clang_arguments.push_back(*++word);
    } else if (starts_with_any(*word, {"-D", "-U", "-I", "-W"}) || *word == "-w") {
      options.clang_arguments.push_back(*word);
    } else if (word->starts_with("-std=")) {
      options.version = parse_version(*word);
    } else if (!is_without_effect(*word)) {
      throw InputError(fmt::format("`{}` is no option of the Metal compiler that gridsan knows", *word));
    }
  }
  return options;
}

}  // namespace gridsan::metal
