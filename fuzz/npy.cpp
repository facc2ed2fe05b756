// `.npy` files, read into each kind of buffer and image, and saved again.
#include "values/npy.hpp"

#include <optional>

#include "parameters.hpp"
#include "target.hpp"
#include "values/device_array.hpp"

namespace gridsan::fuzz {

void try_input(std::string_view input) {
  NpyArray values;
  if (!is_accepted([&] { values = parse_npy(input); })) return;
  expect(values.data.size() < input.size(), "an array is no larger than its file");
  for (const Parameter& parameter : parameters()) {
    if (parameter.kind != ParameterKind::buffer && parameter.kind != ParameterKind::image) continue;
    std::optional<DeviceArray> array;
    if (!is_accepted([&] { array.emplace(parameter, values, small_device()); })) continue;
    const DeviceArray again(parameter, parse_npy(format_npy(array->to_npy())), small_device());
    expect(again.sides() == array->sides() && again.format() == array->format(), "what is saved reads back");
  }
}

}  // namespace gridsan::fuzz
