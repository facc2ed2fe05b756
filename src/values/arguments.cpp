#include "values/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "abi/intrinsics.h"
#include "abi/parameters.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "values/fill.hpp"
#include "values/sweep.hpp"

namespace gridsan {
namespace {

struct SamplerMode {
  std::string_view name;
  std::uint64_t bits;
  std::uint64_t among;  ///< The bits of the modes that exclude this one.
};

constexpr std::uint64_t filter_mask = gridsan_sampler_nearest | gridsan_sampler_linear;
constexpr std::array sampler_modes{
    SamplerMode{"none", gridsan_sampler_address_none, gridsan_sampler_address_mask},
    SamplerMode{"clamp-to-edge", gridsan_sampler_clamp_to_edge, gridsan_sampler_address_mask},
    SamplerMode{"clamp", gridsan_sampler_clamp_to_border, gridsan_sampler_address_mask},
    SamplerMode{"repeat", gridsan_sampler_repeat, gridsan_sampler_address_mask},
    SamplerMode{"mirrored-repeat", gridsan_sampler_mirrored_repeat, gridsan_sampler_address_mask},
    SamplerMode{"nearest", gridsan_sampler_nearest, filter_mask},
    SamplerMode{"linear", gridsan_sampler_linear, filter_mask},
    SamplerMode{"normalized", gridsan_sampler_normalized, gridsan_sampler_normalized},
    SamplerMode{"unnormalized", 0, gridsan_sampler_normalized},
};

std::uint64_t parse_sampler(std::string_view list) {
  std::uint64_t bits = 0;
  std::uint64_t chosen = 0;
  for (const std::string_view name : split(list, ',')) {
    const auto* const mode = std::ranges::find(sampler_modes, trim(name), &SamplerMode::name);
    if (mode == sampler_modes.end()) throw InputError(fmt::format("`{}` is no mode of a sampler", name));
    if ((chosen & mode->among) != 0) throw InputError(fmt::format("`{}` goes against an earlier mode", name));
    bits |= mode->bits;
    chosen |= mode->among;
  }
  return (chosen & filter_mask) != 0 ? bits : bits | gridsan_sampler_nearest;
}

std::string declaration(const Parameter& parameter) {
  return fmt::format("{}{}{}", parameter.spelling,
                     parameter.spelling.ends_with('*') || parameter.is_reference ? "" : " ", parameter.name);
}

struct Form {
  std::string rule;
  std::string example;
};

Form form_of(const Parameter& parameter) {
  constexpr std::string_view fills = "FILL is uninit, zeros, iota, random, or numbers to repeat";
  const std::size_t numbers = parameter.element.scalars.size();
  constexpr std::size_t most_listed = 64;
  if (is_given_by_value(parameter) && parameter.is_reference && numbers > most_listed)
    return {fmt::format("its {} numbers, or 1:FILL, or @FILE.npy\n  {}", numbers, fills), "1:zeros"};
  switch (is_given_by_value(parameter) ? ParameterKind::value : parameter.kind) {
    case ParameterKind::value:
      return {numbers == 1 ? "a number" : fmt::format("its {} numbers, in order", numbers),
              fmt::format("{}", fmt::join(std::vector<int>(std::max<std::size_t>(numbers, 1), 1), ","))};
    case ParameterKind::buffer:
      return {fmt::format("COUNT[:FILL] or @FILE.npy\n  {}", fills),
              parameter.is_const ? "1024:iota" : "1024:zeros"};
    case ParameterKind::shared: return {"its COUNT of elements", "256"};
    case ParameterKind::image: {
      const std::size_t sides = side_count(parameter.image_shape);
      return {fmt::format("{}[:FILL] or @FILE.npy\n  {}", std::string_view("WxHxD").substr(0, 2 * sides - 1),
                          fills),
              fmt::format("{}:zeros", std::string_view("64x48x16").substr(0, 3 * sides - 1))};
    }
    case ParameterKind::sampler: break;
  }
  std::string modes;
  for (const SamplerMode& mode : sampler_modes)
    modes += fmt::format("{}{}", modes.empty() ? "" : ", ", mode.name);
  return {"a list of modes\n  " + modes, "clamp-to-edge,linear,normalized"};
}

/// `int n` takes a number: --arg n=1
std::string advice(const Parameter& parameter) {
  const Form form = form_of(parameter);
  return fmt::format("`{}` takes {}\n  for example: --arg {}={}", declaration(parameter), form.rule,
                     parameter.name, form.example);
}

[[noreturn]] void reject_name(const KernelSignature& kernel, std::string_view given) {
  std::string usage;
  for (const Parameter& parameter : kernel.parameters) usage += "\n" + advice(parameter);
  throw InputError(fmt::format("--arg {}: this is not NAME=VALUE for a parameter of `{}`{}", given,
                               kernel.name, usage.empty() ? ", which has none" : usage));
}

/// The list, with 1 and 0 for `true` and `false`. Throws InputError unless it has a number for each scalar.
std::string checked_numbers(std::string_view list, const Bindings& names, const ValueLayout& layout) {
  std::vector<std::string_view> words = split(list, ',');
  for (std::string_view& word : words)
    if (trim(word) == "true" || trim(word) == "false") word = trim(word) == "true" ? "1" : "0";
  std::string numbers = fmt::format("{}", fmt::join(words, ","));
  const std::size_t given = split_expressions(numbers, names).size();
  if (given != std::max<std::size_t>(layout.scalars.size(), 1))
    throw InputError(fmt::format("this is {}, not {}", counted(given, "number"), layout.scalars.size()));
  return numbers;
}

/// Binds one parameter. Each function gives back the value with its expressions worked out.
class Binder {
 public:
  Binder(const Parameter& parameter, const Bindings& names, Device& device, BoundArguments& bound)
      : parameter_(parameter), names_(names), device_(device), bound_(bound) {}

