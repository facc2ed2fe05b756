#include "engine/heap.hpp"

#include "engine/describe.hpp"

namespace gridsan {
namespace {

/// More than a device gives unless it is asked to, so a program that has asked is not refused.
constexpr std::uint64_t heap_bytes = std::uint64_t{1} << 30;
/// What a block is taken to cost beyond its bytes, which also bounds their number.
constexpr std::uint64_t overhead = 1024;

LazyLocation location_of(const Actor& actor) {
  return [location = actor.launch().request().locate(actor.site.position)] { return location; };
}

void report_bad_free(const Actor& actor, const Object& object) {
  const bool is_second = object.state == Object::State::freed;
  const Kind kind = is_second ? Kind::use_after_free : Kind::api_misuse;
  actor.group.report({actor.site_id, kind}, [&] {
    Finding finding = finding_at(actor, kind,
                                 is_second ? "this memory is freed a second time"
                                           : "this frees a pointer that the device's heap did not give");
    relate_object(finding, actor.launch(), object);
    finding.notes.emplace_back("a device may fault here, or give the same memory to two threads later");
    finding.help = "free each block once, by the pointer that its allocation gave";
    return finding;
  });
}

}  // namespace

std::uint64_t Heap::allocate(const Actor& actor, std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (bytes > heap_bytes || bytes_ + bytes + overhead > heap_bytes || actor.launch().rehearsal() != nullptr)
    return 0;
  const auto block = actor.launch().plan().engine.memory().add(
      {.storage = std::make_shared<Storage>(bytes), .size = bytes, .created = location_of(actor)});
  bytes_ += bytes + overhead;
  blocks_.insert(block->address);
  return block->address;
}

void Heap::free(const Actor& actor, std::uint64_t address) {
  if (address == 0 || actor.launch().rehearsal() != nullptr) return;
  const std::scoped_lock lock(mutex_);
  if (blocks_.erase(address) == 0) return report_bad_free(actor, actor.group.look_up(address));
  const Object& object = actor.launch().objects().look_up(address);
  bytes_ -= object.size + overhead;
  actor.launch().objects().retire(*object.memory, location_of(actor));
}

}  // namespace gridsan
