// What the analysis tells of a kernel, and is told of its launch. This header is free of LLVM and Z3.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "abi/geometry.hpp"
#include "abi/parameters.hpp"
#include "abi/site.hpp"

namespace gridsan {

/// One number that a launch gives: a parameter's, or one in the buffer that it points to.
struct Field {
  std::size_t parameter = 0;  ///< An index into `KernelFacts::inputs`.
  std::uint64_t scalar = 0;   ///< Counted through all the elements.

  auto operator<=>(const Field&) const = default;
};

/// Holds every value of every scalar type exactly.
using FieldValues = std::map<Field, long double>;

/// What a kernel does with an integer argument.
struct FieldUse {
  bool bounds_groups = false;   ///< It is compared with something that grows with the group's id.
  bool bounds_threads = false;  ///< The same for a thread's place in the whole launch, as in `i < n`.
  bool is_ordered = false;      ///< It is compared by size, or goes into an address. A mode is neither.
  /// It bounds a loop with a barrier, whose laps all use the same shared memory, as a loop over tiles does.
  bool counts_rounds = false;
  std::set<std::int64_t> cases;  ///< The constants that it is tested against for equality.
};

/// The inputs that bear on something. An argument that bounds the groups is none: it follows from the launch.
struct Steering {
  bool by_numbers = false;
  bool by_contents = false;   ///< Of buffers.
  bool by_variables = false;  ///< That the host may set.

  [[nodiscard]] bool by_any() const { return by_numbers || by_contents || by_variables; }
};

/// What is done at one place in the source to memory that is, or may be, shared.
struct SharedAccess {
  bool writes = false;
  bool is_plain = true;  ///< A load, a store or an atomic, of what is surely shared memory.
  Steering address;
  Steering threads;  ///< Which of them take part.
};

struct KernelFacts {
  /// The kernel's signature, with one more `buffer` at the end for each pointer inside a struct.
  KernelSignature inputs;
  std::size_t barrier_count = 0;  ///< Group collectives, subgroup barriers and masked calls among them.
  SourcePosition first_barrier;
  std::vector<Site> unsupported;  ///< What lies behind these has not been seen.
  KernelResources resources;

  std::array<bool, 3> reads_thread{};  ///< For each axis, whether it tells the threads of a group apart.
  std::array<bool, 3> reads_group{};
  std::array<bool, 3> reads_axis{};  ///< Any id or size. The first always counts.
  bool reads_offset = false;
  bool has_dynamic_shared = false;
  /// It has shared or private memory, a variable that may be unset, or an exchange between lanes.
  bool has_local_state = false;
  /// A variable that the host may set decides a branch, or a shared or private address.
  bool is_steered_by_variables = false;

  std::map<Field, FieldUse> fields;
  std::uint64_t longest_step = 1;  ///< The most that a loop adds to its counter, of what could be a tile.
  std::map<SourcePosition, SharedAccess> shared_accesses;
  std::set<std::uint64_t> size_hints;  ///< Constants and lengths of arrays, that a group's side may match.
};

/// The launches that a proof must cover.
struct LaunchLimits {
  Dim3 least_size{1, 1, 1};
  Dim3 most_size{1, 1, 1};
  std::uint64_t most_threads = 1;
  std::uint32_t subgroup_size = 32;
  bool has_short_groups = false;
  std::optional<Dim3> threads;
  std::optional<Dim3> groups;
  std::map<std::size_t, std::vector<std::byte>> pinned;  ///< The bytes of parameters, by index.
  std::set<std::size_t> usually_zero;                    ///< Parameters. It bears on candidates alone.
};

/// A step on the way from a thread's id to a condition.
struct Link {
  SourcePosition position;
  std::string what;
};

/// A barrier that is not proved.
struct Doubt {
  std::size_t barrier = 0;  ///< In program order.
  SourcePosition position;
  bool spans_group = true;
  bool has_mask = false;
  bool may_leave_out_caller = false;  ///< Its mask may not name a thread that makes the call.
  bool solver_gave_up = false;        ///< Otherwise it found two threads that may part.
  /// Doubts with the same cause are one defect, if they are any.
  const void* cause = nullptr;
  /// It ends with the condition, or with the operand that must be the same for all.
  std::vector<Link> chain;
};

struct Proof {
  std::vector<Doubt> doubts;
  /// It holds only where each row of the group is made of whole subgroups.
  bool needs_whole_rows = false;
  /// It clears some meeting of a subgroup only where the group's width is a multiple of a subgroup.
  bool needs_whole_subgroups = false;
};

/// Near launches have one group, of a usual size.
enum class Reach : std::uint8_t { near, far };

/// A launch in which two threads may part. The fields that are left out do not matter.
struct Candidate {
  Dim3 threads{1, 1, 1};
  Dim3 group_size{1, 1, 1};
  FieldValues values;
};

}  // namespace gridsan