  std::string bind(std::string_view value) {
    bound_.arguments.shared_bytes.push_back(0);
    switch (parameter_.kind) {
      case ParameterKind::value: return write_numbers(value, names_, parameter_.element, slot());
      case ParameterKind::shared: return bind_shared(value);
      case ParameterKind::sampler: store_word(parse_sampler(value)); return std::string(value);
      case ParameterKind::buffer:
      case ParameterKind::image: break;
    }
    if (is_given_by_value(parameter_) && value.find_first_of("@:") == std::string_view::npos)
      return bind_referenced(value);
    return value.starts_with('@') ? bind_file(substitute(std::string(value.substr(1)), names_))
                                  : bind_filled(value);
  }

 private:
  std::byte* slot() { return bound_.arguments.block.data() + parameter_.offset; }

  void store_word(std::uint64_t word) { std::memcpy(slot(), &word, sizeof word); }

  void store_array(DeviceArray array) {
    store_word(array.memory()->address);
    bound_.arrays.emplace(parameter_.name, std::move(array));
  }

  std::string bind_referenced(std::string_view list) {
    DeviceArray array(parameter_, std::vector<std::uint64_t>{1}, device_);
    std::string spelling = array.fill(checked_numbers(list, names_, parameter_.element), names_);
    store_array(std::move(array));
    return spelling;
  }

  /// Sides that are left out are 1.
  [[nodiscard]] std::vector<std::uint64_t> read_sides(std::string_view text) const {
    const std::size_t most = parameter_.kind == ParameterKind::image ? side_count(parameter_.image_shape) : 1;
    std::vector<std::uint64_t> sides = evaluate_sizes(text, names_);
    if (sides.size() > most)
      throw InputError(fmt::format("the size `{}` has {} numbers, not {}", text, sides.size(), most));
    sides.resize(most, 1);
    return sides;
  }

  std::string bind_shared(std::string_view value) {
    if (value.find(':') != std::string_view::npos) throw InputError("only the kernel can fill this memory");
    const std::uint64_t count = read_sides(value).front();
    // Far over any device's limit, and low enough that a sum of such sizes cannot overflow.
    if (count >> 32U != 0 || count * parameter_.element.size >> 48U != 0)
      throw InputError("that is too large");
    bound_.arguments.shared_bytes.back() = count * parameter_.element.size;
    return fmt::format("{}", count);
  }

  std::string bind_file(const std::string& path) {
    store_array({parameter_, parse_npy(read_file(path, 2 * device_.profile().allocation_bytes)), device_});
    return "@" + path;
  }

  std::string bind_filled(std::string_view value) {
    const std::size_t colon = value.find(':');
    DeviceArray array(parameter_, read_sides(value.substr(0, colon)), device_);
    std::string spelling = fmt::format("{}", fmt::join(array.sides(), "x"));
    const std::string_view fill = colon == std::string_view::npos ? "uninit" : trim(value.substr(colon + 1));
    if (fill != "uninit") spelling += ":" + array.fill(fill, names_);
    // A count alone would be read back as the value.
    if (fill == "uninit" && is_given_by_value(parameter_)) spelling += ":uninit";
    store_array(std::move(array));
    return spelling;
  }

  const Parameter& parameter_;
  const Bindings& names_;
  Device& device_;
  BoundArguments& bound_;
};

}  // namespace

std::string write_numbers(std::string_view list, const Bindings& names, const ValueLayout& layout,
                          std::byte* bytes) {
  return write_fill(checked_numbers(list, names, layout), names, "", ScalarSequence(layout, 1), bytes);
}

std::vector<std::string> match_arguments(const KernelSignature& kernel,
                                         const std::vector<std::string>& given) {
  std::map<std::string_view, std::string_view> by_name;
  for (const std::string_view argument : given) {
    const std::size_t equals = argument.find('=');
    const std::string_view name = trim(argument.substr(0, equals));
    if (equals == std::string_view::npos ||
        std::ranges::count(kernel.parameters, name, &Parameter::name) == 0)
      reject_name(kernel, argument);
    if (!by_name.emplace(name, trim(argument.substr(equals + 1))).second)
      throw InputError(fmt::format("--arg {}: `{}` already has a value", argument, name));
  }
  std::vector<std::string> values;
  std::string missing;
  for (const Parameter& parameter : kernel.parameters) {
    if (const auto found = by_name.find(parameter.name); found != by_name.end()) {
      values.emplace_back(found->second);
    } else {
      missing += "\n" + advice(parameter);
    }
  }
  if (missing.empty()) return values;
  throw InputError(fmt::format("no --arg is given for {} of `{}`{}",
                               counted(kernel.parameters.size() - values.size(), "parameter"), kernel.name,
                               missing));
}

BoundArguments bind_arguments(const KernelSignature& kernel, const std::vector<std::string>& values,
                              const Bindings& names, Device& device) {
  BoundArguments bound{.arguments = {.block = std::vector<std::byte>(kernel.argument_bytes)}};
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Parameter& parameter = kernel.parameters[index];
    try {
      bound.spellings.push_back(parameter.name + "=" +
                                Binder(parameter, names, device, bound).bind(values[index]));
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("--arg {}={}: {}\n{}", parameter.name, values[index], error.what(), advice(parameter)));
    }
  }
  return bound;
}

void read_back(const BoundArguments& bound, Device& device) {
  for (const auto& [name, array] : bound.arrays)
    if (auto finding = array.memory()->storage->note_host_read(0, array.memory()->size))
      device.report(*finding);
}

}  // namespace gridsan
