#include "api/opencl/handle.hpp"

#include <cstddef>
#include <deque>
#include <map>
#include <unordered_map>
#include <utility>

#include "api/opencl/dispatch.hpp"
#include "api/opencl/error.hpp"
#include "api/opencl/null_handles.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {

struct Slot {
  const cl_icd_dispatch* dispatch = &dispatch_table();  ///< First, where the loader looks for it.
  const HandleType* type = nullptr;
  cl_uint references = 0;
  bool lent = false;
  std::weak_ptr<Object> object;
  std::shared_ptr<Object> owned;  ///< Set while there are references.
  LazyLocation created;
  LazyLocation released;
};

namespace {

/// How many dead handles of one type are told apart before the oldest is reused.
constexpr std::size_t quarantine_length = 16384;

struct Registry {
  std::unordered_map<const void*, std::unique_ptr<Slot>> slots;
  std::map<const HandleType*, std::deque<Slot*>> dead;
};

Slot& vacant_slot(Registry& all, const HandleType& type) {
  std::deque<Slot*>& dead = all.dead[&type];
  if (dead.size() > quarantine_length) {
    Slot& oldest = *dead.front();
    dead.pop_front();
    return oldest;
  }
  auto fresh = std::make_unique<Slot>();
  Slot& slot = *fresh;
  all.slots.emplace(&slot, std::move(fresh));
  return slot;
}

Slot& slot_of(Registry& all, void* handle, const HandleType& type, std::string_view argument, cl_int code) {
  const auto found = all.slots.find(handle);
  if (found == all.slots.end()) {
    if (handle == nullptr) refuse_null_handle(type, argument, code);
    refuse(code, {.message = fmt::format("{} is not a valid {}", quote(argument), type.name)});
  }
  Slot& slot = *found->second;
  if (slot.type != &type)
    refuse(code, {.message = fmt::format("{} is a {}, not a {}", quote(argument), slot.type->name, type.name),
                  .mentions = {{slot.created, "created here"}},
                  .help = "check the order of the arguments"});
  return slot;
}

[[noreturn]] void refuse_released(const Slot& slot, std::string_view argument, cl_int code,
                                  std::string help) {
  refuse(code, {.kind = slot.type->used_after_release,
                .message = fmt::format("{} is a {} that has been released", quote(argument), slot.type->name),
                .mentions = {{slot.created, "created here"}, {slot.released, "released here"}},
                .help = std::move(help)});
}

std::shared_ptr<Object> object_in(const Slot& slot, std::string_view argument, cl_int code) {
  std::shared_ptr<Object> object = slot.lent ? slot.object.lock() : slot.owned;
  if (!object) refuse_released(slot, argument, code, "release it after its last use, or retain it");
  return object;
}

}  // namespace

Object::~Object() {
  if (slot_ == nullptr) return;
  const auto all = lock_global<Registry>();
  slot_->object.reset();
  all->dead[slot_->type].push_back(slot_);
}

cl_uint Object::reference_count() const {
  const auto all = lock_global<Registry>();
  return slot_->references;
}

void Object::publish_as(const HandleType& type) {
  const auto all = lock_global<Registry>();
  slot_ = &vacant_slot(*all, type);
  *slot_ = {.type = &type,
            .references = 1,
            .lent = type.kept_by_dependants,
            .object = weak_from_this(),
            .owned = shared_from_this(),
            .created = created_};
}

Slot* Object::lend_slot() const {
  const auto all = lock_global<Registry>();
  if (slot_ != nullptr) slot_->lent = true;
  return slot_;
}

DestructorCallbacks::~DestructorCallbacks() {
  for (auto callbacks = callbacks_.copy(); !callbacks.empty(); callbacks.pop_back()) callbacks.back()();
}

void DestructorCallbacks::add(std::function<void()> callback) {
  callbacks_.lock()->push_back(std::move(callback));
}

std::shared_ptr<Object> find_object(void* handle, const HandleType& type, std::string_view argument,
                                    cl_int code) {
  const auto all = lock_global<Registry>();
  return object_in(slot_of(*all, handle, type, argument, code), argument, code);
}

std::shared_ptr<Object> object_or_null(const void* handle, const HandleType& type) {
  const auto all = lock_global<Registry>();
  const auto found = all->slots.find(handle);
  return found != all->slots.end() && found->second->type == &type ? found->second->owned : nullptr;
}

void retain_object(void* handle, const HandleType& type, std::string_view argument) {
  const auto all = lock_global<Registry>();
  Slot& slot = slot_of(*all, handle, type, argument, type.invalid);
  slot.owned = object_in(slot, argument, type.invalid);
  ++slot.references;
}

void release_object(void* handle, const HandleType& type, std::string_view argument) {
  LazyLocation caller = host_caller();
  std::shared_ptr<Object> last;  // Dies after the lock is given up: its destructor calls the program back.
  const auto all = lock_global<Registry>();
  Slot& slot = slot_of(*all, handle, type, argument, type.invalid);
  if (slot.references == 0)
    refuse_released(slot, argument, type.invalid,
                    "release it once for its creation, and once for each retain");
  if (--slot.references > 0) return;
  slot.released = std::move(caller);
  last = std::move(slot.owned);
}

std::vector<std::shared_ptr<Object>> unreleased_objects(const HandleType& type) {
  std::vector<std::shared_ptr<Object>> objects;
  const auto all = lock_global<Registry>();
  for (const auto& [handle, slot] : all->slots)
    if (slot->type == &type && slot->owned) objects.push_back(slot->owned);
  return objects;
}

}  // namespace gridsan::opencl
