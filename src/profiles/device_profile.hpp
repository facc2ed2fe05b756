// A device's limits and rules, as its TOML file gives them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "abi/signature.hpp"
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

  std::uint32_t subgroup_size = 32;
  std::uint32_t max_group_threads = 1024;
  Dim3 max_group_size{1024, 1024, 1024};
  std::optional<Dim3> max_groups;  ///< The limit on each side of a launch, counted in groups.
  std::uint32_t id_bits = 64;  ///< The width of a thread id, and so the limit on a launch's size and offset.
  bool non_uniform_groups = false;
  bool empty_launches = false;  ///< A launch of no threads succeeds.
  /// A launch that gives no group size gets the one that the kernel requires, and is not refused.
  bool infers_required_group_size = false;
  bool lockstep_lanes =
      false;  ///< The device promises that a subgroup's lanes run each instruction together.
  ExitedThreads exited_threads = ExitedThreads::block;
  std::uint32_t compute_units = 1;
  std::uint32_t resident_groups = 1024;  ///< The most groups that run at once, however small.
  std::optional<std::uint64_t> resident_threads;
  std::optional<std::uint64_t> resident_shared_bytes;

  std::uint64_t shared_bytes = 0;                    ///< For one group.
  std::optional<std::uint64_t> opt_in_shared_bytes;  ///< What a kernel can raise that to.
  std::uint64_t reserved_shared_bytes = 0;           ///< What a resident group takes beyond its own.
  std::uint64_t private_bytes = 0;                   ///< For one thread.
  std::uint64_t constant_bytes = 0;
  std::uint64_t global_bytes = 0;
  std::uint64_t allocation_bytes = 0;

  std::optional<OpenclSupport> opencl;
  std::optional<CudaSupport> cuda;

  std::vector<Figure> figures;
};

/// A profile that cannot be found or read. The message names the key and the line.
class ProfileError : public InputError {
 public:
  using InputError::InputError;
};

/// Loads a built-in profile by name, or a file by path. Throws ProfileError.
DeviceProfile load_profile(const std::string& name_or_path);

/// True if `load_profile` takes this for a path.
bool names_profile_file(const std::string& name_or_path);

std::vector<std::string> builtin_profile_names();

}  // namespace gridsan
