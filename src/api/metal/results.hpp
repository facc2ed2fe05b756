// What the latest command buffer has written, until the host waits for it. gridsan runs it at once, so a
// program that reads without waiting would get the right values here, and stale ones on a GPU.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "engine/footprint.hpp"
#include "runtime/commands.hpp"

namespace gridsan::metal {

/// Not thread-safe.
class UnawaitedResults {
 public:
  /// `writer` is a phrase: "kernel `scale`". Only the last write to each storage is kept.
  void add(const Footprint& footprint, const std::string& writer, const LazyLocation& encoded);
  void add(const Place& place, const Dim3& extent, const std::string& writer, const LazyLocation& encoded);

  /// Sets traps on those that the host has pointers to. No command may run until `clear`.
  void trap();
  /// Reports a call that copies these bytes, if they include a result.
  void check(const Place& place, const Dim3& extent) const;
  void clear();

 private:
  struct Result;
  std::map<const Storage*, std::shared_ptr<Result>> results_;
};

}  // namespace gridsan::metal
