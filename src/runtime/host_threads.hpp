#pragma once

#include <cstddef>
#include <optional>

namespace gridsan {

/// How many threads the process has, leaving out those that gridsan started, which it names `gridsan-…`.
/// Nothing, if the system does not tell.
std::optional<std::size_t> count_host_threads();

}  // namespace gridsan
