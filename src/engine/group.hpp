#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "abi/group_state.hpp"
#include "engine/group_copies.hpp"
#include "engine/launch.hpp"
#include "engine/local_objects.hpp"
#include "engine/ordering.hpp"
#include "engine/pool_views.hpp"
#include "engine/streams.hpp"

namespace gridsan {

class Observer;

/// A group that is running, with its memory. When it is done, the same worker uses this for another.
class Group : public GroupState {
 public:
  /// Throws std::bad_alloc.
  Group(Launch& launch, Worker& worker);

  /// Groups count along x first, then y, then z.
  void start(std::uint64_t index);

  [[nodiscard]] Launch& launch() const { return launch_; }
  [[nodiscard]] Worker& worker() const { return worker_; }
  [[nodiscard]] std::uint64_t index() const { return index_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t subgroup_size() const { return subgroup_size_; }
  [[nodiscard]] const Site& site_of(std::uint32_t thread) const { return launch_.site(stops[thread].site()); }

  Ordering& ordering() { return ordering_; }
  [[nodiscard]] const Ordering& ordering() const { return ordering_; }
  LocalObjects& objects() { return objects_; }
  GroupCopies& copies() { return copies_; }
  Streams& streams() { return streams_; }
  StampNodes& nodes(Domain domain) { return domain == Domain::shared ? shared_nodes_ : worker_.global_nodes; }

  /// The object that an address came from.
  const Object& look_up(std::uint64_t address);

  /// The whole group passes a barrier.
  void pass_barrier(Stop stop);
  /// The last barrier that the group has passed, if that did not order this domain.
  [[nodiscard]] SiteId barrier_that_left_out(Domain domain) const {
    return (last_barrier_.fenced() & fence_bit(domain)) == 0 ? last_barrier_.site() : 0;
  }

  /// The latest read at a site that found undefined bytes, so that a finding can say which they were.
  struct UndefinedRead {
    const Object* object;
    std::uint64_t offset;
  };
  void note_undefined_read(SiteId site, const Object& object, std::uint64_t offset) {
    undefined_reads_[site] = {&object, offset};
  }
  [[nodiscard]] const UndefinedRead* undefined_read(SiteId site) const {
    const auto found = undefined_reads_.find(site);
    return found != undefined_reads_.end() ? &found->second : nullptr;
  }

  /// Whether the group is past the time limit.
  bool is_overdue();
  /// Refuels, and ends the launch if the group is past the time limit. `thread` is at `site`, in a loop.
  void check_time(std::uint32_t thread, SiteId site);

  /// Logs a defect unless its check is off. `describe` is called only for the first of its kind.
  template <class Describe>
  void report(const DefectKey& key, const Describe& describe, std::uint64_t count = 1) {
    if (launch_.checks(key.kind) && launch_.rehearsal() == nullptr)
      worker_.defects.add(key, Culprit{groups_, index_, caller}, count,
                          [&] { return announce(key.site, describe()); });
  }

  /// Null unless the launch is being explained.
  [[nodiscard]] Observer* observer() const { return observer_.get(); }

  std::optional<std::uint32_t> caller;  ///< The thread that the engine is serving, if any.
  /// Since all its threads last met.
  bool has_diverged = false;
  bool has_reported_exits = false;

 private:
  void set_shape(const Dim3& shape);
  /// Puts a new finding in the API's words, and shows it to the debugger if there is one.
  Finding announce(SiteId site, Finding finding);

  Launch& launch_;
  Worker& worker_;
  std::uint32_t subgroup_size_;
  Dim3 groups_;
  std::uint64_t index_ = 0;
  Dim3 shape_{};
  std::uint32_t size_ = 0;

  std::vector<PerDimension<std::uint32_t>> local_ids_;
  std::vector<Stop> stops_;
  std::vector<Mailbox> mailboxes_;
  Pages carried_;
  LocalObjects objects_;
  PoolViews pools_;
  std::array<const Object*, 16> recent_objects_{};

  Ordering ordering_;
  StampNodes shared_nodes_;
  Stop last_barrier_;
  GroupCopies copies_;
  Streams streams_;
  std::map<SiteId, UndefinedRead> undefined_reads_;
  std::optional<Launch::TimePoint> started_;
  std::shared_ptr<Observer> observer_;  ///< Last, as it looks at the group when it ends.
};

/// A thread at a site: who is asking something of the engine.
struct Actor {
  Group& group;
  std::uint32_t thread;
  SiteId site_id;
  const Site& site = group.launch().site(site_id);

  [[nodiscard]] Launch& launch() const { return group.launch(); }
};

}  // namespace gridsan
