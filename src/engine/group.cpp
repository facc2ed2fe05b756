#include "engine/group.hpp"

#include <algorithm>

#include "abi/addresses.hpp"
#include "engine/debugging.hpp"
#include "engine/describe_progress.hpp"
#include "engine/dispatch.hpp"
#include "engine/host_room.hpp"
#include "engine/observer.hpp"
#include "engine/rehearsal.hpp"
#include "profiles/occupancy.hpp"
#include "profiles/vocabulary.hpp"

namespace gridsan {
namespace {

/// Laps between two looks at the clock: some tens of microseconds.
constexpr std::uint32_t full_tank = 4096;

template <class T>
PerDimension<std::uint64_t> answers(const T& first_three, std::uint64_t beyond) {
  return {first_three[0], first_three[1], first_three[2], beyond};
}

}  // namespace

Group::Group(Launch& launch, Worker& worker)
    : GroupState{},
      launch_(launch),
      worker_(worker),
      subgroup_size_(subgroup_size_of(launch.request().signature, launch.engine().device())),
      groups_(launch.geometry().groups()),
      stops_(volume(launch.geometry().group_size)),
      mailboxes_(launch.kernel().regions.size() > 1 ? stops_.size() : 0),
      objects_(launch),
      pools_(launch, objects_.views()),
      ordering_(*this),
      copies_(*this),
      observer_(Observer::make(*this)) {
  call = dispatch;
  arguments = launch.arguments().data();
  views = pools_.views();
  stops = stops_.data();
  mailboxes = mailboxes_.data();
  frames = objects_.frames();
  frame_stride = objects_.frame_stride();
  // A multiple of 8 keeps each value's array aligned.
  capacity = (stops_.size() + 7) / 8 * 8;
  carried_ = Pages(capacity * launch.kernel().carried_bytes);
  carried = carried_.data();
  fuel = full_tank;

  const Geometry& geometry = launch.geometry();
  queries[gridsan_query_global_size] = answers(geometry.threads, 1);
  queries[gridsan_query_full_local_size] = answers(geometry.group_size, 1);
  queries[gridsan_query_group_count] = answers(groups_, 1);
  queries[gridsan_query_global_offset] = answers(geometry.offset, 0);
  queries[gridsan_query_dimensions].fill(geometry.dimensions);
  queries[gridsan_query_may_sync_grid].fill(geometry.may_sync_grid ? 1 : 0);
  queries[gridsan_query_subgroup_size].fill(subgroup_size_);
}

void Group::start(std::uint64_t index) {
  index_ = index;
  const Geometry& geometry = launch_.geometry();
  const Dim3 id = position_in(groups_, index);
  const Dim3 shape = geometry.shape_of(id);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    queries[gridsan_query_group_id][axis] = id[axis];
    queries[gridsan_query_global_id][axis] = geometry.offset[axis] + id[axis] * geometry.group_size[axis];
  }
  if (shape != shape_) set_shape(shape);

  objects_.reset();
  ordering_.start();
  copies_.reset();
  shared_nodes_.clear();
  last_barrier_ = {};
  has_diverged = false;
  has_reported_exits = false;
  started_.reset();
  if (observer_) observer_->start();
}

void Group::set_shape(const Dim3& shape) {
  shape_ = shape;
  size_ = volume(shape);
  queries[gridsan_query_local_size] = answers(shape, 1);
  local_ids_.clear();
  local_ids_.reserve(size_);
  for (std::uint32_t z = 0; z < shape[2]; ++z)
    for (std::uint32_t y = 0; y < shape[1]; ++y)
      for (std::uint32_t x = 0; x < shape[0]; ++x) local_ids_.push_back({x, y, z, 0});
  local_ids = local_ids_.data();
}

const Object& Group::look_up(std::uint64_t address) {
  const bool is_host = addresses::is_host(address);
  const Object*& recent =
      recent_objects_[(is_host ? address >> 12 : addresses::slot_of(address)) % recent_objects_.size()];
  if (recent != nullptr && (is_host ? address - recent->address < recent->size
                                    : addresses::slot_of(address) == addresses::slot_of(recent->address)))
    return pools_.narrow(*recent, address);
  recent = objects_.look_up(address);
  if (recent == nullptr) recent = &launch_.objects().look_up(address);
  return pools_.narrow(*recent, address);
}

void Group::pass_barrier(Stop stop) {
  last_barrier_ = stop;
  ordering_.group_barrier(stop.fenced(), stop.scope());
  if ((stop.fenced() & gridsan_fence_shared) != 0) {
    shared_nodes_.clear();
    if (launch_.kernel().info.has_atomics) objects_.forget_atomics();
  }
  copies_.carry_past_barrier();
}

Finding Group::announce(SiteId site, Finding finding) {
  reword(finding, launch_.engine().api());
  if (launch_.kernel().info.debuggable) break_for(*this, site, finding);
  return finding;
}

bool Group::is_overdue() {
  require_room_to_go_on();
  const Launch::TimePoint now =
      launch_.kernel().info.debuggable ? processor_time() : std::chrono::steady_clock::now();
  if (worker_.index == 0 && launch_.on_heartbeat) launch_.on_heartbeat(now);
  // The clock starts at the first look, so that a short group never reads it.
  if (!started_) started_ = now;
  const double limit = launch_.engine().options().timeout_seconds;
  return limit > 0 && std::chrono::duration<double>(now - *started_).count() > limit;
}

void Group::check_time(std::uint32_t thread, SiteId site) {
  if (is_overdue() && launch_.abandon())
    report({site, Kind::hang}, [&] { return describe_timeout({*this, thread, site}); });
  if (Rehearsal* const rehearsal = launch_.rehearsal(); rehearsal != nullptr && --rehearsal->patience <= 0)
    launch_.abandon();
  abandoned = launch_.is_abandoned() ? 1 : 0;
  fuel = abandoned != 0 ? 1 : full_tank;
}

}  // namespace gridsan
