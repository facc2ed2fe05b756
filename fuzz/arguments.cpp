// `--arg` and `--sweep`, with their expressions. Each line of the input is `NAME=VALUE`: an argument if one
// of parameters() has that name, and else a sweep.
#include "values/arguments.hpp"

#include <algorithm>

#include "parameters.hpp"
#include "support/text.hpp"
#include "target.hpp"
#include "values/sweep.hpp"

namespace gridsan::fuzz {
namespace {

BoundArguments bind(const KernelSignature& kernel, const std::string& argument, const Bindings& names) {
  return bind_arguments(kernel, match_arguments(kernel, {argument}), names, small_device());
}

/// A finding's `reproduce` command has the arguments as they are spelt here, and no sweep.
void try_argument(const Parameter& parameter, const std::string& argument, const Bindings& names) {
  const KernelSignature kernel = kernel_with({parameter});
  BoundArguments bound;
  if (!is_accepted([&] { bound = bind(kernel, argument, names); })) return;
  const BoundArguments again = bind(kernel, bound.spellings.front(), {});
  expect(again.arguments.shared_bytes == bound.arguments.shared_bytes, "the spelling has the same size");
  if (bound.arrays.empty())
    expect(again.arguments.block == bound.arguments.block, "the spelling has the same value");
  for (const auto& [name, array] : bound.arrays)
    expect(again.arrays.at(name).format() == array.format(), "the spelling has the same contents");
}

}  // namespace

void try_input(std::string_view input) {
  if (input.find('@') != std::string_view::npos) return;  // It would read any file of this machine.
  Sweep sweep;
  for (const std::string_view line : split(input, '\n')) {
    const auto parameter = std::ranges::find(parameters(), line.substr(0, line.find('=')), &Parameter::name);
    if (parameter != parameters().end())
      try_argument(*parameter, std::string(line), sweep.point(sweep.size() - 1));
    else if (is_accepted([&] { sweep.add(line); }))
      expect(sweep.size() >= 1 && sweep.size() <= most_sweep_points, "a sweep is within its limit");
  }
}

}  // namespace gridsan::fuzz
