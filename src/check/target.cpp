#include "check/target.hpp"

#include <ctime>

namespace gridsan {
namespace {

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

LaunchShape shape_of(const Dim3& threads, const Dim3& group_size) {
  LaunchShape shape{.threads = threads, .group_size = group_size};
  shape.counts_threads = false;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    if (threads.at(axis) > 1 || group_size.at(axis) > 1) shape.dimensions = axis + 1;
    shape.counts_threads |= threads.at(axis) % group_size.at(axis) != 0;
  }
  return shape;
}

Budget::Budget(double seconds) : seconds_(seconds), start_(processor_seconds()) {}

double Budget::spent() const { return processor_seconds() - start_; }

}  // namespace gridsan
