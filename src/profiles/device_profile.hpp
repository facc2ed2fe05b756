// A device's limits and rules, as its TOML file gives them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abi/signature.hpp"
#include "profiles/api.hpp"
#include "support/input_error.hpp"

namespace gridsan {

/// Versions are written as in `__OPENCL_VERSION__`: 120, 300.
struct OpenclSupport {
  unsigned platform_version = 120;
  unsigned device_version = 120;
  std::vector<unsigned> language_versions;
  std::vector<std::string> extensions;  ///< `cl_khr_fp64`
  std::vector<std::string> features;    ///< `__opencl_c_images`
};

struct CudaSupport {
  unsigned capability = 80;  ///< As in `sm_80`.
};

/// A device belongs to each family up to the one given; 0 is none. The largest buffer is
/// `DeviceProfile::allocation_bytes`.
struct MetalSupport {
  unsigned apple_family = 0;        ///< 7 for `MTLGPUFamilyApple7`.
  unsigned mac_family = 0;          ///< 2 for `MTLGPUFamilyMac2`.
  unsigned metal_family = 0;        ///< 3 for `MTLGPUFamilyMetal3`.
  unsigned language_version = 310;  ///< The newest, as in `__METAL_VERSION__`.
  std::uint64_t working_set_bytes = 0;
  std::uint32_t constant_offset_alignment = 4;
};

/// What one compute unit holds at once. A limit that is absent is unknown.
struct ComputeUnit {
  std::string name = "compute unit";  ///< The vendor's word for it.
  std::optional<std::uint32_t> groups;
  std::optional<std::uint32_t> groups_with_barriers;  ///< Where that is fewer.
  /// A profile gives one of these two, and the other follows from the subgroup size.
  std::optional<std::uint32_t> threads;
  std::optional<std::uint32_t> subgroups;

  std::optional<std::uint64_t> shared_bytes;
  std::uint64_t shared_granule = 1;  ///< A group's share, with what is reserved, is rounded up to this.
  std::vector<std::uint64_t> shared_carveouts;  ///< The sizes that the unit's shared memory can be set to.

  std::optional<std::uint32_t> registers;  ///< Of 32 bits, for one lane.
  std::optional<std::uint32_t> most_thread_registers;
  std::uint32_t register_granule = 1;     ///< A subgroup's registers are rounded up to this.
  std::uint32_t register_partitions = 1;  ///< They lie in one of this many equal parts of the file.
};

/// Something that a known driver gets wrong.
struct Hazard {
  enum class Trigger : std::uint8_t {
    grid_smaller_than_group,
    grid_not_divisible,
    threads_over,       ///< The launch has more than `bound` threads.
    line_threads_over,  ///< The same, in one dimension only.
    shared_memory_over,
    last_texel_read,  ///< Of a one-dimensional RGBA image of uint32, whose width is a multiple of `bound`.
  };

  std::string name;
  std::vector<std::string> apis;  ///< As in `ApiRules::name`.
  Trigger trigger = Trigger::grid_smaller_than_group;
  std::uint64_t bound = 0;
  std::string driver;  ///< Where it was seen.
  std::string symptom;
  std::string workaround;
  std::string fixed;  ///< What is known of a fix; may be empty.
  std::string source;
  bool hangs = false;
};

/// One setting of a profile as its file states it, for showing to the user.
struct Figure {
  std::string key;  ///< `launch.subgroup_size`
  std::string value;
  std::string source;  ///< Empty if none is given.
  bool confirmed = true;
};

/// What a barrier does about threads that have left the kernel, where the API leaves that to the device.
enum class ExitedThreads : std::uint8_t {
  block,              ///< It waits for them for ever.
  block_by_subgroup,  ///< It counts subgroups, so it waits for ever only if all of one has left.
  are_let_off,
};

struct DeviceProfile {
  std::string name;
  std::string description;

  std::uint32_t subgroup_size = 32;  ///< What kernels run with.
  /// All that the device's compiler may choose, ascending. Some may be over `max_subgroup_lanes`.
  std::vector<std::uint32_t> subgroup_sizes;
  std::uint32_t max_group_threads = 1024;
  Dim3 max_group_size{1024, 1024, 1024};
  std::optional<Dim3> max_groups;  ///< The limit on each side of a launch, counted in groups.
  std::uint32_t id_bits = 64;  ///< The width of a thread id, and so the limit on a launch's size and offset.
  bool non_uniform_groups = false;
  bool empty_launches = false;  ///< A launch of no threads succeeds.
  /// A launch that gives no group size gets the one that the kernel requires, and is not refused.
  bool infers_required_group_size = false;
  /// The device promises that a subgroup's lanes run each instruction together.
  bool lockstep_lanes = false;
  ExitedThreads exited_threads = ExitedThreads::block;

  std::uint32_t compute_units = 1;
  std::optional<std::uint32_t> fp32_alus;  ///< On the whole device.
  ComputeUnit unit;
  std::uint32_t resident_groups = 1024;  ///< The most groups that run at once, however small.
  /// What `unit` gives, times the units.
  std::optional<std::uint64_t> resident_threads;
  std::optional<std::uint64_t> resident_shared_bytes;

  std::uint64_t shared_bytes = 0;                    ///< For one group.
  std::optional<std::uint64_t> opt_in_shared_bytes;  ///< What a kernel can raise that to.
  std::uint64_t reserved_shared_bytes = 0;           ///< What a resident group takes beyond its own.
  std::uint64_t private_bytes = 0;                   ///< For one thread.
  std::uint64_t constant_bytes = 0;
  std::uint64_t global_bytes = 0;
  std::uint64_t allocation_bytes = 0;
  bool has_unified_memory = false;                 ///< Its memory is the host's.
  std::optional<std::uint32_t> shared_banks;       ///< Each is 4 bytes wide.
  std::optional<std::uint32_t> transaction_bytes;  ///< The least that an access to global memory moves.

  std::optional<OpenclSupport> opencl;
  std::optional<CudaSupport> cuda;
  std::optional<MetalSupport> metal;

  std::vector<Hazard> hazards;
  std::vector<Figure> figures;

  /// SYCL runs wherever OpenCL 1.2 does.
  [[nodiscard]] bool serves(const ApiRules& api) const;
};

/// A profile that cannot be found or read. The message names the key and the line.
class ProfileError : public InputError {
 public:
  using InputError::InputError;
};

/// Loads a built-in profile by name, or a file by path, with the limits that hold for no API in particular.
/// Throws ProfileError.
DeviceProfile load_profile(const std::string& name_or_path);

/// The device as one API sees it: with that API's limits, and only its hazards. An empty name stands for the
/// API's default. `overrides` is written like a profile's file, and replaces its settings. Throws
/// ProfileError, also if the device lacks the API.
DeviceProfile load_profile(const std::string& name_or_path, const ApiRules& api,
                           std::string_view overrides = {});

/// True if `load_profile` takes this for a path.
bool names_profile_file(const std::string& name_or_path);

std::vector<std::string> builtin_profile_names();

/// The built-in profiles that serve an API, with its default first.
std::vector<std::string> devices_serving(const ApiRules& api);

}  // namespace gridsan
