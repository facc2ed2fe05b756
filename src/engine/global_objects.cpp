#include "engine/global_objects.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace gridsan {
namespace {

bool is_used(const ObjectInfo& info) { return info.read || info.written; }

/// Whether the kernel can write the storage of one object through another.
bool is_written_through_another(std::size_t index, const KernelInfo& info, const ResolvedObjects& objects) {
  for (std::size_t other = 0; other < objects.size(); ++other)
    if (other != index && info.objects[other].written && objects[other] &&
        objects[other]->storage == objects[index]->storage)
      return true;
  return false;
}

/// Stamps are found by shifting, so a granule must divide the object's offset too.
std::uint32_t granule_for(const MemoryObject& memory, const ObjectInfo& info) {
  const std::uint64_t multiples =
      memory.offset | (memory.image ? memory.image->texel_bytes() | memory.image->row_pitch : 0);
  return 1U << std::countr_zero(multiples | info.granule);
}

}  // namespace

ResolvedObjects resolve_objects(const LaunchRequest& request, const AddressSpace& memory) {
  ResolvedObjects objects;
  objects.reserve(request.info.objects.size());
  for (const ObjectInfo& info : request.info.objects) {
    std::shared_ptr<const MemoryObject>& object = objects.emplace_back();
    if (info.source == ObjectInfo::Source::program_variable) object = request.variables.at(info.index);
    if (info.source != ObjectInfo::Source::argument || info.space == Space::shared) continue;
    std::uint64_t address = 0;
    std::memcpy(&address, &request.arguments[info.index], sizeof address);
    object = memory.find(address);
  }
  return objects;
}

Variant choose_variant(const LaunchRequest& request, const ResolvedObjects& objects, const CheckSet& checks) {
  Variant variant{.races = checks.has(Kind::data_race),
                  .undefined_values = checks.has(Kind::uninitialized) || checks.has(Kind::division_by_zero) ||
                                      checks.has(Kind::subgroup_misuse) ||
                                      checks.has(Kind::incomplete_coverage),
                  .alignment = checks.has(Kind::misaligned_access),
                  .index_overflow = checks.has(Kind::index_overflow),
                  .stamp_everything = request.record_footprints,
                  .inputs_defined = true,
                  .observed = request.observations != nullptr};
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const ObjectInfo& info = request.info.objects[index];
    const MemoryObject* const object = objects[index].get();
    if (object == nullptr || !object->storage || !is_used(info)) continue;
    const bool is_aliased = is_written_through_another(index, request.info, objects);
    variant.stamp_everything |= is_aliased;
    if (!info.written && variant.undefined_values)
      variant.inputs_defined &= !is_aliased && object->storage->is_defined(object->offset, object->size);
  }
  variant.stamp_everything &= variant.races;
  return variant;
}

GlobalObjects::GlobalObjects(const CompiledKernel& kernel, const ResolvedObjects& resolved,
                             AddressSpace& memory, Options options)
    : kernel_(kernel), memory_(memory), options_(options) {
  const std::vector<ObjectInfo>& infos = kernel.info.objects;
  std::vector<StorageUse*> uses(infos.size());
  for (std::size_t index = 0; index < infos.size(); ++index)
    if (resolved[index] && resolved[index]->storage) uses[index] = &use_of(*resolved[index], infos[index]);
  for (const StorageUse& use : uses_) prepare(use);

  objects_.reserve(infos.size() + 1);
  for (std::size_t index = 0; index < infos.size(); ++index)
    objects_.push_back(bind(resolved[index], infos[index], uses[index]));
  objects_.emplace_back();
}

