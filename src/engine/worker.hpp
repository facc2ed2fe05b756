#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "engine/defect_log.hpp"
#include "engine/tick_log.hpp"

namespace gridsan {

class GlobalStamps;

/// The further members of StampSets, in a kernel with fine ordering.
struct StampNode {
  Stamp stamp;
  const StampNode* next;
};
using StampNodes = std::deque<StampNode>;

/// What one host thread has to itself during a launch.
struct alignas(64) Worker {
  Worker(std::uint32_t number, std::atomic<Tick>& tick_source) : index(number), ticks(tick_source) {}

  /// Tells the workers that wait for it that this one is between two accesses.
  void answer() { answered.store(asked.load(std::memory_order_acquire), std::memory_order_release); }

  [[nodiscard]] bool is_asked() const { return asked != answered; }

  std::uint32_t index;
  std::atomic<std::uint64_t> lease = 0;  ///< See chunk_guard.hpp. 0 while it runs no group.
  std::atomic<std::uint64_t> asked = 0;
  std::atomic<std::uint64_t> answered = 0;

  bool is_alone = false;  ///< No other worker will run again in this launch.
  std::uint64_t contended_accesses = 0;

  /// What it has taken under this lease, in storages that pack their stamps.
  struct TakenChunk {
    GlobalStamps* stamps;
    std::uint64_t chunk;
  };
  std::vector<TakenChunk> taken;

  TickLog ticks;
  StampNodes global_nodes;
  DefectLog defects;
  std::map<std::uint64_t, std::string> output;  ///< Of printf, by group.
  std::uint64_t output_bytes = 0;
};

}  // namespace gridsan
