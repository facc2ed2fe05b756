#include "engine/memory_access.hpp"

#include <algorithm>
#include <cstring>

#include "engine/describe_access.hpp"
#include "engine/describe_values.hpp"
#include "engine/observer.hpp"
#include "engine/rehearsal.hpp"
#include "engine/scalar_ops.hpp"

namespace gridsan {
namespace {

/// A thread's bytes of an object, and their shadow.
struct Bytes {
  Bytes(const Actor& actor, const Object& object, std::uint64_t offset)
      : position(actor.thread * object.thread_stride + offset),
        data(object.data + position),
        undefined(object.undefined + position),
        mark(actor.launch().kernel().variant.undefined_values ? std::optional(object.defined_mark)
                                                              : std::nullopt) {}

  [[nodiscard]] bool are_defined(std::uint32_t count) const {
    return !mark ||
           std::all_of(undefined, undefined + count, [&](std::uint8_t each) { return each == *mark; });
  }

  std::uint64_t position;
  std::byte* data;
  std::uint8_t* undefined;
  std::optional<std::uint8_t> mark;  ///< Absent where definedness is not being followed.
};

bool is_undefined(std::uint8_t bits) { return bits != 0; }

std::span<std::uint8_t> lane_bits(ValueBuffer& value, ValueShape shape, std::uint32_t lane) {
  return std::span(value.undefined).subspan(std::size_t{lane} * shape.lane_bytes, shape.lane_bytes);
}

/// The origin of an undefined byte, as it is once this site has read it.
Origin origin_on_reading(const Actor& actor, const Object& object, std::uint64_t position) {
  const Origin never_written = origin::unchanged | origin::unread | (object.is_local() ? origin::local : 0) |
                               (object.space != Space::thread ? origin::fetched : 0);
  Origin origin = object.is_local() ? object.origins[position / sizeof(Origin)] : 0;
  if (origin == 0) origin = origin::make(actor.site_id, never_written);
  if ((origin & origin::unread) == 0 || actor.site.is_copy) return origin;
  const SiteId site = (origin & origin::fetched) != 0 ? origin::site_of(origin) : actor.site_id;
  return origin::make(site, origin & (origin::unchanged | origin::local));
}

void fetch(const Actor& actor, const Object& object, const Bytes& bytes, ValueShape shape) {
  ValueBuffer& value = actor.group.value;
  clear_value(value, shape);
  std::memcpy(value.bytes.data(), bytes.data, shape.bytes());
  if (bytes.are_defined(shape.bytes())) return;

  actor.group.note_undefined_read(actor.site_id, object,
                                  bytes.position - actor.thread * object.thread_stride);
  for (std::uint32_t index = 0; index < shape.bytes(); ++index) {
    const std::uint8_t bits = bytes.undefined[index] ^ object.defined_mark;
    if (bits == 0) continue;
    value.undefined[index] = bits;
    // What was left there depends on what ran before, and results must not.
    value.bytes[index] &= ~std::byte{bits};
    Origin& origin = value.origins[index / shape.lane_bytes];
    origin = std::max(origin, origin_on_reading(actor, object, bytes.position + index));
  }
}

/// Global memory keeps no origins. A computed value is reported now, and counts as defined from here on; a
/// plain copy stays unwritten.
void vet_for_global_memory(const Actor& actor, ValueShape shape) {
  ValueBuffer& value = actor.group.value;
  const bool is_whole =
      std::all_of(value.undefined.begin(), value.undefined.begin() + shape.bytes(), is_undefined);
  Origin computed = 0;
  for (std::uint32_t lane = 0; lane < shape.lanes; ++lane) {
    const std::span<std::uint8_t> bits = lane_bits(value, shape, lane);
    if (std::ranges::none_of(bits, is_undefined) || (value.origins[lane] & origin::unchanged) != 0) continue;
    computed = std::max(computed, value.origins[lane]);
    std::ranges::fill(bits, 0);
  }
  if (computed != 0)
    report_use(actor, computed);
  else if (is_whole && !actor.site.is_copy &&
           (value.origins[0] & (origin::local | origin::unread)) == origin::local)
    report_use(actor, value.origins[0]);
}

void put(const Actor& actor, const Object& object, const Bytes& bytes, ValueShape shape) {
  ValueBuffer& value = actor.group.value;
  const std::span<const std::uint8_t> bits(value.undefined.data(), shape.bytes());
  if (std::memcmp(bytes.data, value.bytes.data(), bits.size()) != 0) actor.group.progress = 1;
  std::memcpy(bytes.data, value.bytes.data(), bits.size());
  if (!bytes.mark) return;

  const bool has_undefined = std::ranges::any_of(bits, is_undefined);
  if (has_undefined && !object.is_local()) {
    vet_for_global_memory(actor, shape);
    object.use->undefined_stores.add(object.storage_offset + bytes.position);
  }
  for (std::uint32_t index = 0; index < bits.size(); ++index)
    bytes.undefined[index] = bits[index] ^ object.defined_mark;
  if (!has_undefined || !object.is_local()) return;
  if (object.space == Space::shared) actor.group.objects().note_origin_stored();
  for (std::uint32_t index = 0; index < bits.size(); ++index)
    if (bits[index] != 0)
      object.origins[(bytes.position + index) / sizeof(Origin)] = value.origins[index / shape.lane_bytes];
}

bool orders_by_clocks(const Actor& actor, const Object& object) {
  const CompiledKernel& kernel = actor.launch().kernel();
  return kernel.info.has_fine_ordering && kernel.variant.races && object.space != Space::thread;
}

/// Between fences, a volatile access to global memory orders as a relaxed atomic does.
void synchronise_if_volatile(const Actor& actor, const Object& object, const Bytes& bytes, bool writes) {
  if (actor.site.is_volatile && object.space == Space::global && orders_by_clocks(actor, object))
    actor.group.ordering().synchronise(actor.thread, {bytes.data, Domain::global, !writes, writes});
}

/// A rehearsal notes a write to global memory, and does not make it.
bool is_rehearsed(const Actor& actor, const Object& object) {
  return actor.launch().rehearsal() != nullptr && !object.is_local();
}

std::optional<AccessFault> fault_of(const Actor& actor, const Access& access, std::uint32_t alignment) {
  const Object& object = access.object;
  if (object.state == Object::State::nothing) return AccessFault::no_object;
  if (object.state == Object::State::freed) return AccessFault::freed;
  if (access.offset > object.size || access.bytes > object.size - access.offset) return AccessFault::outside;
  const auto checks = [&](Kind kind) { return actor.launch().checks(kind); };
  if (writes(access.kind) && !object.writable) return AccessFault::read_only;
  const bool reads = !writes(access.kind) || (is_atomic(access.kind) && actor.site.op != gridsan_op_store);
  if (reads && !object.readable && checks(Kind::invalid_access)) return AccessFault::write_only;
  if (access.offset % alignment != 0 && checks(Kind::misaligned_access)) return AccessFault::misaligned;
  return std::nullopt;
}

/// One lane, as an atomic sees it.
struct Word {
  std::uint64_t bits = 0;
  std::uint64_t undefined = 0;
  Origin origin = 0;