StorageUse& GlobalObjects::use_of(const MemoryObject& memory, const ObjectInfo& info) {
  StorageUse*& known = uses_by_storage_[memory.storage.get()];
  if (known == nullptr) known = &uses_.emplace_back();
  StorageUse& use = *known;
  use.storage = memory.storage;
  if (use.name.empty() || (info.written && !use.written))
    use.name = info.name.empty() ? memory.name : info.name;
  use.read |= info.read;
  use.written |= info.written && memory.kernel_writes;
  use.stamped |= info.stamped && !options_.is_rehearsal;
  if (is_used(info) || info.stamped) use.granule = std::min(use.granule, granule_for(memory, info));
  return use;
}

void GlobalObjects::prepare(const StorageUse& use) const {
  if (use.stamped) use.storage->shadow().stamps.prepare(options_.occasion, use.storage->size(), use.granule);
}

Object GlobalObjects::bind(const std::shared_ptr<const MemoryObject>& memory, const ObjectInfo& info,
                           StorageUse* use) const {
  Object object;
  object.info = &info;
  if (!memory) return object;
  object.memory = memory;
  object.address = memory->address;
  object.size = memory->size;
  object.space = info.space;
  object.state = use != nullptr ? Object::State::live : Object::State::freed;
  if (use == nullptr) return object;

  const StorageShadow& shadow = use->storage->shadow();
  object.use = use;
  object.readable = memory->kernel_reads;
  object.writable = memory->kernel_writes;
  object.data = use->storage->data() + memory->offset;
  object.undefined = shadow.undefined.data<std::uint8_t>() + memory->offset;
  object.defined_mark = shadow.defined_mark;
  object.storage_offset = memory->offset;
  if (use->stamped) {
    object.set_stamps(shadow.stamps.arrays().from(static_cast<std::int64_t>(memory->offset / use->granule)),
                      std::countr_zero(use->granule));
    object.chunks = shadow.stamps.chunks();
  }

  const bool suits_the_code = use->stamped == info.stamped && (!info.stamped || use->granule == info.granule);
  if (suits_the_code && !options_.is_rehearsal) {
    object.read_limit = object.readable ? object.size : 0;
    object.write_limit = object.writable ? object.size : 0;
  }
  return object;
}

const Object& GlobalObjects::look_up(std::uint64_t address) {
  const std::shared_ptr<const MemoryObject> memory = memory_.find(address);
  if (!memory) return objects_.back();
  const std::scoped_lock lock(mutex_);
  if (const auto known = indirect_.find(memory->address); known != indirect_.end()) return known->second;

  const ObjectInfo& info = kernel_.info.indirect;
  StorageUse* use = nullptr;
  if (const auto known = uses_by_storage_.find(memory->storage.get()); known != uses_by_storage_.end()) {
    use = known->second;
  } else if (memory->storage) {
    use = &use_of(*memory, info);
    prepare(*use);
  }
  Object object = bind(memory, info, use);
  if (const auto named = std::ranges::find(objects_, memory, &Object::memory); named != objects_.end()) {
    object.info = named->info;
    object.space = named->space;
  }
  return indirect_.try_emplace(memory->address, std::move(object)).first->second;
}

void GlobalObjects::retire(const MemoryObject& memory, const LazyLocation& freed) {
  memory_.retire(memory, freed);
  const std::scoped_lock lock(mutex_);
  const auto revoke = [&](Object& object) {
    // A worker that is in the middle of an access still finds the storage there.
    object.state = Object::State::freed;
    object.read_limit = object.write_limit = 0;
  };
  revoke(indirect_.at(memory.address));
  for (Object& object : objects_)
    if (object.memory.get() == &memory) revoke(object);
}

void GlobalObjects::finish() {
  for (const StorageUse& use : uses_) {
    if (!use.written) continue;
    // Code that follows no undefined value leaves no marks.
    if (!kernel_.variant.undefined_values) use.storage->mark_defined(0, use.storage->size());
    std::uint64_t& prefix = use.storage->shadow().defined_prefix;
    prefix = std::min<std::uint64_t>(prefix, use.undefined_stores.least);
  }
}

}  // namespace gridsan
