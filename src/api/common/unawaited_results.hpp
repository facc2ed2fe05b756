// What commands have written, until the host waits for them. gridsan runs them at once, so a program that
// reads without waiting would get the right values here, and stale ones on a GPU.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "engine/footprint.hpp"
#include "runtime/device.hpp"

namespace gridsan {

/// How one API reports that.
struct WaitRules {
  Device& (*device)();
  Severity severity;
  std::string_view awaited;    ///< Completes "has not waited for".
  std::string_view submitted;  ///< What was done with the command at the line that is given for it.
  std::string_view note;
  std::string_view help;
};

/// Not thread-safe.
class UnawaitedResults {
 public:
  /// The rules must outlive the process.
  explicit UnawaitedResults(const WaitRules& rules) : rules_(&rules) {}

  /// `writer` is a phrase: "kernel `scale`". Only the last write to each storage is kept.
  void add(const Footprint& footprint, const std::string& writer, const LazyLocation& submitted);
  void add(const Place& place, const Dim3& extent, const std::string& writer, const LazyLocation& submitted);

  /// Sets traps on those that the host has pointers to. No command may run until they are cleared.
  void trap();
  /// Reports a call that copies these bytes, if they include a result.
  void check(const Place& place, const Dim3& extent) const;
  /// Forgets them, and clears the traps.
  void clear();

 private:
  struct Result;
  const WaitRules* rules_;
  std::map<const Storage*, std::shared_ptr<Result>> results_;
};

}  // namespace gridsan
