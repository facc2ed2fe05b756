// Devices, selectors, contexts and property lists.
#include <algorithm>
#include <array>
#include <ostream>
#include <sycl/host/context.hpp>

#include "api/sycl/call.hpp"

namespace sycl {
namespace {

detail::DeviceFacts describe(const gridsan::DeviceProfile& profile, info::device_type type) {
  using enum aspect;
  detail::DeviceFacts facts{
      .type = type,
      .name = profile.name,
      .aspects = {type == info::device_type::gpu ? gpu : cpu, atomic64, image, online_compiler, online_linker,
                  queue_profiling, usm_device_allocations, usm_host_allocations, usm_atomic_host_allocations,
                  usm_shared_allocations, usm_atomic_shared_allocations},
      .extensions = profile.opencl->extensions,
      .sub_group_sizes = {profile.subgroup_sizes.begin(), profile.subgroup_sizes.end()},
      .compute_units = profile.compute_units,
      .group_items = profile.max_group_threads,
      .address_bits = profile.id_bits,
      .local_bytes = profile.shared_bytes,
      .constant_bytes = profile.constant_bytes,
      .global_bytes = profile.global_bytes,
      .allocation_bytes = profile.allocation_bytes};
  std::ranges::copy(profile.max_group_size, facts.group_sides);
  if (std::ranges::count(facts.extensions, "cl_khr_fp16") != 0) facts.aspects.push_back(fp16);
  if (std::ranges::count(facts.extensions, "cl_khr_fp64") != 0) facts.aspects.push_back(fp64);
  return facts;
}

device device_of_type(info::device_type type) {
  using Pair = std::array<detail::DeviceFacts, 2>;
  static const Pair& facts = *[] {
    const gridsan::DeviceProfile* profile = nullptr;
    detail::api_call("device", [&] { profile = &detail::simulator().profile(); });
    return new Pair{describe(*profile, info::device_type::gpu), describe(*profile, info::device_type::cpu)};
  }();
  return device(type == info::device_type::gpu ? facts.front() : facts.back());
}

}  // namespace

std::ostream& operator<<(std::ostream& out, backend which) {
  return out << (which == backend::gridsan ? "gridsan" : "opencl");
}

device::device() : device(device_of_type(info::device_type::gpu)) {}

bool device::has(aspect wanted) const { return std::ranges::count(facts_->aspects, wanted) != 0; }

bool device::has_extension(const std::string& name) const {
  return std::ranges::count(facts_->extensions, name) != 0;
}

std::vector<device> device::get_devices(info::device_type type) {
  using enum info::device_type;
  if (type == accelerator || type == custom) return {};
  return {device_of_type(type == cpu || type == host ? cpu : gpu)};
}

device detail::select(int (*score)(const void* selector, const device&), const void* selector) {
  for (const info::device_type type : {info::device_type::gpu, info::device_type::cpu})
    if (const device each = device_of_type(type); score(selector, each) >= 0) return each;
  throw_error(errc::runtime, "no device of the requested type is available");
}

std::function<int(const device&)> aspect_selector(const std::vector<aspect>& wanted,
                                                  const std::vector<aspect>& unwanted) {
  return [=](const device& each) {
    const auto has = [&](aspect one) { return each.has(one); };
    return std::ranges::all_of(wanted, has) && std::ranges::none_of(unwanted, has) ? 1 : -1;
  };
}

struct context::Record {
  std::vector<device> devices;
  async_handler on_errors;
};

context::context(const std::vector<device>& devices, async_handler on_errors, const property_list& properties)
    : WithProperties(properties), record_(std::make_shared<Record>(devices, std::move(on_errors))) {
  if (devices.empty()) detail::refuse("context", errc::invalid, "the list of devices is empty");
}

std::vector<device> context::get_devices() const { return record_->devices; }

const async_handler& context::error_handler() const { return record_->on_errors; }

struct property_list::Entry {
  const void* key;
  std::shared_ptr<const void> value;
  std::shared_ptr<const Entry> next;
};

void property_list::add(const void* key, const void* value, void (*destroy)(const void*)) {
  first_ = std::make_shared<Entry>(key, std::shared_ptr<const void>(value, destroy), first_);
}

const void* property_list::find(const void* key) const noexcept {
  for (const Entry* entry = first_.get(); entry != nullptr; entry = entry->next.get())
    if (entry->key == key) return entry->value.get();
  return nullptr;
}

}  // namespace sycl
