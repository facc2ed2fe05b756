#include "symbols/host_caller.hpp"

#include <execinfo.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "symbols/native_frames.hpp"
#include "symbols/python_frames.hpp"

namespace gridsan {

[[gnu::noinline]] LazyLocation host_caller() {
  if (std::optional<Location> line = python_caller()) return [line = std::move(line)] { return line; };

  // Enough for gridsan's own frames, and for a template library's in a build that inlines nothing.
  constexpr int deepest = 48;
  std::array<void*, deepest> frames{};
  const auto depth = static_cast<std::size_t>(backtrace(frames.data(), deepest));
  // The frames before the caller's are this function's, and that of a sanitizer's wrapper of `backtrace`.
  const std::size_t own = std::ranges::find(frames, __builtin_return_address(0)) - frames.begin();
  return [frames, depth, own]() -> std::optional<Location> {
    return locate_user_frame(std::span(frames).first(depth).subspan(std::min(own, depth)));
  };
}

}  // namespace gridsan
