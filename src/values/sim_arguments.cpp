#include "values/sim_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <functional>
#include <tuple>
#include <utility>

#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using Contents = SimArgument::Contents;

ScalarType type_of(const SimArgument& argument, const Parameter& parameter) {
  if (argument.type) return *argument.type;
  const std::vector<ValueLayout::Scalar>& scalars = parameter.element.scalars;
  if (scalars.empty() ||
      std::ranges::adjacent_find(scalars, std::not_equal_to(), &ValueLayout::Scalar::type) != scalars.end())
    throw InputError("its numbers are not all of one type, so name one, as in <size=8 uchar>");
  return scalars.front().type;
}

std::optional<Number> parse_magnitude(std::string_view digits, ScalarType type, bool is_hex) {
  if (digits.starts_with('-')) return std::nullopt;
  if (type == ScalarType::f32) return parse_number<float>(digits);
  if (is_real(type)) return parse_number<double>(digits);
  if (!is_hex) return parse_number<std::uint64_t>(digits);
  if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), value, 16);
  if (error != std::errc{} || stop != digits.end()) return std::nullopt;
  return value;
}

/// A whole number may fit either type of its width, so that -1 and 0xffffffff serve for both.
Number parse_value(std::string_view word, ScalarType type, bool is_hex) {
  const bool is_negative = word.starts_with('-');
  const auto magnitude =
      parse_magnitude(word.substr(is_negative || word.starts_with('+') ? 1 : 0), type, is_hex);
  const Number limit = std::ldexp(Number{1}, static_cast<int>(8 * size_of(type)));
  if (!magnitude || (!is_real(type) && *magnitude > (is_negative ? limit / 2 : limit - 1)))
    throw InputError(fmt::format("`{}` is no number of the argument's type", word));
  if (is_real(type)) require_fit(type, *magnitude);
  return is_negative ? -*magnitude : *magnitude;
}

/// The contents of one argument, as numbers of one type.
class Values {
 public:
  Values(const SimArgument& argument, const Parameter& parameter)
      : argument_(argument), type_(type_of(argument, parameter)), count_(argument.size / size_of(type_)) {
    if (argument.size % size_of(type_) != 0)
      throw InputError(fmt::format("the size is no multiple of a number's {} bytes", size_of(type_)));
  }

  void write(std::byte* bytes) const {
    if (argument_.contents == Contents::range) {
      write_range(bytes);
    } else if (argument_.contents == Contents::fill) {
      const Number value = number(0);
      for (std::uint64_t index = 0; index < count_; ++index) store(index, value, bytes);
    } else {
      require_count(static_cast<Number>(argument_.numbers.size()));
      for (std::uint64_t index = 0; index < count_; ++index) store(index, number(index), bytes);
    }
  }

  [[nodiscard]] std::string format(const std::string& name, const Storage& storage) const {
    std::string text = fmt::format("\nArgument '{}': {} bytes\n", name, argument_.size);
    for (std::uint64_t index = 0; index < count_; ++index) {
      const std::uint64_t offset = index * size_of(type_);
      text += fmt::format("  {}[{}] = {}\n", name, index,
                          storage.is_defined(offset, size_of(type_)) ? spell(storage.data() + offset) : "?");
    }
    return text + "\n";
  }

 private:
  [[nodiscard]] Number number(std::size_t index) const {
    return parse_value(argument_.numbers.at(index), type_, argument_.is_hex);
  }

  void store(std::uint64_t index, Number value, std::byte* bytes) const {
    store_scalar(type_, value, bytes + index * size_of(type_));
  }

  void require_count(Number given) const {
    if (given != static_cast<Number>(count_))
      throw InputError(fmt::format("the size is that of {}, not {}", counted(count_, "number"), given));
  }

  /// A real is the one before, as it was stored, plus the step, so that it rounds as in Oclgrind.
  void write_range(std::byte* bytes) const {
    Number value = number(0);
    const Number step = number(1);
    if (step == 0) throw InputError("a range's step cannot be 0");
    const Number steps = (number(2) - value) / step;
    require_count((is_real(type_) ? std::round(steps) : steps) + 1);
    for (std::uint64_t index = 0; index < count_; ++index, value += step) {
      store(index, value, bytes);
      if (is_real(type_)) value = load_scalar(type_, bytes + index * size_of(type_));
    }
  }

