// Carries out commands, and checks them against each other.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "findings/finding.hpp"
#include "runtime/access_history.hpp"
#include "runtime/commands.hpp"
#include "runtime/transfers.hpp"
#include "runtime/turn.hpp"

namespace gridsan {

class Pools;

class CommandRunner {
 public:
  /// All that it is given must outlive the runner.
  CommandRunner(CheckSet checks, FindingSink& sink, AddressSpace& memory, Pools& pools, const ApiRules& api)
      : checks_(checks), sink_(sink), memory_(memory), pools_(pools), api_(api) {}

  /// One call at a time. False, after an `unsupported` finding, if gridsan itself could not go on with it.
  bool run(Command& command, const Turn& turn);
  /// Reports a free that does not wait for a command that used the object. Any thread may call it at any
  /// time.
  void check_free(const MemoryObject& object, const LazyLocation& caller, const Clock& seen_by_host);

 private:
  void prepare(const Turn& turn);
  void apply_pool_marks(Command& command, const Turn& turn);
  void dispatch(Command& command, const Turn& turn);
  void launch(LaunchCommand& command, const Turn& turn);
  void free(const MemoryObject& object, const Turn& turn);
  void conclude(TransferOutcome outcome, std::span<const Memory> objects, const Turn& turn);
  void check_races(const Turn& turn, const std::string& kernel, std::vector<Footprint> footprints,
                   std::span<const Memory> objects);
  bool is_news(const CommandConflict& conflict);

  CheckSet checks_;
  FindingSink& sink_;
  AddressSpace& memory_;
  Pools& pools_;
  const ApiRules& api_;
  std::mutex history_mutex_;
  AccessHistory history_;
  std::map<std::string, Severity> reported_;  ///< The worst so far for each identity.
};

}  // namespace gridsan
