// `.sim` files. Each argument is bound to each kind of parameter in turn, and dumped.
#include "parameters.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"
#include "target.hpp"
#include "values/sim_arguments.hpp"

namespace gridsan::fuzz {
namespace {

void try_argument(const SimArgument& argument, const Parameter& parameter) {
  const KernelSignature kernel = kernel_with({parameter});
  const SimFile sim{.arguments = {argument}};
  BoundArguments bound;
  if (!is_accepted([&] { bound = bind_sim_arguments(kernel, sim, small_device()); })) return;
  // This follows the launch, when it is too late for a refusal.
  expect(format_dumps(kernel, sim, bound).empty() != argument.is_dumped, "what is marked is dumped");
}

}  // namespace

void try_input(std::string_view input) {
  const std::string text = decode_text(input);
  SimFile sim;
  if (!is_accepted([&] { sim = parse_sim_file(text, "fuzz.sim"); })) return;
  const std::vector<std::string_view> lines = split(text, '\n');
  for (const SimArgument& argument : sim.arguments) {
    expect(lines.at(argument.line - 1).find('<') != std::string_view::npos, "an argument knows its line");
    for (const Parameter& parameter : parameters()) try_argument(argument, parameter);
  }
}

}  // namespace gridsan::fuzz
