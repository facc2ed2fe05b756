// Files of suppressions. The input is read as one, and its lines also serve as the names in a finding, for
// which one is generated.
#include "findings/suppressions.hpp"

#include <array>

#include "support/text.hpp"
#include "target.hpp"

namespace gridsan::fuzz {
namespace {

Finding race_in(std::string_view kernel, std::string_view file, std::string_view message) {
  return {.kind = Kind::data_race,
          .message = std::string(message),
          .location = Location{.file = std::string(file), .line = 7},
          .kernel = std::string(kernel)};
}

void try_reading(std::string_view input) {
  Suppressions suppressions;
  if (!is_accepted([&] { suppressions.parse(input, "fuzz.supp"); })) return;
  const std::size_t entries = suppressions.unused().size();
  const bool matches = suppressions.match(race_in("sums::reduce<float, 256>", "/src/gpu/sums.cu", ""));
  expect(matches == (suppressions.unused().size() < entries), "an entry is used if and only if it matches");
}

void try_generating(std::string_view input) {
  const std::vector<std::string_view> lines = split(input, '\n');
  // No name has a null byte, and no file an empty one.
  if (input.find('\0') != std::string_view::npos || input.empty()) return;
  const std::array findings{race_in(lines.front(), input, lines.back())};
  Suppressions generated;
  generated.parse(write_suppressions(findings), "generated.supp");
  expect(generated.match(findings.front()), "a generated suppression matches its finding");
}

}  // namespace

void try_input(std::string_view input) {
  try_reading(input);
  try_generating(input);
}

}  // namespace gridsan::fuzz
