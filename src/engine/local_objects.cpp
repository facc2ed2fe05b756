#include "engine/local_objects.hpp"

#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "abi/addresses.hpp"
#include "engine/launch.hpp"

namespace gridsan {
namespace {

std::uint64_t padded(std::uint64_t size) { return (size + max_granule - 1) / max_granule * max_granule; }

Object object_in(const ObjectInfo& info, std::uint64_t size, std::byte* data, std::uint64_t stretch) {
  Object object;
  object.state = Object::State::live;
  object.space = info.space;
  object.info = &info;
  object.size = object.read_limit = object.write_limit = size;
  object.data = data;
  object.undefined = reinterpret_cast<std::uint8_t*>(data + stretch);
  object.origins = reinterpret_cast<Origin*>(data + 2 * stretch);
  return object;
}

}  // namespace

// Without a cut, each thread is done before the next starts, and one frame serves them all.
LocalObjects::LocalObjects(const Launch& launch)
    : frame_stride_(launch.kernel().regions.size() > 1 ? launch.kernel().frame_bytes : 0),
      frames_(launch.kernel().frame_bytes + frame_stride_ * (volume(launch.geometry().group_size) - 1)),
      argument_marks_(launch.arguments().size()) {
  const KernelInfo& kernel = launch.kernel().info;
  for (const ObjectInfo& info : kernel.objects)
    if (info.space == Space::shared) shared_bytes_ += padded(launch.size_of(info));
  shared_ = Pages(3 * shared_bytes_);

  std::uint64_t shared_offset = 0;
  for (std::size_t index = 0; index <= kernel.objects.size(); ++index) {
    views_.push_back(&launch.objects().at(index));
    if (index == kernel.objects.size()) break;
    const ObjectInfo& info = kernel.objects[index];
    Object object;
    if (info.space == Space::shared) {
      object = shared_object(info, launch.size_of(info), shared_offset, kernel.has_atomics);
      shared_offset += padded(object.size);
    } else if (info.space == Space::thread) {
      object = private_object(info, kernel.resources.private_bytes);
    } else if (info.source == ObjectInfo::Source::argument_block) {
      object = object_in(info, info.size, const_cast<std::byte*>(launch.arguments().data()), 0);
      object.undefined = argument_marks_.data<std::uint8_t>();
      object.writable = false;
      object.write_limit = 0;
      if (info.stamped) object.read_limit = 0;
    } else {
      continue;
    }
    object.address = addresses::of_launch_object(index);
    views_.back() = &objects_.try_emplace(index, std::move(object)).first->second;
  }
}

Object LocalObjects::shared_object(const ObjectInfo& info, std::uint64_t size, std::uint64_t offset,
                                   bool has_atomics) {
  Object object = object_in(info, size, shared_.data() + offset, shared_bytes_);
  if (info.stamped) {
    stamps_.emplace_back().reserve(size / info.granule, has_atomics);
    object.set_stamps(stamps_.back().arrays(), std::countr_zero(info.granule));
  }
  return object;
}

Object LocalObjects::private_object(const ObjectInfo& info, std::uint64_t private_bytes) const {
  Object object = object_in(info, info.size, frames() + info.index, private_bytes);
  object.thread_stride = frame_stride_;
  return object;
}

void LocalObjects::reset() {
  forget_atomics();
  std::memset(shared_.data() + shared_bytes_, 0xff, shared_bytes_);
  if (std::exchange(has_origins_, false)) std::memset(shared_.data() + 2 * shared_bytes_, 0, shared_bytes_);
}

void LocalObjects::forget_atomics() {
  for (const auto& [index, object] : objects_) {
    if (object.atomic_writes.first == nullptr) continue;
    for (Stamp& write : std::span(object.writes, object.size >> object.granule_shift))
      write = write.without(Stamp::flag);
  }
}

const Object* LocalObjects::look_up(std::uint64_t address) {
  const auto found = objects_.find(addresses::slot_of(address) - addresses::first_launch_slot);
  if (found == objects_.end()) return nullptr;
  Object& object = looked_up_.try_emplace(found->first, found->second).first->second;
  object.read_limit = object.write_limit = 0;
  return &object;
}

}  // namespace gridsan
