#pragma once

#include <string_view>

#include "cache/disk_cache.hpp"
#include "support/archive.hpp"

namespace gridsan {

/// Gives what `make` gave when this build of gridsan last did this `job` on these `inputs`, or else calls it.
template <class Make, class Result = std::invoke_result_t<Make>>
Result remembered(std::string_view job, std::string_view inputs, const Make& make,
                  bool (*is_worth_keeping)(const std::type_identity_t<Result>&) = nullptr) {
  const DiskCache cache({job, identity_of_this_build(), inputs});
  if (const std::optional<std::string> entry = cache.load())
    if (std::optional<Result> result = unpack<Result>(*entry)) return std::move(*result);
  Result result = make();
  if (is_worth_keeping == nullptr || is_worth_keeping(result)) cache.store(pack(result));
  return result;
}

}  // namespace gridsan