  static Word take(const ValueBuffer& value, GridsanType type) {
    Word word;
    std::memcpy(&word.bits, value.bytes.data(), sizeof word.bits);
    std::memcpy(&word.undefined, value.undefined.data(), sizeof word.undefined);
    word.bits &= mask_of(type);
    word.undefined &= mask_of(type);
    word.origin = word.undefined != 0 ? value.origins[0] : 0;
    return word;
  }

  void give(ValueBuffer& value) const {
    std::memcpy(value.bytes.data(), &bits, sizeof bits);
    std::memcpy(value.undefined.data(), &undefined, sizeof undefined);
    value.origins[0] = origin;
  }
};

/// What an atomic writes, if it does.
std::optional<Word> updated(const Actor& actor, const Word& old, const Word& operand) {
  const Site& site = actor.site;
  switch (site.op) {
    case gridsan_op_load: return std::nullopt;
    case gridsan_op_store:
    case gridsan_op_exchange: return operand;
    case gridsan_op_compare_exchange:
      if (old.origin != 0) report_use(actor, old.origin & ~origin::unchanged);
      return old.bits == (actor.group.operands[0] & mask_of(site.type)) ? std::optional(operand)
                                                                        : std::nullopt;
    default:
      const Origin origin = std::max(old.origin, operand.origin) & ~origin::unchanged;
      return Word{combine(site.op, site.type, old.bits, operand.bits), origin != 0 ? mask_of(site.type) : 0,
                  origin};
  }
}

}  // namespace

void clear_value(ValueBuffer& value, ValueShape shape) {
  // Most values are short, and a fixed size needs no call.
  constexpr std::uint32_t usual = 16;
  const auto clear = [&](std::uint32_t bytes, std::uint32_t lanes) {
    std::memset(value.bytes.data(), 0, bytes);
    std::memset(value.undefined.data(), 0, bytes);
    std::fill_n(value.origins.begin(), lanes, 0);
  };
  if (shape.bytes() <= usual)
    clear(usual, usual);
  else
    clear(shape.bytes(), shape.lanes);
}

bool admit(const Actor& actor, const Access& access, std::uint32_t alignment) {
  if (access.object.is_pooled) return admit_pooled(actor, access, alignment);
  const std::optional<AccessFault> fault = fault_of(actor, access, alignment);
  if (Rehearsal* const rehearsal = actor.launch().rehearsal())
    rehearsal->note(actor, access, fault.has_value());
  if (Observer* const observer = actor.group.observer(); observer != nullptr && !fault)
    observer->note_access(actor, access);
  if (!fault) return true;
  const Object& object = access.object;
  actor.group.report({actor.site_id, kind_of(*fault), 0, object.info, static_cast<unsigned>(*fault)},
                     [&] { return describe_fault(actor, access, *fault, alignment); });
  // Or what reads these bytes later would be blamed for the dropped write.
  const bool is_inside = *fault == AccessFault::misaligned || *fault == AccessFault::read_only;
  if (is_inside && writes(access.kind) && object.space != Space::constant && !is_rehearsed(actor, object))
    std::memset(Bytes(actor, object, access.offset).undefined, object.defined_mark, access.bytes);
  return false;
}

void read_value(const Actor& actor, const Object& admitted, std::uint64_t at, ValueShape shape) {
  const auto [object, offset] = without_pool(admitted, at, shape.bytes());
  const ChunkGuard guard(actor.launch(), actor.group.worker(), object, offset, shape.bytes());
  const Bytes bytes(actor, object, offset);
  check_races(actor, {object, offset, shape.bytes(), AccessKind::read});
  fetch(actor, object, bytes, shape);
  synchronise_if_volatile(actor, object, bytes, false);
}

void write_value(const Actor& actor, const Object& admitted, std::uint64_t at, ValueShape shape) {
  const auto [object, offset] = without_pool(admitted, at, shape.bytes());
  if (is_rehearsed(actor, object)) return;
  const ChunkGuard guard(actor.launch(), actor.group.worker(), object, offset, shape.bytes());
  const Bytes bytes(actor, object, offset);
  const bool keeps_value = std::memcmp(bytes.data, actor.group.value.bytes.data(), shape.bytes()) == 0;
  check_races(actor, {object, offset, shape.bytes(), AccessKind::write, keeps_value});
  put(actor, object, bytes, shape);
  synchronise_if_volatile(actor, object, bytes, true);
}

void load(const Actor& actor, const Object& object, std::uint64_t offset) {
  const Site& site = actor.site;
  if (admit(actor, {object, offset, site.value.bytes(), AccessKind::read}, site.alignment))
    read_value(actor, object, offset, site.value);
  else
    clear_value(actor.group.value, site.value);
}

void store(const Actor& actor, const Object& object, std::uint64_t offset) {
  const Site& site = actor.site;
  if (admit(actor, {object, offset, site.value.bytes(), AccessKind::write}, site.alignment))
    write_value(actor, object, offset, site.value);
}

void atomic(const Actor& actor, const Object& object, std::uint64_t offset) {
  const Site& site = actor.site;
  Group& group = actor.group;
  const Word operand = Word::take(group.value, site.type);
  Access access{object, offset, site.value.bytes(),
                site.op == gridsan_op_load ? AccessKind::atomic_read : AccessKind::atomic_write};
  if (!admit(actor, access, site.alignment)) return Word{}.give(group.value);
  if (object.is_pooled) {
    const auto [plain, at] = without_pool(object, offset, access.bytes);
    return atomic(actor, plain, at);
  }

  const ChunkGuard guard(actor.launch(), group.worker(), object, offset, access.bytes);
  const Bytes bytes(actor, object, offset);
  fetch(actor, object, bytes, site.value);
  const Word old = Word::take(group.value, site.type);
  const std::optional<Word> replacement = updated(actor, old, operand);
  if (!replacement) access.kind = AccessKind::atomic_read;
  check_races(actor, access);
  if (replacement && !is_rehearsed(actor, object)) {
    replacement->give(group.value);
    put(actor, object, bytes, site.value);
  }
  if (orders_by_clocks(actor, object)) {
    const bool has_failed = site.op == gridsan_op_compare_exchange && !replacement;
    const auto order = static_cast<unsigned>(group.operands[has_failed ? 2 : 1]);
    group.ordering().synchronise(actor.thread, {bytes.data, object.domain(), site.op != gridsan_op_store,
                                                replacement.has_value(), order, site.scope});
  }
  old.give(group.value);
}

}  // namespace gridsan
