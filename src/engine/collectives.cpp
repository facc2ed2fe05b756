#include "engine/collectives.hpp"

#include <algorithm>
#include <vector>

#include "engine/describe_progress.hpp"
#include "engine/scalar_ops.hpp"

namespace gridsan {
namespace {

using Members = std::span<const std::uint32_t>;

class Collective {
 public:
  Collective(Group& group, Members members, std::uint32_t first)
      : group_(group),
        members_(members),
        first_(first),
        site_id_(group.stops[members.front()].site()),
        site_(group.launch().site(site_id_)) {}

  void run(std::uint32_t team_size) {
    switch (site_.collective) {
      case gridsan_collective_reduce: return reduce();
      case gridsan_collective_scan_inclusive: return scan(true);
      case gridsan_collective_scan_exclusive: return scan(false);
      case gridsan_collective_broadcast: check_same_operand(members_, ~0U); return shuffle(team_size);
      case gridsan_collective_shuffle: return shuffle(team_size);
      case gridsan_collective_uniform_shuffle: return uniform_shuffle(team_size);
      case gridsan_collective_ballot: return ballot();
      case gridsan_collective_match: return match();
    }
  }

 private:
  Mailbox& mail(std::uint32_t thread) { return group_.mailboxes[thread]; }

  [[nodiscard]] Mailbox combined(const Mailbox& left, const Mailbox& right) const {
    return {combine(site_.op, site_.type, left.value, right.value),
            std::max(left.origin, right.origin) & ~origin::unchanged};
  }

  /// Visits the members in each run of `size` lanes, or all at once if that is 0.
  template <class Visit>
  void for_each_cluster(std::uint32_t size, const Visit& visit) {
    if (size == 0) return visit(members_);
    const auto cluster_of = [&](std::uint32_t thread) { return (thread - first_) / size; };
    for (Members rest = members_; !rest.empty();) {
      const Members together(rest.begin(),
                             std::ranges::upper_bound(rest, cluster_of(rest.front()), {}, cluster_of));
      visit(together);
      rest = rest.subspan(together.size());
    }
  }

  void reduce() {
    for_each_cluster(mail(members_.front()).operand, [&](Members together) {
      Mailbox total = mail(together.front());
      for (const std::uint32_t thread : together.subspan(1)) total = combined(total, mail(thread));
      for (const std::uint32_t thread : together) mail(thread) = total;
    });
  }

  void scan(bool inclusive) {
    for_each_cluster(mail(members_.front()).operand, [&](Members together) {
      Mailbox before{.value = identity(site_.op, site_.type)};
      for (const std::uint32_t thread : together) {
        const Mailbox after = thread == together.front() ? mail(thread) : combined(before, mail(thread));
        mail(thread) = inclusive ? after : before;
        before = after;
      }
    });
  }

  void uniform_shuffle(std::uint32_t team_size) {
    constexpr std::uint32_t byte = 0xff;
    for_each_cluster(mail(members_.front()).operand >> 8 & byte,
                     [&](Members together) { check_same_operand(together, ~byte); });
    for (const std::uint32_t thread : members_) mail(thread).operand &= byte;
    shuffle(team_size);
  }

  void shuffle(std::uint32_t team_size) {
    const Mailbox absent{.origin = origin::make(site_id_, 0)};
    thread_local std::vector<Mailbox> offered;
    if (members_.size() == team_size) {
      offered.assign(&mail(first_), &mail(first_) + team_size);
    } else {
      offered.assign(team_size, absent);
      for (const std::uint32_t thread : members_) offered[thread - first_] = mail(thread);
    }
    for (const std::uint32_t thread : members_)
      mail(thread) = mail(thread).operand < team_size ? offered[mail(thread).operand] : absent;
  }

  void ballot() {
    Mailbox votes;
    for (const std::uint32_t thread : members_) {
      if ((mail(thread).value & mask_of(site_.type)) != 0)
        votes.value |= std::uint64_t{1} << (thread - first_) % 64;
      votes.origin = std::max(votes.origin, mail(thread).origin & ~origin::unchanged);
    }
    for (const std::uint32_t thread : members_) mail(thread) = votes;
  }

  void match() {
    std::array<Mailbox, max_subgroup_lanes> results{};
    for (const std::uint32_t thread : members_) {
      Mailbox& result = results.at(thread - first_);
      for (const std::uint32_t other : members_) {
        if (((mail(thread).value ^ mail(other).value) & mask_of(site_.type)) == 0)
          result.value |= std::uint64_t{1} << (other - first_);
        result.origin = std::max(result.origin, mail(other).origin & ~origin::unchanged);
      }
    }
    for (const std::uint32_t thread : members_) mail(thread) = results.at(thread - first_);
  }

  void check_same_operand(Members together, std::uint32_t bits) {
    const auto differs = [&](std::uint32_t thread) {
      return ((mail(thread).operand ^ mail(together.front()).operand) & bits) != 0;
    };
    if (const auto odd = std::ranges::find_if(together, differs); odd != together.end())
      report_unequal_operands({group_, *odd, site_id_}, together.front());
  }

  Group& group_;
  Members members_;
  std::uint32_t first_;
  SiteId site_id_;
  const Site& site_;
};

}  // namespace

void run_collective(Group& group, Members members, std::uint32_t first, std::uint32_t end) {
  Collective(group, members, first).run(end - first);
}

}  // namespace gridsan
