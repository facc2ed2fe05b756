#include "runtime/pool_transfers.hpp"

#include <fmt/core.h>

#include <optional>

#include "support/text.hpp"

namespace gridsan {
namespace {

using State = PoolPart::State;

/// What bytes that start in `part` answer to, once each pool that they cover whole is left out. May be null.
const PoolPart* owner_of(const PoolPart* part, std::uint64_t begin, std::uint64_t end) {
  while (part != nullptr) {
    const PoolPart& pool = part->state == State::pool ? *part : *part->parent;
    if (begin > pool.begin || end < pool.end) break;
    part = pool.parent.get();
  }
  return part;
}

struct Misfit {
  Finding finding;
  std::uint64_t room = 0;  ///< How many bytes from its start may be used.
};

std::optional<Misfit> misfit_of(const Place& place, std::string_view side, const Dim3& extent,
                                const PoolMarks& marks, const Submission& submission) {
  if (!place.memory || place.memory->image || volume(extent) == 0) return std::nullopt;
  const Storage* const storage = place.memory->storage.get();
  const std::uint64_t begin = place.memory->offset + place.offset;
  const std::uint64_t span =
      extent[0] + (extent[1] - 1) * place.row_pitch + (extent[2] - 1) * place.slice_pitch;
  const PoolPart* const owner = owner_of(marks.at(storage, begin).part, begin, begin + span);
  if (owner == nullptr || (owner->state == State::handed_out && begin + span <= owner->end))
    return std::nullopt;

  std::string_view call = submission.name;
  if (call.ends_with(':')) call.remove_suffix(1);  // A selector's own.
  Finding finding{.kind = owner->state == State::handed_back ? Kind::use_after_free : Kind::out_of_bounds,
                  .message = fmt::format("{}: {} takes {}", call, side, counted(span, "byte")),
                  .location = submission.caller ? submission.caller() : std::nullopt};
  if (owner->state != State::handed_out) {
    explain_unusable(finding, marks, storage, begin);
    return Misfit{std::move(finding)};
  }
  finding.message += fmt::format(" from offset {}, in a pool's block of {}", begin - owner->begin,
                                 counted(owner->size(), "byte"));
  finding.relate(owner->marked, "the block was handed out here");
  finding.help =
      "compare the size with the block's; if this is the pool's own work, put it between gridsan_pool_pause "
      "and gridsan_pool_resume";
  return Misfit{std::move(finding), owner->end - begin};
}

}  // namespace

std::vector<Finding> fit_to_pools(Command& command, const PoolMarks& marks, const Submission& submission) {
  std::vector<Finding> findings;
  const auto fit = [&](const Place& place, std::string_view side, Dim3& extent) {
    std::optional<Misfit> misfit = misfit_of(place, side, extent, marks, submission);
    if (!misfit) return;
    extent[0] = volume(extent) == extent[0] ? misfit->room : 0;
    findings.push_back(std::move(misfit->finding));
  };
  if (auto* const copy = std::get_if<CopyCommand>(&command)) {
    fit(copy->to, "the destination", copy->extent);
    fit(copy->from, "the source", copy->extent);
  } else if (auto* const fill = std::get_if<FillCommand>(&command)) {
    fit(fill->to, "the destination", fill->extent);
  }
  return findings;
}

}  // namespace gridsan
