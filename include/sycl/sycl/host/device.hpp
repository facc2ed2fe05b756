// The platform, its device, and selectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <type_traits>
#include <vector>

#include "../detail/handle.hpp"
#include "exception.hpp"

namespace sycl {

enum class backend { gridsan, opencl };

std::ostream& operator<<(std::ostream& out, backend which);

enum class aspect {
  cpu,
  gpu,
  accelerator,
  custom,
  emulated,
  host_debuggable,
  fp16,
  fp64,
  atomic64,
  image,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_atomic_host_allocations,
  usm_shared_allocations,
  usm_atomic_shared_allocations,
  usm_system_allocations,
};

template <aspect>
struct any_device_has : std::true_type {};
template <aspect Aspect>
inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;

template <aspect>
struct all_devices_have : std::false_type {};
template <aspect Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

namespace info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };

enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain
};

}  // namespace info

namespace detail {

/// What the profile says of the device.
struct DeviceFacts {
  info::device_type type = info::device_type::gpu;
  std::string name;
  std::vector<aspect> aspects;
  std::vector<std::string> extensions;
  std::vector<std::size_t> sub_group_sizes;
  std::uint32_t compute_units = 0;
  std::size_t group_items = 0;
  std::size_t group_sides[3] = {};  ///< The side that varies fastest comes first.
  std::uint32_t address_bits = 0;
  std::uint64_t local_bytes = 0;
  std::uint64_t constant_bytes = 0;
  std::uint64_t global_bytes = 0;
  std::uint64_t allocation_bytes = 0;
};

/// Of a sub-buffer's start, in bytes.
inline constexpr std::size_t sub_buffer_alignment = 128;

template <class Selector>
using IfSelector = std::enable_if_t<std::is_invocable_r_v<int, const Selector&, const device&>, int>;

/// Where an async_handler may stand instead. The body of a generic one would not compile for a device.
template <class Selector, class = void>
struct IsSelectorAlone : std::is_invocable_r<int, const Selector&, const device&> {};
template <class Selector>
struct IsSelectorAlone<Selector, std::invoke_result_t<const Selector&, exception_list>> : std::false_type {};

template <class Selector>
using IfSelectorAlone = std::enable_if_t<IsSelectorAlone<Selector>::value, int>;

/// The best device for a selector. Throws if it takes none.
device select(int (*score)(const void* selector, const device&), const void* selector);

/// The base of each class that has a back end.
struct OnBackend {
  backend get_backend() const noexcept { return backend::gridsan; }
  bool is_host() const { return false; }
};

}  // namespace detail

/// The profile is a GPU. A program that will take nothing but a CPU gets the same device under that type, so
/// that its kernels are checked too.
class device : public detail::OnBackend, public detail::Comparable<device> {
 public:
  device();
  explicit device(const detail::DeviceFacts& facts) : facts_(&facts) {}

  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit device(const Selector& selector) {
    const auto address = &selector;  // It may be a function.
    *this = detail::select(
        [](const void* held, const device& each) -> int {
          return (**static_cast<decltype(&address)>(held))(each);
        },
        &address);
  }

  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool has(aspect wanted) const;
  bool has_extension(const std::string& name) const;
  platform get_platform() const;

  template <class Descriptor>
  typename Descriptor::return_type get_info() const {
    return Descriptor::of(*this);
  }

  /// For a descriptor that was no template in SYCL 1.2.1.
  template <template <int> class Descriptor>
  auto get_info() const {
    return get_info<Descriptor<3>>();
  }

  template <info::partition_property, class How>
  std::vector<device> create_sub_devices(const How&) const {
    throw exception(errc::feature_not_supported, "the device cannot be partitioned");
  }

  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

  const detail::DeviceFacts& facts() const { return *facts_; }
  const void* identity() const { return facts_; }

 private:
  const detail::DeviceFacts* facts_;
};

class platform : public detail::OnBackend, public detail::Comparable<platform> {
 public:
  platform() {}

  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit platform(const Selector& selector) {
    static_cast<void>(device(selector));
  }

  std::vector<device> get_devices(info::device_type type = info::device_type::all) const {
    return device::get_devices(type);
  }
  bool has(aspect wanted) const { return device().has(wanted); }
  bool has_extension(const std::string& name) const { return device().has_extension(name); }

  template <class Descriptor>
  typename Descriptor::return_type get_info() const {
    return Descriptor::of(*this);
  }

  static std::vector<platform> get_platforms() { return {platform()}; }

  const void* identity() const { return nullptr; }
};

inline platform device::get_platform() const { return {}; }

inline int default_selector_v(const device&) { return 1; }
inline int gpu_selector_v(const device& each) { return each.is_gpu() ? 1 : -1; }
inline int cpu_selector_v(const device& each) { return each.is_cpu() ? 1 : -1; }
inline int accelerator_selector_v(const device& each) { return each.is_accelerator() ? 1 : -1; }

std::function<int(const device&)> aspect_selector(const std::vector<aspect>& wanted,
                                                  const std::vector<aspect>& unwanted = {});

template <class... Aspects>
auto aspect_selector(aspect first, Aspects... rest) {
  return aspect_selector(std::vector<aspect>{first, rest...});
}

template <aspect... Aspects>
auto aspect_selector() {
  return aspect_selector(std::vector<aspect>{Aspects...});
}

class device_selector {
 public:
  virtual ~device_selector() = default;
  virtual int operator()(const device& each) const = 0;
  virtual device select_device() const { return device(*this); }
};

#define __GRIDSAN_SELECTOR(name, score)                                       \
  class name : public device_selector {                                       \
   public:                                                                    \
    int operator()(const device& each) const override { return score(each); } \
  };
__GRIDSAN_SELECTOR(default_selector, default_selector_v)
__GRIDSAN_SELECTOR(gpu_selector, gpu_selector_v)
__GRIDSAN_SELECTOR(cpu_selector, cpu_selector_v)
__GRIDSAN_SELECTOR(host_selector, cpu_selector_v)
__GRIDSAN_SELECTOR(accelerator_selector, accelerator_selector_v)
#undef __GRIDSAN_SELECTOR

}  // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::HashOfIdentity {};
template <>
struct std::hash<sycl::platform> : sycl::detail::HashOfIdentity {};
