#include "engine/pool_views.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/describe.hpp"
#include "engine/describe_access.hpp"
#include "engine/memory_access.hpp"
#include "engine/rehearsal.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using Reach = PooledObject::Reach;
using State = PoolPart::State;

const Storage* storage_of(const Object& object) { return object.use->storage.get(); }

bool holds(std::uint64_t size, std::uint64_t offset, std::uint64_t bytes) {
  return offset <= size && bytes <= size - offset;
}

/// `size` bytes of `whole`, from `start`. Every access to it goes to the engine, and it has no stamps.
Object part_of(const Object& whole, std::uint64_t start, std::uint64_t size) {
  Object part = whole;
  part.address += start;
  part.data += start;
  part.undefined += start;
  part.storage_offset += start;
  part.size = size;
  part.read_limit = part.write_limit = 0;
  part.set_stamps({}, 0);
  return part;
}

/// Findings then give the line that marked the block, and not the one that allocated the pool's memory.
std::shared_ptr<const MemoryObject> memory_of_block(const Object& object, const PoolPart& block) {
  MemoryObject memory = *object.memory;
  memory.address = object.address;
  memory.offset = object.storage_offset;
  memory.size = object.size;
  memory.created = block.marked;
  return std::make_shared<const MemoryObject>(std::move(memory));
}

/// Lets the inline checks pass the accesses to its own bytes, where they would pass those to the whole.
void open_limits(PooledObject& object) {
  if (!object.plain) return;
  object.read_limit = std::min(object.whole->read_limit, object.size);
  object.write_limit = std::min(object.whole->write_limit, object.size);
}

Reach reach_of(const Object& whole, std::uint64_t offset, const PoolStretch& stretch) {
  if (!stretch.is(State::handed_out)) return Reach::any_block;
  const PoolPart& block = *stretch.part;
  if (offset != block.begin) return Reach::nothing;
  // A sub-buffer that leaves out some of the pool is no pointer to all of it.
  for (const PoolPart* part = &block; part != nullptr; part = part->parent.get())
    if (part->kernels_add_offsets && offset == part->begin && part->end <= whole.storage_offset + whole.size)
      return Reach::any_block;
  return offset != whole.storage_offset ? Reach::backwards : Reach::nothing;
}

/// One access through a pointer into a pool.
class Judgement {
 public:
  Judgement(const Actor& actor, const Access& access, std::uint32_t alignment)
      : actor_(actor),
        access_(access),
        alignment_(alignment),
        // It is this group's own.
        object_(const_cast<PooledObject&>(static_cast<const PooledObject&>(access.object))),
        marks_(*actor.launch().request().pool_marks),
        first_(object_.storage_offset + access.offset) {}

  bool admit() {
    if (holds(object_.size, access_.offset, access_.bytes)) {
      note_forwards();
    } else if (object_.reach == Reach::any_block) {
      if (const std::optional<std::uint64_t> byte = unusable_byte()) return refuse_unusable(*byte);
    } else if (is_in_what_lies_before() && !object_.has_gone_forwards) {
      if (object_.is_argument && !object_.if_it_goes_forwards)
        object_.if_it_goes_forwards = describe_overrun();
    } else {
      return refuse(Kind::out_of_bounds, [&] { return describe_overrun(); });
    }
    const auto [object, offset] = without_pool(object_, access_.offset, access_.bytes);
    return gridsan::admit(actor_, {object, offset, access_.bytes, access_.kind}, alignment_);
  }

 private:
  void note_forwards() {
    if (!object_.is_argument || std::exchange(object_.has_gone_forwards, true)) return;
    open_limits(object_);
    if (object_.if_it_goes_forwards)
      actor_.group.report(key(Kind::out_of_bounds, 1), [&] { return *object_.if_it_goes_forwards; });
  }

  [[nodiscard]] std::optional<std::uint64_t> unusable_byte() const {
    for (const std::uint64_t byte : {first_, first_ + access_.bytes - 1})
      if (!marks_.at(storage_of(object_), byte).may_be_used()) return byte;
    return std::nullopt;
  }

  [[nodiscard]] bool is_in_what_lies_before() const {
    if (object_.reach != Reach::backwards) return false;
    const PoolStretch before = marks_.at(storage_of(object_), object_.storage_offset - 1);
    const std::uint64_t begin = before.part != nullptr ? before.part->begin : before.begin;
    return before.may_be_used() && holds(object_.storage_offset - begin, first_ - begin, access_.bytes);
  }

  [[nodiscard]] Finding describe_overrun() const {
    Finding finding = describe_fault(actor_, access_, AccessFault::outside, alignment_);
    finding.notes.push_back(
        fmt::format("the pointer is to a block of {} in a pool", counted(object_.size, "byte")));
    return finding;
  }

