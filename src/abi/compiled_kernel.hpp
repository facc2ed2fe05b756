// What the compiler tells the engine about a kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "abi/geometry.hpp"
#include "abi/group_state.hpp"
#include "abi/signature.hpp"
#include "abi/site.hpp"

namespace gridsan {

inline constexpr std::uint32_t max_granule = 16;

/// An object that the kernel can reach without loading a pointer.
struct ObjectInfo {
  enum class Source : std::uint8_t {
    argument_block,    ///< Always object 0.
    argument,          ///< `index` is the pointer's offset in the argument block.
    program_variable,  ///< `index` is the variable's number in its module.
    shared_variable,
    dynamic_shared,    ///< The array that is declared with no size.
    private_variable,  ///< `index` is its offset in the thread's frame.
  };
  Source source = Source::argument_block;
  std::uint64_t index = 0;
  Space space = Space::constant;
  std::string name;
  SourcePosition declared;
  std::uint64_t size = 0;           ///< 0 where the launch gives it.
  std::uint64_t element_bytes = 0;  ///< What an index counts; 0 if not known.

  bool read = false;
  bool written = false;
  bool stamped = false;  ///< Its accesses are checked for races.
  /// The bytes that one stamp stands for: a power of two that divides every access's offset and size.
  std::uint32_t granule = max_granule;
};

/// A variable of the program, which lives as long as the program does.
struct ProgramVariable {
  /// `offset` holds the address of another variable, plus the number that is there now.
  struct Pointer {
    std::uint64_t offset;
    std::uint64_t variable;
  };
  std::uint64_t number = 0;
  std::string name;
  SourcePosition declared;
  bool is_constant = false;
  std::uint64_t size = 0;
  std::vector<std::byte> contents;  ///< Empty if all zeros.
  std::vector<Pointer> pointers;
};

/// What is known of a kernel before its code is generated.
struct KernelInfo {
  /// Sites are placed in these files where they can be, and not in a library's headers.
  std::set<std::string, std::less<>> user_files;
  std::vector<ObjectInfo> objects;
  /// Stands for the global objects that the kernel reaches through pointers in memory.
  ObjectInfo indirect{.space = Space::global};
  std::vector<ProgramVariable> variables;  ///< Those that it can reach.
  std::vector<Site> sites;
  KernelResources resources;

  bool has_atomics = false;
  bool has_wait_loops = false;
  bool has_global_barriers = false;
  /// Something finer than a barrier of the whole group orders its threads, or fails to.
  bool has_fine_ordering = false;
  /// An atomic on global memory may have a scope that leaves out some threads.
  bool has_narrow_atomics = false;
  bool reads_launch_size = false;
  bool frees_memory = false;
  bool debuggable = false;  ///< As in its CodeRules.
};

/// What a kernel's code must know of the device and of the run.
struct CodeRules {
  bool lockstep_lanes = false;
  bool debuggable = false;  ///< A debugger can follow it, and the engine can make it trap.
};

/// The ways in which one kernel can be compiled. The engine picks one for each launch.
struct Variant {
  bool races = true;
  bool undefined_values = true;
  bool alignment = true;
  bool index_overflow = true;
  /// Every global object is stamped, with one granule: arguments overlap, or reads are being recorded.
  bool stamp_everything = false;
  /// The global objects that the kernel does not write are wholly defined, and stay so.
  bool inputs_defined = false;
  bool observed = false;  ///< The engine is told of each line, branch and access, to explain the launch.
  bool wide = false;      ///< Regions run several threads at once where they can.

  auto operator<=>(const Variant&) const = default;
};

struct CompiledKernel {
  KernelInfo info;  ///< With the variant applied, and all the sites that the code names.
  Variant variant;
  std::vector<RegionFunction> regions;
  std::vector<WideFunction> wide_regions;  ///< One for each region, or null.
  std::uint64_t frame_bytes = 0;
  std::uint64_t carried_bytes = 0;  ///< For one thread.
  bool* trap_request = nullptr;     ///< Null unless it is debuggable: see passes/place_traps.hpp.
};

}  // namespace gridsan
