// Kernels as objects. Each is compiled when it is first launched, so a bundle is only a list of them, with
// values for specialisation constants.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "context.hpp"
#include "kernel_handler.hpp"

namespace sycl {

enum class bundle_state { input, object, executable };

namespace detail {

/// Sizes are in SYCL's order.
struct KernelFacts {
  std::size_t group_items = 0;
  std::size_t required_group[3] = {};
  std::uint32_t sub_group_size = 0;
  std::uint32_t required_sub_group_size = 0;
  std::size_t private_bytes = 0;
};

}  // namespace detail

class kernel_id : public detail::Comparable<kernel_id> {
 public:
  explicit kernel_id(const void* entry) : entry_(entry) {}

  const char* get_name() const noexcept;

  detail::KernelFacts facts() const;
  const void* identity() const { return entry_; }

 private:
  const void* entry_;
};

namespace detail {

kernel_id kernel_named(const void* name_key);

struct BundleRecord {
  context owner;
  std::vector<device> devices;
  std::vector<kernel_id> kernels;
  Constants constants;
};

}  // namespace detail

template <class Name>
kernel_id get_kernel_id() {
  return detail::kernel_named(&detail::key_of<Name>);
}

std::vector<kernel_id> get_kernel_ids();
bool is_compatible(const std::vector<kernel_id>& kernels, const device& target);

template <class Name>
bool is_compatible(const device& target) {
  return is_compatible({get_kernel_id<Name>()}, target);
}

template <bundle_state State>
class kernel_bundle;

class kernel : public detail::OnBackend, public detail::Comparable<kernel> {
 public:
  kernel(kernel_id id, std::shared_ptr<detail::BundleRecord> bundle) : id_(id), bundle_(std::move(bundle)) {}

  context get_context() const { return bundle_->owner; }
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  template <class Descriptor>
  typename Descriptor::return_type get_info(const device& = device()) const {
    return Descriptor::of(id_);
  }

  template <class Descriptor>
  typename Descriptor::return_type get_work_group_info(const device& target) const {
    return get_info<Descriptor>(target);
  }

  const void* identity() const { return id_.identity(); }

 private:
  kernel_id id_;
  std::shared_ptr<detail::BundleRecord> bundle_;
};

template <bundle_state State>
class kernel_bundle : public detail::OnBackend, public detail::Comparable<kernel_bundle<State>> {
 public:
  explicit kernel_bundle(detail::BundleRecord record)
      : record_(std::make_shared<detail::BundleRecord>(std::move(record))) {}

  bool empty() const noexcept { return record_->kernels.empty(); }
  context get_context() const noexcept { return record_->owner; }
  std::vector<device> get_devices() const noexcept { return record_->devices; }
  std::vector<kernel_id> get_kernel_ids() const { return record_->kernels; }

  bool has_kernel(const kernel_id& id, const device& = device()) const noexcept {
    return std::count(record_->kernels.begin(), record_->kernels.end(), id) != 0;
  }

  template <class Name>
  bool has_kernel(const device& = device()) const noexcept {
    return has_kernel(get_kernel_id<Name>());
  }

  kernel get_kernel(const kernel_id& id) const {
    static_assert(State == bundle_state::executable, "only an executable bundle has kernel objects");
    if (!has_kernel(id)) detail::refuse("get_kernel", errc::invalid, "the bundle does not hold this kernel");
    return {id, record_};
  }

  template <class Name>
  kernel get_kernel() const {
    return get_kernel(get_kernel_id<Name>());
  }

  bool contains_specialization_constants() const noexcept { return !empty(); }
  bool native_specialization_constant() const noexcept { return false; }

  template <auto& Id>
  bool has_specialization_constant() const noexcept {
    return !empty();
  }

  template <auto& Id>
  void set_specialization_constant(const detail::ConstantType<Id>& value) {
    static_assert(State == bundle_state::input, "only an input bundle takes specialisation constants");
    record_->constants.template set<Id>(value);
  }

  template <auto& Id>
  detail::ConstantType<Id> get_specialization_constant() const {
    return detail::constant_in<Id>(record_->constants.table().data());
  }

  const detail::BundleRecord& record() const { return *record_; }
  const void* identity() const { return record_.get(); }

 private:
  std::shared_ptr<detail::BundleRecord> record_;
};

inline kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return kernel_bundle<bundle_state::executable>(*bundle_);
}

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner, const std::vector<device>& devices,
                                       const std::vector<kernel_id>& kernels = get_kernel_ids()) {
  return kernel_bundle<State>({owner, devices, kernels, {}});
}

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner,
                                       const std::vector<kernel_id>& kernels = get_kernel_ids()) {
  return get_kernel_bundle<State>(owner, owner.get_devices(), kernels);
}

template <class Name, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner, const std::vector<device>& devices) {
  return get_kernel_bundle<State>(owner, devices, {get_kernel_id<Name>()});
}

template <class Name, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& owner) {
  return get_kernel_bundle<Name, State>(owner, owner.get_devices());
}

template <bundle_state State>
bool has_kernel_bundle(const context&, const std::vector<kernel_id>& kernels = get_kernel_ids()) {
  return !kernels.empty();
}

template <bundle_state State>
bool has_kernel_bundle(const context&, const std::vector<device>&,
                       const std::vector<kernel_id>& kernels = get_kernel_ids()) {
  return !kernels.empty();
}

template <class Name, bundle_state State>
bool has_kernel_bundle(const context&, const std::vector<device>& = {}) {
  return true;
}

namespace detail {

/// `records` is not empty.
BundleRecord join(const std::vector<BundleRecord>& records);

template <bundle_state To, bundle_state From>
kernel_bundle<To> join_as(const std::vector<kernel_bundle<From>>& bundles) {
  std::vector<BundleRecord> records;
  for (const kernel_bundle<From>& bundle : bundles) records.push_back(bundle.record());
  return kernel_bundle<To>(join(records));
}

}  // namespace detail

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>>& bundles) {
  return detail::join_as<State>(bundles);
}

// What follows the bundle is a list of devices or of properties, and changes nothing.

template <class... Rest>
kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input>& bundle,
                                            const Rest&...) {
  return kernel_bundle<bundle_state::object>(bundle.record());
}

template <class... Rest>
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object>& bundle,
                                             const Rest&...) {
  return kernel_bundle<bundle_state::executable>(bundle.record());
}

template <class... Rest>
kernel_bundle<bundle_state::executable> link(const std::vector<kernel_bundle<bundle_state::object>>& bundles,
                                             const Rest&...) {
  return detail::join_as<bundle_state::executable>(bundles);
}

template <class... Rest>
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input>& bundle,
                                              const Rest&...) {
  return kernel_bundle<bundle_state::executable>(bundle.record());
}

}  // namespace sycl

template <>
struct std::hash<sycl::kernel_id> : sycl::detail::HashOfIdentity {};
template <>
struct std::hash<sycl::kernel> : sycl::detail::HashOfIdentity {};
template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::HashOfIdentity {};
