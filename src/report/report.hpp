// All that a finished command knows. Each form of the report is made from this alone.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "findings/finding_set.hpp"
#include "report/sweep_space.hpp"

namespace gridsan {

/// How one point of a sweep went. Later ones are graver.
enum class Outcome : std::uint8_t {
  not_run,  ///< It is another shard's, or the command was stopped first.
  passed,
  warned,
  unchecked,  ///< No error, but an `unsupported` finding.
  failed,
};

inline constexpr std::array<std::string_view, 5> outcome_names{"not_run", "passed", "warned", "unchecked",
                                                               "failed"};

struct SweepReport {
  std::vector<SweepAxis> axes;
  Shard shard;
  std::vector<Outcome> outcomes;  ///< For each point, as `point_at` numbers them.
  std::string command;            ///< What was swept, so that shards of different commands are told apart.

  /// `fails when N is not a multiple of 64`; the same for warnings if none fails; else `passes for all…`.
  std::string pattern;
  SweepPoint smallest;    ///< The smallest point that the pattern speaks of; empty if all pass.
  std::string reproduce;  ///< A command for that point.
};

/// What a device makes of a launch. Later ones are graver.
enum class DeviceVerdict : std::uint8_t { passes, warns, differs, unchecked, fails, hangs, refuses };

inline constexpr std::array<std::string_view, 7> device_verdict_names{
    "passes", "warns", "differs", "unchecked", "fails", "hangs", "refuses"};

/// A row of the table of `--device all`. A device that has several subgroup sizes has a row for each.
struct DeviceRow {
  std::string device;
  std::uint32_t subgroup_size = 0;
  DeviceVerdict verdict = DeviceVerdict::passes;
  std::string why;  ///< Empty if it passes.

  // In a sweep. A result that differs counts as a warning here.
  SweepPoint point;  ///< The smallest with that verdict.
  std::vector<Outcome> outcomes;
  std::string pattern;
};

/// What `gridsan check` makes of a kernel.
struct KernelVerdict {
  std::string name;
  std::string file;
  std::string barriers;  ///< `proved`, `reproduced` or `unknown`.
  std::uint64_t barrier_count = 0;
  std::vector<std::string> needs;  ///< Of its launch.
  double seconds = 0;
};

struct Report {
  Results results;
  std::vector<Finding> suppressed;
  std::optional<SweepReport> sweep;
  std::vector<DeviceRow> devices;
  std::vector<KernelVerdict> kernels;
  std::vector<std::string> unused_suppressions;  ///< Each as `FILE:LINE: TEXT`.
  int program_status = 0;                        ///< Of `run`; in a sweep, the highest.
};

}  // namespace gridsan
