#include "engine/observer.hpp"

#include <algorithm>
#include <bit>

#include "abi/probe.hpp"
#include "engine/access_cost.hpp"
#include "engine/describe.hpp"

namespace gridsan {
namespace {

using Topic = SiteTally::Topic;

/// Of a larger launch, only groups that have about this many threads between them are tallied.
constexpr std::uint64_t most_tallied_threads = 1 << 22;
/// For one group. An access takes some hundred bytes.
constexpr std::size_t most_open_passes = 1 << 17;
/// So that what follows a very long loop is still seen.
constexpr unsigned passes_beyond_room = 16;

/// The sample has the first group and the last, which holds the edge. The rest are scattered by a hash, since
/// a stride could fall in step with the grid's rows.
bool is_in_sample(const Geometry& geometry, std::uint64_t group) {
  const std::uint64_t one_in = divide_rounding_up(volume(geometry.threads), most_tallied_threads);
  return group + 1 == volume(geometry.groups()) || (group * 0x9e3779b97f4a7c15 >> 24U) % one_in == 0;
}

}  // namespace

std::shared_ptr<Observer> Observer::make(const Group& group) {
  Observations* const observations = group.launch().request().observations;
  if (observations == nullptr || group.launch().rehearsal() != nullptr) return nullptr;
  return std::make_shared<Observer>(group, *observations);
}

Observer::Observer(const Group& group, Observations& observations)
    : group_(group),
      observations_(observations),
      laps_(volume(group.launch().geometry().group_size)),
      subgroups_(divide_rounding_up(laps_.size(), group.subgroup_size())) {
  for (const Site& site : group.launch().kernel().info.sites)
    sites_.push_back({.position = site.position, .kind = site.kind});
}

Observer::~Observer() {
  try {
    hand_in();
  } catch (const std::exception&) {
    group_.launch().give_up(group_.worker());
  }
}

void Observer::start() {
  for (Subgroup& subgroup : subgroups_) tally(subgroup);
  is_tallied_ = is_in_sample(group_.launch().geometry(), group_.index());
  tallied_groups_ += is_tallied_ ? 1 : 0;
  current_ = 0;
}

void Observer::hand_in() {
  for (Subgroup& subgroup : subgroups_) tally(subgroup);
  const std::scoped_lock lock(observations_.mutex);
  observations_.tallied_groups += tallied_groups_;
  observations_.has_cut_loops |= has_cut_loops_;
  observations_.was_abandoned = group_.launch().is_abandoned();
  observations_.sites.resize(sites_.size());
  for (std::size_t site = 0; site < sites_.size(); ++site) {
    SiteTally& total = observations_.sites[site];
    if (total.passes == 0)
      total = sites_[site];
    else
      total.add(sites_[site]);
  }
}

void Observer::note_probe(const Actor& actor, std::uint64_t laps, std::uint64_t probe) {
  if (!is_tallied_) return;
  if (probe == static_cast<std::uint64_t>(Probe::accesses)) {
    laps_[actor.thread] = laps;
    return;
  }
  Pass* const pass = join(actor, laps);
  if (pass == nullptr || probe == static_cast<std::uint64_t>(Probe::line)) return;
  sites_[actor.site_id].topic = Topic::branch;
  if (std::has_single_bit(pass->lanes)) pass->detail = probe;
  pass->is_split |= pass->detail != probe;
}

void Observer::note_access(const Actor& actor, const Access& access) {
  const Object& object = access.object;
  const SiteKind kind = actor.site.kind;
  if (object.memory)
    note_elements(access,
                  !writes(access.kind) || (kind == SiteKind::atomic && actor.site.op != gridsan_op_store));

  // Images, constants and group copies have paths of their own to memory.
  const bool is_plain = kind == SiteKind::load || kind == SiteKind::store || kind == SiteKind::atomic;
  if (!is_tallied_ || !is_plain || (object.space != Space::shared && object.space != Space::global)) return;
  Pass* const pass = join(actor, laps_[actor.thread]);
  if (pass == nullptr) return;
  if (SiteTally& site = sites_[actor.site_id]; site.object.empty()) {
    site.object = object_words(actor.launch(), object);
    site.topic = object.space == Space::shared ? Topic::shared_access : Topic::global_access;
  }
  std::vector<std::uint64_t>& addresses = subgroups_[current_].addresses;
  if (std::has_single_bit(pass->lanes)) {
    pass->detail = addresses.size();
    addresses.resize(addresses.size() + group_.subgroup_size());
  }
  addresses[pass->detail + actor.thread % group_.subgroup_size()] = object.address + access.offset;
}

void Observer::note_elements(const Access& access, bool reads) {
  const auto array = std::ranges::find(observations_.arrays, access.object.address, &WatchedArray::address);
  if (array == observations_.arrays.end()) return;
  const std::uint64_t end =
      std::min(divide_rounding_up(access.offset + access.bytes, array->element_bytes), array->elements);
  for (std::uint64_t element = access.offset / array->element_bytes; element < end; ++element) {
    if (reads) array->read.add(element);
    if (writes(access.kind)) array->written.add(element);
  }
}

Observer::Pass* Observer::join(const Actor& actor, std::uint64_t laps) {
  turn_to(actor.thread / group_.subgroup_size());
  Subgroup& subgroup = subgroups_[current_];
  const Key key{actor.site_id, laps};
  std::size_t place = subgroup.next;
  if (place >= subgroup.passes.size() || subgroup.passes[place].key != key) {
    if (const auto found = subgroup.places.find(key); found != subgroup.places.end()) {
      place = found->second;
    } else {
      if (!has_room(subgroup, key.site)) return nullptr;
      subgroup.places[key] = place = subgroup.passes.size();
      subgroup.passes.push_back({.key = key});
      ++open_passes_;
    }
  }
  subgroup.next = place + 1;
  Pass& pass = subgroup.passes[place];
  pass.lanes |= std::uint64_t{1} << actor.thread % group_.subgroup_size();
  return &pass;
}

/// A pass that is refused to one lane is refused to all that follow, so none is tallied with lanes missing.
bool Observer::has_room(Subgroup& subgroup, SiteId site) {
  if (!subgroup.beyond_room) {
    if (open_passes_ < most_open_passes) return true;
    subgroup.beyond_room.emplace();
    has_cut_loops_ = true;
  }
  unsigned& begun = (*subgroup.beyond_room)[site];
  if (begun == passes_beyond_room) return false;
  ++begun;
  return true;
}

/// The engine leaves a subgroup only when its lanes have stopped. If they stand together, its passes are
/// whole.
void Observer::turn_to(std::uint32_t subgroup) {
  if (subgroup == current_) return;
  const std::uint32_t first = current_ * group_.subgroup_size();
  const std::span stops(group_.stops + first, std::min(group_.subgroup_size(), group_.size() - first));
  if (group_.launch().kernel().regions.size() == 1 ||
      std::ranges::all_of(stops, [&](Stop stop) { return stop == stops.front(); }))
    tally(subgroups_[current_]);
  current_ = subgroup;
}

void Observer::tally(Subgroup& subgroup) {
  if (subgroup.passes.empty()) return;
  const DeviceProfile& device = group_.launch().engine().device();
  for (const Pass& pass : subgroup.passes) {
    SiteTally& site = sites_[pass.key.site];
    AccessCost cost{.is_bad = pass.is_split};
    if (site.kind != SiteKind::observe) {
      const LaneAccesses accesses{
          .active = pass.lanes,
          .addresses = std::span(subgroup.addresses).subspan(pass.detail, group_.subgroup_size()),
          .bytes = group_.launch().site(pass.key.site).value.bytes()};
      cost = site.topic == Topic::shared_access ? cost_in_banks(accesses, banks_of(device))
                                                : cost_in_segments(accesses, segment_bytes_of(device));
    }
    const auto lanes = static_cast<std::uint32_t>(std::popcount(pass.lanes));
    site.add({.passes = 1,
              .lanes = lanes,
              .fewest_lanes = lanes,
              .most_lanes = lanes,
              .bad_passes = cost.is_bad ? 1U : 0U,
              .cost = cost.actual,
              .least_cost = cost.least});
  }
  open_passes_ -= subgroup.passes.size();
  subgroup = {};
}

}  // namespace gridsan
