// Finds races between commands, by remembering which bytes of each storage they touched.
//
// An access is forgotten once the host has seen its command finish, or once an access that is ordered after
// it would conflict with everything that it would. Of a crowd of accesses that all race with one command,
// only a few are kept: the defect has been found by then, and the cost must not grow with its square.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/footprint.hpp"
#include "runtime/turn.hpp"

namespace gridsan {

/// What one command did to one storage, in one way: read or written, atomically or not.
struct CommandAccess {
  std::shared_ptr<const Submission> submission;
  CommandStamp stamp;
  std::string kernel;  ///< Empty for a transfer.
  std::string name;    ///< The command's name for the storage, if it has one.
  bool writes = false;
  bool atomic = false;
  bool exact = true;                  ///< If not, `touches` is the whole storage.
  std::vector<Touch> touches;         ///< Sorted, disjoint and not empty.
  std::optional<std::size_t> digest;  ///< Of the bytes that it wrote.
  decltype(Footprint::recover) recover;
  decltype(Footprint::locate) locate;
};

/// Two unordered accesses that conflict, or may do so if either is not exact.
struct CommandConflict {
  const Storage* storage = nullptr;
  const CommandAccess* earlier = nullptr;
  const CommandAccess* later = nullptr;
  std::uint32_t earlier_site = 0;
  std::uint32_t later_site = 0;
  std::uint64_t begin = 0;  ///< The first run of bytes that the two sites share.
  std::uint64_t end = 0;
  std::uint64_t bytes = 0;   ///< In all runs.
  bool same_values = false;  ///< Both write, and the later changed nothing.
};

/// Not thread-safe: commands run one at a time.
class AccessHistory {
 public:
  using ConflictHandler = std::function<void(const CommandConflict&)>;

  /// Call it before each command runs, while what the earlier ones touched can still be recovered.
  void prepare(const Turn& turn);
  /// Call it after the command has run. Conflicts of a read with a write come before those of two writes.
  void add(const Turn& turn, const std::string& kernel, std::vector<Footprint> footprints,
           const ConflictHandler& on_conflict);

  /// An access to `storage` that the host has not waited for. Null if there is none.
  [[nodiscard]] const CommandAccess* unawaited(const Storage& storage, const Clock& seen_by_host) const;

  /// The number of accesses that are remembered.
  [[nodiscard]] std::size_t size() const;

 private:
  /// Accesses by the bit width of their span and then their first byte, which bounds where one that overlaps
  /// a given range can be.
  using Index = std::multimap<std::pair<unsigned, std::uint64_t>, CommandAccess>;

  struct Record {
    std::weak_ptr<Storage> storage;
    /// One for each way to access, so that a crowd of readers or of atomics never meets itself.
    std::array<Index, 4> indexes;
  };

  Record& record_of(const std::shared_ptr<Storage>& storage);
  void insert(Record& record, CommandAccess access);
  void recover_inexact();
  void sweep(const Clock& seen_by_host);

  std::unordered_map<const Storage*, Record> records_;
  bool has_recovered_ = false;
  std::size_t inserts_until_sweep_ = 0;
};

}  // namespace gridsan
