#pragma once

#include <memory>
#include <vector>

#include "device.hpp"
#include "property.hpp"

namespace sycl {

class context : public detail::OnBackend, public detail::WithProperties, public detail::Comparable<context> {
 public:
  explicit context(const property_list& properties = {}) : context(device(), properties) {}
  explicit context(async_handler on_errors, const property_list& properties = {})
      : context(device(), std::move(on_errors), properties) {}
  explicit context(const device& only, const property_list& properties = {})
      : context(only, async_handler(), properties) {}
  explicit context(const device& only, async_handler on_errors, const property_list& properties = {})
      : context(std::vector<device>{only}, std::move(on_errors), properties) {}
  explicit context(const platform&, const property_list& properties = {}) : context(properties) {}
  explicit context(const platform&, async_handler on_errors, const property_list& properties = {})
      : context(std::move(on_errors), properties) {}
  explicit context(const std::vector<device>& devices, const property_list& properties = {})
      : context(devices, async_handler(), properties) {}
  explicit context(const std::vector<device>& devices, async_handler on_errors,
                   const property_list& properties = {});

  template <class Selector, detail::IfSelectorAlone<Selector> = 0>
  explicit context(const Selector& selector, async_handler on_errors = {})
      : context(device(selector), std::move(on_errors)) {}

  platform get_platform() const { return {}; }
  std::vector<device> get_devices() const;

  template <class Descriptor>
  typename Descriptor::return_type get_info() const {
    return Descriptor::of(*this);
  }

  const async_handler& error_handler() const;
  const void* identity() const { return record_.get(); }

 private:
  struct Record;
  std::shared_ptr<const Record> record_;
};

}  // namespace sycl

template <>
struct std::hash<sycl::context> : sycl::detail::HashOfIdentity {};
