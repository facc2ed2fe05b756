// Fills in Observations for the groups that one Group runs.
//
// The engine runs a subgroup's lanes one after another, where a device runs them together. So the lanes that
// get to a site in the same laps of the loops around it are put back together, as one pass. That is what a
// device does if its lanes rejoin as soon as their paths do, and if its compiler leaves the branches alone.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/observations.hpp"
#include "engine/race_detector.hpp"

namespace gridsan {

class Observer {
 public:
  /// Null unless the launch is being observed.
  static std::shared_ptr<Observer> make(const Group& group);

  Observer(const Group& group, Observations& observations);
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  /// Adds its tallies to the launch's.
  ~Observer();

  /// Call it when a group has started.
  void start();

  /// See abi/probe.hpp.
  void note_probe(const Actor& actor, std::uint64_t laps, std::uint64_t probe);
  /// Of bytes that are inside their object.
  void note_access(const Actor& actor, const Access& access);

 private:
  struct Key {
    SiteId site;
    std::uint64_t laps;
    bool operator==(const Key&) const = default;
  };
  struct HashKey {
    std::size_t operator()(const Key& key) const { return key.laps * 0x100000001b3 + key.site; }
  };

  struct Pass {
    Key key;
    std::uint64_t lanes = 0;   ///< A bit for each.
    std::uint64_t detail = 0;  ///< Of a branch, the first lane's way; of an access, its place in `addresses`.
    bool is_split = false;
  };

  /// The passes that more lanes of a subgroup may yet join, in the order in which they were begun.
  struct Subgroup {
    std::vector<Pass> passes;
    std::unordered_map<Key, std::size_t, HashKey> places;
    std::vector<std::uint64_t> addresses;
    std::size_t next = 0;  ///< Most lanes do just what the one before did, so this is tried first.
    /// Once there is no room, the passes that each site has begun in spite of that.
    std::optional<std::unordered_map<SiteId, unsigned>> beyond_room;
  };

  void note_elements(const Access& access, bool reads);
  /// Gives the pass with the actor's lane in it, or null if there is no room for that.
  Pass* join(const Actor& actor, std::uint64_t laps);
  bool has_room(Subgroup& subgroup, SiteId site);
  void turn_to(std::uint32_t subgroup);
  void tally(Subgroup& subgroup);
  void hand_in();

  const Group& group_;
  Observations& observations_;
  bool is_tallied_ = false;
  std::vector<std::uint64_t> laps_;  ///< By thread: see Probe::accesses.
  std::vector<Subgroup> subgroups_;
  std::uint32_t current_ = 0;
  std::size_t open_passes_ = 0;
  std::vector<SiteTally> sites_;
  std::uint64_t tallied_groups_ = 0;
  bool has_cut_loops_ = false;
};

}  // namespace gridsan
