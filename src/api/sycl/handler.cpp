// What a command group's function records, but for launches.
#include <algorithm>
#include <sycl/host/handler.hpp>

#include "api/common/known_memory.hpp"
#include "api/sycl/group.hpp"
#include "api/sycl/queue.hpp"
#include "api/sycl/usm.hpp"
#include "support/text.hpp"

namespace sycl {
namespace detail {
namespace {

using gridsan::Place;

/// The place of the box's byte number `index`.
Place place_at(Place place, const Box& box, std::uint64_t index) {
  const std::uint64_t row = index / box.row_bytes;
  place.offset += index % box.row_bytes + row % box.rows * box.row_pitch + row / box.rows * box.slice_pitch;
  return place;
}

/// The box as one row, if its rows lie side by side.
Box joined(const Box& box) {
  const bool rows_join = box.rows == 1 || box.row_pitch == box.row_bytes;
  const bool slices_join = box.slices == 1 || box.slice_pitch == box.row_bytes * box.rows;
  return rows_join && slices_join ? Box{box.start, box.bytes()} : box;
}

void check_overlap(const char* call, const Box& from, const Box& to, std::uint64_t bytes) {
  if (from.bytes() != from.row_bytes || to.bytes() != to.row_bytes) return;
  if (const auto overlap = gridsan::partial_overlap(address_of(from.start), address_of(to.start), bytes))
    report(call, *overlap);
}

/// A copy takes the elements in order, whatever the shapes of its two sides.
void add_copies(GroupRecord& group, const Box& from, const Box& to) {
  if (to.bytes() < from.bytes())
    refuse(errc::invalid, {.kind = Kind::out_of_bounds,
                           .message = fmt::format("the source has {}, and the destination only {}",
                                                  gridsan::counted(from.bytes(), "byte"), to.bytes())});
  const Region source = resolve(group.call, from, "the source");
  const Region destination = resolve(group.call, to, "the destination");
  const std::uint64_t bytes = std::min(source.bytes, destination.bytes);
  check_overlap(group.call, from, to, bytes);
  for (std::uint64_t done = 0, run = 0; done < bytes; done += run) {
    run =
        std::min({bytes - done, from.row_bytes - done % from.row_bytes, to.row_bytes - done % to.row_bytes});
    group.steps.emplace_back(gridsan::CopyCommand{.from = place_at(source.place, from, done),
                                                  .to = place_at(destination.place, to, done),
                                                  .extent = {run, 1, 1}});
  }
}

}  // namespace

Commands commands_of(handler& group) { return group.commands_; }

void Commands::require(const void* device_address, bool writes) {
  if (device_address == nullptr) return;
  api_call("handler::require", [&] {
    std::shared_ptr storage = storage_at(device_address);
    if (!storage)
      refuse(errc::invalid, {.kind = Kind::use_after_free,
                             .message = "the accessor's buffer has been destroyed",
                             .help = "keep the buffer for as long as its placeholder accessors"});
    record_->requirements.push_back({std::move(storage), writes});
  });
}

void Commands::discard(const Box& box) { record_->discarded.push_back(joined(box)); }

void Commands::afterwards(std::function<void()> action) {
  record_->steps.emplace_back(gridsan::MarkerCommand{.action = std::move(action)});
}

}  // namespace detail

void handler::depends_on(const event& earlier) {
  if (earlier.record().last) commands_.record().after.push_back(earlier.record().last);
}

void handler::depends_on(const std::vector<event>& earlier) {
  for (const event& each : earlier) depends_on(each);
}

void handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable>& bundle) {
  constants() = bundle.record().constants;
}

detail::Constants& handler::constants() { return commands_.record().constants; }

void handler::keep(std::shared_ptr<const void> held) { commands_.record().kept.push_back(std::move(held)); }

detail::Commands handler::start(const char* call) {
  detail::GroupRecord& group = commands_.record();
  detail::api_call(call, [&] {
    if (group.call != nullptr)
      detail::refuse(errc::invalid, {.message = "a command group can have only one command",
                                     .mentions = {{group.caller, "the first is here"}},
                                     .help = "submit each in a group of its own"});
  });
  group.call = call;
  group.caller = gridsan::host_caller();
  return commands_;
}

void handler::add_copy(const char* call, const detail::Box& from, const detail::Box& to) {
  detail::GroupRecord& group = start(call).record();
  detail::api_call(call, [&] { detail::add_copies(group, detail::joined(from), detail::joined(to)); });
}

void handler::add_fill(const char* call, const detail::Box& to, const void* pattern, std::size_t bytes) {
  detail::GroupRecord& group = start(call).record();
  const detail::Region region = detail::resolve(call, to, "the destination");
  if (region.bytes == 0) return;
  if (!region.place.memory)
    detail::report(call, {.kind = gridsan::Kind::invalid_access,
                          .message = "the destination is ordinary host memory, which the device cannot reach",
                          .help = "pass USM, or fill it on the host"});
  const auto* const first = static_cast<const std::byte*>(pattern);
  group.steps.emplace_back(gridsan::FillCommand{
      .to = region.place,
      .extent = {std::min<std::uint64_t>(to.row_bytes, region.bytes), to.rows, to.slices},
      .pattern = {first, first + bytes}});
}

void handler::add_hint(const char* call, const detail::Box& about) {
  start(call);
  detail::resolve(call, about, "the range");
}

void handler::add_update(const detail::Box& source) {
  detail::GroupRecord& group = start("update_host").record();
  const auto storage = detail::storage_at(source.start);
  if (!storage || storage->whole().final_address == nullptr) return;
  const gridsan::Place from = detail::resolve(group.call, source, "the accessor").place;
  gridsan::Place to = from;
  to.memory = nullptr;
  to.host = static_cast<std::byte*>(storage->whole().final_address) + storage->memory->offset;
  group.steps.emplace_back(gridsan::CopyCommand{from, to, {source.row_bytes, source.rows, source.slices}});
}

void handler::add_host_task(std::function<void()> task) {
  detail::GroupRecord& group = start("host_task").record();
  group.steps.emplace_back(detail::HostTask{std::move(task)});
}

}  // namespace sycl
