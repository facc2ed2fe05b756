// What came of running a command at one point of a sweep, on one device.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "findings/finding_set.hpp"

namespace gridsan {

struct Trial {
  struct File {
    std::string path;
    std::string contents;
  };
  /// A buffer or image after the launch, for comparing devices.
  struct Output {
    std::string name;
    std::uint64_t hash = 0;
    std::string values;  ///< As `--print` gives them; empty if they are too many to keep.
  };

  Results results;
  std::string command;  ///< It repeats this trial alone.
  std::string refusal;  ///< Why nothing could run; empty if something did.
  int program_status = 0;
  int stop_signal = 0;  ///< The one that cut it short.

  // These are left to the process that gathers the trials, so that they come in order.
  std::string printed;
  std::vector<File> files;
  std::string output_failure;

  std::vector<Output> outputs;
};

/// For the way from a worker to the process that forked it.
std::string encode_trials(const std::vector<Trial>& trials);
std::vector<Trial> decode_trials(std::string_view bytes);

}  // namespace gridsan
