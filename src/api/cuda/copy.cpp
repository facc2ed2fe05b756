#include "api/cuda/copy.hpp"

#include <algorithm>
#include <vector>

#include "abi/addresses.hpp"
#include "api/common/host_pages.hpp"

namespace gridsan::cuda {
namespace {

bool is_device_only(const Side& side) { return side.allocation && !side.allocation->host_can_reach(); }

Place place_of(const Side& side) {
  Place place{.row_pitch = side.pitches.row, .slice_pitch = side.pitches.slice};
  if (side.allocation) {
    place.memory = side.allocation->memory;
    place.offset = side.address - side.allocation->address;
  } else {
    place.host = static_cast<std::byte*>(pointer_to(side.address));
  }
  return place;
}

/// Reports a box that overruns, and cuts a single row down to what fits, so that one defect is not followed
/// by findings about the bytes that it should have written.
bool fit(const Side& side, Dim3& extent) {
  const std::optional<Misuse> misuse = side.overrun(extent);
  if (!misuse) return true;
  const std::uint64_t room = side.room(extent[0]);
  if (extent[1] != 1 || extent[2] != 1 || room == 0) refuse(cudaErrorInvalidValue, *misuse);
  report(*misuse, cudaErrorInvalidValue);
  extent[0] = room;
  return false;
}

/// Reports a side that is not where `kind` says. False if a device would refuse the copy for that.
bool check_direction(const Side& to, const Side& from, cudaMemcpyKind kind) {
  require(kind >= cudaMemcpyHostToHost && kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection,
          "{} is no cudaMemcpyKind", static_cast<int>(kind));
  if (kind == cudaMemcpyDefault) return true;
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  const bool is_reachable = (!to_device || to.allocation) && (!from_device || from.allocation);
  // With the pointers not merely swapped, the destination is likely the address of one, and a copy would
  // smash it.
  if (to_device && !to.allocation && !is_device_only(from))
    refuse(cudaErrorInvalidValue,
           {.message =
                fmt::format("the direction puts {} on the device, but it is ordinary host memory", to.what),
            .help =
                "pass the pointer that cudaMalloc gave, and not its address; or correct the cudaMemcpyKind"});
  for (const auto& [side, on_device] : {std::pair{&to, to_device}, {&from, from_device}}) {
    if (on_device ? side->allocation.has_value() : !is_device_only(*side)) continue;
    report({.message = fmt::format("the direction puts {} on the {}, but it is {} memory", side->what,
                                   on_device ? "device" : "host", on_device ? "ordinary host" : "device"),
            .mentions = {{side->allocation ? side->allocation->created : LazyLocation{}, "allocated here"}},
            .help = "the destination comes first: check the order of the pointers, and the cudaMemcpyKind"},
           is_reachable ? cudaSuccess : cudaErrorInvalidValue);
    break;
  }
  return is_reachable;
}

}  // namespace

std::uint64_t Side::room(std::uint64_t wanted) const {
  if (!allocation) return is_mapped(address, wanted) ? wanted : 0;
  return std::min(wanted, allocation->room_from(address));
}

std::optional<Misuse> Side::overrun(const Dim3& extent) const {
  const std::uint64_t span = span_of(extent, pitches);
  if (!allocation) return host_overrun(what, address, span);
  if (room(span) == span) return std::nullopt;
  Misuse misuse = allocation->overrun(what, address, span);
  misuse.help = "sizes, widths and offsets count bytes: compare them with the allocation's";
  return misuse;
}

void Side::require_inside(const Dim3& extent) const {
  if (std::optional<Misuse> misuse = overrun(extent)) refuse(cudaErrorInvalidValue, std::move(*misuse));
}

Side linear_side(const void* pointer, std::string_view what, Pitches pitches, const Dim3& origin) {
  require(pointer != nullptr, cudaErrorInvalidValue, "{} is null", what);
  Side side{.what = what,
            .allocation = find_allocation(pointer),
            .address = multiply_add(address_of(pointer), 1, offset_of(origin, pitches)),
            .pitches = pitches};
  if (side.allocation) side.allocation->require_live(what);
  require(side.allocation || addresses::is_host(address_of(pointer)), cudaErrorInvalidValue,
          "{} is neither a host pointer nor one that CUDA returned", what);
  return side;
}

Side pitched_side(const cudaPitchedPtr& memory, std::string_view what, std::uint64_t width,
                  const Dim3& origin) {
  require(memory.pitch >= width, cudaErrorInvalidPitchValue,
          "the pitch of {} is {}, but a row takes {} bytes", what, memory.pitch, width);
  return linear_side(memory.ptr, what,
                     {.row = memory.pitch, .slice = multiply_add(memory.pitch, memory.ysize)}, origin);
}

void copy(const Side& to, const Side& from, Dim3 extent, cudaMemcpyKind kind, Timing timing) {
  const auto stream = find_stream(timing.stream);
  bool is_valid = check_direction(to, from, kind);
  // An allocation's bounds come first, as they can shorten the copy.
  for (const Side* side : to.allocation ? std::array{&to, &from} : std::array{&from, &to})
    is_valid = fit(*side, extent) && is_valid;
  if (const auto overlap = partial_overlap(to.address, from.address, extent[0]); overlap && is_valid)
    report(*overlap);

  const bool waits = !to.allocation || !(timing.is_async || (is_device_only(to) && is_device_only(from)));
  CopyCommand command{.from = place_of(from), .to = place_of(to), .extent = extent};
  std::shared_ptr<std::vector<std::byte>> staged;
  if (!waits && !from.allocation) {
    // The program may reuse ordinary memory as soon as the call returns.
    staged = std::make_shared<std::vector<std::byte>>(command.from.host,
                                                      command.from.host + span_of(extent, from.pitches));
    command.from.host = staged->data();
  }
  const auto event = submit(*stream, std::move(command));
  if (staged) event->on_finish([staged](Event::Status) {});
  if (waits) wait_for(*event);
  if (!is_valid) decline(cudaErrorInvalidValue);
}

void fill(const Side& to, int value, Dim3 extent, Timing timing) {
  const auto stream = find_stream(timing.stream);
  if (!to.allocation)
    refuse(cudaErrorInvalidValue, {.message = "the destination is ordinary host memory",
                                   .help = "pass a device pointer, or call memset"});
  const bool fits = fit(to, extent);
  const auto event = submit(
      *stream, FillCommand{.to = place_of(to), .extent = extent, .pattern = {static_cast<std::byte>(value)}});
  if (!timing.is_async && !is_device_only(to)) wait_for(*event);
  if (!fits) decline(cudaErrorInvalidValue);
}

}  // namespace gridsan::cuda