  bool refuse_unusable(std::uint64_t byte) {
    const bool is_stale = marks_.at(storage_of(object_), byte).is(State::handed_back);
    const Kind kind = is_stale ? Kind::use_after_free : Kind::out_of_bounds;
    return refuse(kind, [&] {
      Finding finding = finding_at(actor_, kind,
                                   fmt::format("{} {}", writes(access_.kind) ? "write to" : "read of",
                                               element_words(actor_.launch(), object_, access_.offset)));
      finding.identity = line_of(actor_.site.position) + " " + name_of(object_);
      explain_unusable(finding, marks_, storage_of(object_), byte);
      return finding;
    });
  }

  template <class Describe>
  bool refuse(Kind kind, const Describe& describe) {
    if (Rehearsal* const rehearsal = actor_.launch().rehearsal()) rehearsal->note(actor_, access_, true);
    actor_.group.report(key(kind, 0), describe);
    return false;
  }

  /// `detail` keeps a finding that was held back apart from one of the site that releases it.
  [[nodiscard]] DefectKey key(Kind kind, unsigned detail) const {
    return {actor_.site_id, kind, 0, object_.info, detail};
  }

  const Actor& actor_;
  const Access& access_;
  std::uint32_t alignment_;
  PooledObject& object_;
  const PoolMarks& marks_;
  std::uint64_t first_;  ///< In the storage.
};

}  // namespace

PoolViews::PoolViews(const Launch& launch, const ObjectView* const* views)
    : marks_(launch.request().pool_marks),
      loaded_(&launch.kernel().info.indirect),
      views_(views, views + launch.objects().count() + 1) {
  if (marks_ == nullptr) return;
  const KernelInfo& kernel = launch.kernel().info;
  for (const Site& site : kernel.sites) widest_alignment_ = std::max(widest_alignment_, site.alignment);
  for (std::size_t index = 0; index < kernel.objects.size(); ++index) {
    if (kernel.objects[index].source != ObjectInfo::Source::argument) continue;
    std::uint64_t address = 0;
    std::memcpy(&address, &launch.arguments()[kernel.objects[index].index], sizeof address);
    const Object& whole = launch.objects().at(index);
    const std::optional<PoolStretch> stretch = stretch_at(whole, address);
    if (!stretch) continue;
    PooledObject& object = add(whole, address, *stretch, /*is_argument=*/true);
    if (object.reach == Reach::backwards) object.read_limit = object.write_limit = 0;
    views_[index] = &object;
  }
}

const Object& PoolViews::look_up(const Object& whole [[clang::lifetimebound]], std::uint64_t address) {
  const std::optional<PoolStretch> stretch = stretch_at(whole, address);
  if (!stretch) return whole;
  const bool is_at_start = address - whole.address + whole.storage_offset == stretch->begin;
  const Object*& known = looked_up_[{&whole, stretch->begin, is_at_start}];
  if (known == nullptr) known = &add(whole, address, *stretch, /*is_argument=*/false);
  return *known;
}

std::optional<PoolStretch> PoolViews::stretch_at(const Object& whole, std::uint64_t address) const {
  const std::uint64_t offset = address - whole.address;
  if (whole.use == nullptr || whole.memory->image || offset >= whole.size) return std::nullopt;
  const PoolStretch stretch = marks_->at(storage_of(whole), whole.storage_offset + offset);
  const bool has_no_pool = stretch.part == nullptr && stretch.begin <= whole.storage_offset &&
                           stretch.end >= whole.storage_offset + whole.size;
  return has_no_pool ? std::nullopt : std::optional(stretch);
}

PooledObject& PoolViews::add(const Object& whole, std::uint64_t address, const PoolStretch& stretch,
                             bool is_argument) {
  const std::uint64_t pointer = address - whole.address + whole.storage_offset;
  std::uint64_t begin =
      std::max(stretch.part != nullptr ? stretch.part->begin : stretch.begin, whole.storage_offset);
  const std::uint64_t end =
      std::min(stretch.part != nullptr ? stretch.part->end : stretch.end, whole.storage_offset + whole.size);
  if (is_argument && stretch.is(State::pool)) begin = pointer;  // So that an index is the kernel's own.
  const std::uint64_t start = begin - whole.storage_offset;

  Object part = part_of(whole, start, stretch.may_be_used() ? end - begin : 0);
  const Reach reach = reach_of(whole, pointer, stretch);
  // The whole has the name of whichever argument is in the same pool.
  if (!is_argument) part.info = loaded_;
  if (reach != Reach::any_block) part.memory = memory_of_block(part, *stretch.part);
  const bool is_aligned = start % std::max(widest_alignment_, whole.use->granule) == 0;
  if (is_aligned && whole.use->stamped)
    part.set_stamps(whole.stamps.from(static_cast<std::int64_t>(start >> whole.granule_shift)),
                    whole.granule_shift);

  PooledObject& object = objects_.emplace_back();
  static_cast<Object&>(object) = part;
  object.whole = &whole;
  object.reach = reach;
  object.is_argument = is_argument;
  object.is_pooled = true;
  if (is_aligned) object.plain = std::move(part);
  open_limits(object);
  return object;
}

bool admit_pooled(const Actor& actor, const Access& access, std::uint32_t alignment) {
  return Judgement(actor, access, alignment).admit();
}

}  // namespace gridsan
