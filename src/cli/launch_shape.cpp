#include "cli/launch_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "support/input_error.hpp"

namespace gridsan {
namespace {

/// Raises `dimensions` to the number of sides given. Notes the option, worked out, in `words`.
Dim3 read_size(const char* option, const std::string& text, const Bindings& point, std::uint32_t& dimensions,
               Words& words) {
  const Sides sides = read_sides(option, text, point);
  dimensions = std::max(dimensions, sides.given);
  append(words, {option, fmt::format("{}", fmt::join(std::span(sides.size).first(sides.given), ","))});
  return sides.size;
}

}  // namespace

Sides read_sides(const char* option, const std::string& text, const Bindings& point) {
  try {
    const std::vector<std::uint64_t> numbers = evaluate_sizes(text, point);
    Sides sides{.given = static_cast<std::uint32_t>(numbers.size())};
    if (numbers.size() > sides.size.size()) throw InputError("a launch has at most 3 dimensions");
    std::ranges::copy(numbers, sides.size.begin());
    return sides;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}: {}", option, text, error.what()));
  }
}

LaunchShape read_shape(const LaunchOptions& options, const KernelSignature& kernel, const Bindings& point,
                       Words& words) {
  if (options.threads.has_value() == options.groups.has_value()) {
    throw InputError(
        "a launch needs either --threads or --groups\n"
        "for example: --threads 1024 --group-size 64, or --groups 16 --group-size 64");
  }
  LaunchShape shape{.group_size = kernel.required_group_size, .counts_threads = options.threads.has_value()};
  shape.threads = options.threads ? read_size("--threads", *options.threads, point, shape.dimensions, words)
                                  : read_size("--groups", *options.groups, point, shape.dimensions, words);
  if (options.group_size)
    shape.group_size = read_size("--group-size", *options.group_size, point, shape.dimensions, words);
  if (options.threads) return shape;

  if (!shape.group_size) throw InputError("--groups needs --group-size");
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    // An empty group must be refused as such, and not pass as an empty launch.
    const std::uint64_t side = std::max<std::uint64_t>(shape.group_size->at(axis), 1);
    if (side > 1) shape.dimensions = std::max(shape.dimensions, axis + 1);
    if (__builtin_mul_overflow(shape.threads.at(axis), side, &shape.threads.at(axis)))
      throw InputError("--groups times --group-size does not fit 64 bits");
  }
  return shape;
}

std::uint64_t read_shared_bytes(const std::string& text, const Bindings& point, Words& words) {
  std::uint32_t numbers = 0;
  const std::uint64_t bytes = read_size("--shared-bytes", text, point, numbers, words).front();
  if (numbers != 1 || bytes >> 48U != 0)
    throw InputError(fmt::format("--shared-bytes {}: this is not a number of bytes", text));
  return bytes;
}

}  // namespace gridsan