  [[nodiscard]] std::string spell(const std::byte* bytes) const {
    const Number value = load_scalar(type_, bytes);
    if (is_real(type_)) return fmt::format("{:g}", static_cast<double>(value));
    if (!argument_.is_hex) return format_scalar(type_, value);
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes, size_of(type_));
    return fmt::format("0x{:0{}x}", bits, 2 * size_of(type_));
  }

  const SimArgument& argument_;
  ScalarType type_;
  std::uint64_t count_;
};

void bind_value(const SimArgument& argument, const Parameter& parameter, std::byte* slot) {
  const std::vector<ValueLayout::Scalar>& scalars = parameter.element.scalars;
  const std::uint64_t unpadded = scalars.empty() ? 0 : scalars.back().offset + size_of(scalars.back().type);
  if (argument.size < unpadded || argument.size > parameter.size)
    throw InputError(fmt::format("its size is {}, not {}", parameter.size, argument.size));
  Values(argument, parameter).write(slot);
}

DeviceArray make_buffer(const SimArgument& argument, const Parameter& parameter, Device& device) {
  DeviceArray array = DeviceArray::from_object(
      parameter,
      {.size = argument.size, .kernel_reads = argument.kernel_reads, .kernel_writes = argument.kernel_writes},
      device);
  if (argument.contents == Contents::unwritten) {
    // What cannot be dumped is refused now, and not after the launch.
    if (argument.is_dumped) std::ignore = Values(argument, parameter);
    return array;
  }
  Storage& storage = *array.memory()->storage;
  Values(argument, parameter).write(storage.data());
  storage.mark_defined(0, argument.size);
  return array;
}

bool is_for_a_buffer(const SimArgument& argument) {
  return argument.contents == Contents::null || argument.contents == Contents::unwritten ||
         argument.is_dumped || !argument.kernel_reads || !argument.kernel_writes;
}

void bind(const SimArgument& argument, const Parameter& parameter, Device& device, BoundArguments& bound) {
  if (parameter.kind == ParameterKind::image || parameter.kind == ParameterKind::sampler)
    throw InputError("a .sim file has no images or samplers; launch the .cl file with --arg");
  if (parameter.kind != ParameterKind::buffer && is_for_a_buffer(argument))
    throw InputError("noinit, null, ro, wo and dump are for global and constant memory");
  const bool is_shared = parameter.kind == ParameterKind::shared;
  if (is_shared && argument.contents == Contents::listed && !argument.numbers.empty())
    throw InputError("only the kernel can fill local memory");

  bound.arguments.shared_bytes.push_back(is_shared ? argument.size : 0);
  std::byte* const slot = bound.arguments.block.data() + parameter.offset;
  if (parameter.kind == ParameterKind::value) bind_value(argument, parameter, slot);
  if (parameter.kind != ParameterKind::buffer || argument.contents == Contents::null) return;
  DeviceArray array = make_buffer(argument, parameter, device);
  std::memcpy(slot, &array.memory()->address, sizeof array.memory()->address);
  bound.arrays.emplace(parameter.name, std::move(array));
}

}  // namespace

BoundArguments bind_sim_arguments(const KernelSignature& kernel, const SimFile& sim, Device& device) {
  if (sim.arguments.size() != kernel.parameters.size()) {
    throw InputError(fmt::format("`{}` gives {}, but `{}` has {}", sim.path,
                                 counted(sim.arguments.size(), "argument"), kernel.name,
                                 counted(kernel.parameters.size(), "parameter")));
  }
  BoundArguments bound{.arguments = {.block = std::vector<std::byte>(kernel.argument_bytes)}};
  for (std::size_t index = 0; index < sim.arguments.size(); ++index) {
    const SimArgument& argument = sim.arguments[index];
    const Parameter& parameter = kernel.parameters[index];
    try {
      bind(argument, parameter, device, bound);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: `{}`: {}", sim.path, argument.line, parameter.name, error.what()));
    }
  }
  return bound;
}

std::string format_dumps(const KernelSignature& kernel, const SimFile& sim, const BoundArguments& bound) {
  std::string text;
  for (std::size_t index = 0; index < sim.arguments.size(); ++index) {
    const Parameter& parameter = kernel.parameters[index];
    if (!sim.arguments[index].is_dumped) continue;
    const Storage& storage = *bound.arrays.at(parameter.name).memory()->storage;
    text += Values(sim.arguments[index], parameter).format(parameter.name, storage);
  }
  return text;
}

}  // namespace gridsan
