// A command group, from the call of its function until it is submitted.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <sycl/detail/commands.hpp>
#include <sycl/host/kernel_handler.hpp>
#include <variant>
#include <vector>

#include "api/sycl/kernels.hpp"
#include "api/sycl/storage.hpp"

namespace sycl::detail {

struct Requirement {
  std::shared_ptr<StorageRecord> storage;
  bool writes = false;
};

struct Launch {
  gridsan::LaunchCommand command;
  const LoadedKernel* kernel = nullptr;
};

/// The program's own code, which may block or throw.
struct HostTask {
  std::function<void()> run;
};

using Step = std::variant<gridsan::Command, Launch, HostTask>;

struct GroupRecord {
  const device& target;
  const char* call = nullptr;  ///< That gave it its command; null until then.
  LazyLocation caller;
  std::vector<Step> steps;

  Events after;
  std::vector<Requirement> requirements;
  std::vector<Box> discarded;
  std::vector<std::shared_ptr<const void>> kept;  ///< Until the last step has run.

  std::map<std::uint64_t, std::uint64_t> local_bytes;  ///< By the number that stands for each array.
  Constants constants;
};

/// Adds to a launch what is known only once its group's function has returned.
gridsan::LaunchCommand complete(Launch launch, GroupRecord& group);

}  // namespace sycl::detail
