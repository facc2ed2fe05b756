#include "api/sycl/kernels.hpp"

#include <algorithm>
#include <cstring>
#include <sycl/host/kernel_bundle.hpp>
#include <vector>

#include "frontend/sycl/split.hpp"

namespace sycl {
namespace detail {
namespace {

using gridsan::sycl::Aliasing;
using gridsan::sycl::blob_at;

using Source = std::map<std::string, LoadedKernel, std::less<>>;

struct Registry {
  std::vector<std::pair<const void*, const void*>> entries_by_name;
  std::vector<const void*> offers;  ///< The blobs that have SYCL_EXTERNAL functions.
  std::map<std::pair<const void*, Aliasing>, Source> sources;
};

Source load_source(const void* blob, const std::vector<const void*>& offers, const Aliasing& aliasing) {
  std::vector<std::string_view> others;
  for (const void* offer : offers)
    if (offer != blob) others.push_back(blob_at(offer));
  gridsan::sycl::DeviceCode code = gridsan::sycl::compile(blob_at(blob), others, aliasing);
  const auto program = simulator().load(std::move(code.module));
  Source source;
  for (std::size_t index = 0; index < code.traits.size(); ++index)
    source[program->module().kernels[index].symbol] = {program, index, std::move(code.traits[index])};
  return source;
}

const LoadedKernel& load_for_query(const kernel_id& id) {
  const LoadedKernel* kernel = nullptr;
  api_call("kernel", [&] { kernel = &load_kernel(id.identity()); });
  return *kernel;
}

}  // namespace

extern "C" void __gridsan_sycl_offer_functions(const void* blob) {
  lock_global<Registry>()->offers.push_back(blob);
}

bool register_kernel(const void* name_key, const void* entry) {
  lock_global<Registry>()->entries_by_name.emplace_back(name_key, entry);
  return true;
}

const LoadedKernel& load_kernel(const void* entry, const std::map<std::uint32_t, std::uint32_t>& copies) {
  const auto& record = *static_cast<const gridsan::sycl::KernelRecord*>(entry);
  const std::pair key(record.blob, copies.empty() ? Aliasing{} : Aliasing{record.symbol, copies});
  const auto registry = lock_global<Registry>();
  auto source = registry->sources.find(key);
  if (source == registry->sources.end())
    source = registry->sources.emplace(key, load_source(record.blob, registry->offers, key.second)).first;
  return source->second.at(record.symbol);
}

std::optional<Misuse> incompatibility(const LoadedKernel& kernel, const device& target) {
  const gridsan::KernelSignature& signature = kernel.signature();
  const DeviceFacts& facts = target.facts();
  const auto lacks = [&](const std::string& what) {
    return Misuse{.kind = Kind::invalid_launch,
                  .message = fmt::format("the kernel requires {}, which {} does not have", what, facts.name),
                  .mentions = {{[&kernel] { return kernel.program->locate(kernel.signature().position); },
                                "the kernel is declared here"}},
                  .help = "change the attribute, or choose another profile with --device",
                  .kernel = signature.name};
  };
  if (const auto& size = signature.required_group_size;
      size && (gridsan::volume(*size) > facts.group_items ||
               !std::ranges::equal(*size, facts.group_sides, std::less_equal())))
    return lacks(fmt::format("work-groups of {} work-items in that shape", gridsan::volume(*size)));
  if (const auto lanes = signature.required_subgroup_size;
      lanes && std::ranges::count(facts.sub_group_sizes, *lanes) == 0)
    return lacks(fmt::format("sub-groups of {}", *lanes));
  if (!std::ranges::all_of(kernel.traits.aspects,
                           [&](int each) { return target.has(static_cast<aspect>(each)); }))
    return lacks("an aspect");
  return std::nullopt;
}

kernel_id kernel_named(const void* name_key) {
  for (const auto registry = lock_global<Registry>(); const auto& [key, entry] : registry->entries_by_name)
    if (key == name_key) return kernel_id(entry);
  refuse("get_kernel_id", errc::runtime, "no kernel has this name");
}

void Constants::set_bytes(std::uint64_t key, const void* value, std::size_t bytes) {
  const std::uint64_t words = (bytes + sizeof key - 1) / sizeof key;
  if (find_constant(table_.data(), key) == nullptr) {
    table_.insert(table_.begin(), 2 + words, 0);
    table_[0] = key;
    table_[1] = words;
  }
  std::memcpy(&table_[find_constant(table_.data(), key) - table_.data()], value, bytes);
}

BundleRecord join(const std::vector<BundleRecord>& records) {
  if (records.empty()) refuse("join", errc::invalid, "the list of bundles is empty");
  BundleRecord joined = records.front();
  for (const BundleRecord& record : records) {
    for (const kernel_id& id : record.kernels)
      if (std::ranges::count(joined.kernels, id.identity(), &kernel_id::identity) == 0)
        joined.kernels.push_back(id);
    for (const std::uint64_t* entry = record.constants.table().data(); entry[0] != 0; entry += 2 + entry[1])
      joined.constants.set_bytes(entry[0], entry + 2, entry[1] * sizeof *entry);
  }
  return joined;
}

}  // namespace detail

const char* kernel_id::get_name() const noexcept {
  return detail::load_for_query(*this).signature().name.c_str();
}

detail::KernelFacts kernel_id::facts() const {
  const detail::LoadedKernel& kernel = detail::load_for_query(*this);
  const gridsan::KernelSignature& signature = kernel.signature();
  const gridsan::DeviceProfile& profile = detail::simulator().profile();
  detail::KernelFacts facts{
      .group_items = profile.max_group_threads,
      .sub_group_size = signature.required_subgroup_size.value_or(profile.subgroup_size),
      .required_sub_group_size = signature.required_subgroup_size.value_or(0),
      .private_bytes = kernel.program->resources(kernel.index).private_bytes};
  if (const auto& size = signature.required_group_size) {
    facts.group_items = gridsan::volume(*size);
    std::ranges::fill(facts.required_group, 1);
    std::reverse_copy(size->begin(), size->begin() + kernel.traits.dimensions, facts.required_group);
  }
  return facts;
}

std::vector<kernel_id> get_kernel_ids() {
  std::vector<kernel_id> ids;
  for (const auto registry = detail::lock_global<detail::Registry>();
       const auto& each : registry->entries_by_name)
    ids.emplace_back(each.second);
  return ids;
}

bool is_compatible(const std::vector<kernel_id>& kernels, const device& target) {
  return std::ranges::none_of(kernels, [&](const kernel_id& id) {
    return detail::incompatibility(detail::load_for_query(id), target).has_value();
  });
}

}  // namespace sycl
