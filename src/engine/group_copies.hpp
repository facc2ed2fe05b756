// Asynchronous copies that a whole group starts. Each is made at once, but as by a thread of its own, which
// nothing orders with the group's threads until they wait for it. So touching either side too early is a
// race, and so is starting the copy before a barrier has ordered what it reads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "abi/geometry.hpp"
#include "abi/site.hpp"

namespace gridsan {

class Group;
struct Actor;
struct Object;

/// The threads that stand in for copies are numbered after all real ones.
constexpr bool is_copier(std::uint32_t thread) { return thread >= max_group_threads; }

class GroupCopies {
 public:
  explicit GroupCopies(Group& group) : group_(group) {}

  void reset();

  /// A thread is about to stop at a copy, with these operands.
  void note_call(const Actor& actor, const Object& to, const Object& from);
  /// The threads have met there. Each gets the event in its mailbox.
  void begin(SiteId site, std::span<const std::uint32_t> threads);
  void await(SiteId site, std::span<const std::uint32_t> threads);

  /// A barrier does not end a copy, so those still under way are stamped again after it.
  void carry_past_barrier();
  /// The group is done.
  void check_all_awaited();

 private:
  struct Side {
    const Object* object;
    std::uint64_t offset;
    std::uint64_t stride;

    bool operator==(const Side&) const = default;
  };
  struct Request {
    SiteId site;
    Side to;
    Side from;
    std::uint64_t count;
    std::uint64_t event;

    bool operator==(const Request&) const = default;
  };
  struct Copy {
    Request request;
    std::uint32_t copier;
  };

  void stamp_again(const Copy& copy);

  Group& group_;
  std::vector<Request> calls_;  ///< By thread.
  std::vector<Copy> under_way_;
  std::uint64_t started_ = 0;
};

}  // namespace gridsan
