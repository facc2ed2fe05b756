// The places in a kernel that the engine can be told about. Generated code names them by number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "abi/intrinsics.h"
#include "abi/signature.hpp"

namespace gridsan {

/// An index into a kernel's sites. 0 is the kernel's start, and stands for a place that is not known.
using SiteId = std::uint32_t;

/// The comments say what generated code passes to `GroupState::call` as `a` and `b`. Further operands
/// are in `GroupState::operands`, and values in `GroupState::value`.
enum class SiteKind : std::uint8_t {
  // Only named, by origins and stops.
  start,
  variable,  ///< A private variable's declaration, or a read of one that lives in a register.
  division,
  exit,  ///< The branch after which a thread can meet no other.

  // Calls into the engine.
  load,         ///< View, offset. Gives the value.
  store,        ///< View, offset. Takes the value.
  atomic,       ///< View, offset; expected, order, failure order. Takes a value, and gives the old one.
  fence,        ///< Fenced memory, order; scope.
  lookup,       ///< Address. Gives its view as the first operand.
  space,        ///< Address. Gives its Space as the first operand.
  allocate,     ///< Size. Gives an address as the first operand.
  free,         ///< Address.
  image_read,   ///< View, sampler; four coordinates. Gives the texel.
  image_write,  ///< View; four coordinates. Takes the texel.
  image_query,  ///< View, what. Gives the answer as the first operand.
  print,        ///< The format's address; the lanes of each argument. Gives the status likewise.
  use,          ///< The origin of an undefined value that decides something.
  narrowing,    ///< The thread id that does not fit.
  lane_index,   ///< The index of a lane that a vector does not have.
  element,      ///< View, whether it writes; an index and an extent for each of `value.lanes` dimensions.
  observe,      ///< What a launch that is being explained does here.
  loop,         ///< Nothing: the fuel has run out.
  trap,
  bad_call,
  unsupported,

  // Cuts, where a thread stops until the engine lets it go on.
  barrier,
  collective,  ///< Its operands and its result are in the thread's mailbox.
  group_copy,  ///< Calls first: both views; both offsets, count, both strides, event. Gives an event by mail.
  group_wait,  ///< The event is in the mailbox.
  wait,        ///< The end of a lap of a loop that waits for memory to change.
  reconverge,  ///< Where lanes that must stay together wait for each other.
};

constexpr bool spans_group(GridsanTeam team) {
  return team == gridsan_team_group || team == gridsan_team_group_anywhere;
}

/// What an undefined value must not decide.
enum class Use : std::uint8_t { branch, select, address, operand, printed };

/// A scalar or a vector, as it is passed to the engine.
struct ValueShape {
  enum class Class : std::uint8_t { integer, floating, pointer };
  Class type = Class::integer;
  std::uint32_t lane_bytes = 0;
  std::uint32_t lanes = 1;

  [[nodiscard]] constexpr std::uint32_t bytes() const { return lane_bytes * lanes; }
};

/// Each field past `loop` has a meaning for some kinds only.
struct Site {
  SiteKind kind = SiteKind::start;
  SourcePosition position;
  std::vector<SourcePosition> callers;  ///< The calls that lead here, innermost first.
  SiteId loop = 0;                      ///< For a loop or a cut, the loop around it.

  ValueShape value;  ///< What is accessed, narrowed to, or indexed; a group copy's element.
  std::uint32_t alignment = 1;
  bool is_volatile = false;
  bool is_copy = false;  ///< Part of moving an aggregate, so that unwritten bytes may be padding.
  bool is_size = false;  ///< What is narrowed is a size of the launch, and not a thread's id.
  Use use = Use::branch;

  GridsanOperator op = gridsan_op_add;
  GridsanType type = gridsan_type_i32;
  GridsanType coordinate_type = gridsan_type_i32;
  GridsanScope scope = gridsan_scope_device;
  GridsanTeam team = gridsan_team_group;
  GridsanCollective collective = gridsan_collective_reduce;

  /// Where a thread goes on after this cut. Regions count from 1 in program order, with all of a loop
  /// before what follows it.
  std::uint32_t region = 0;

  std::string name;  ///< Of the variable, or of what is unsupported.
  SourcePosition declared;
  std::vector<ValueShape> arguments;  ///< Of a print.
};

}  // namespace gridsan
