// How a kernel's own arguments are made from what a launch gives.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "abi/signature.hpp"
#include "frontend/metal/attributes.hpp"

namespace gridsan::metal {

struct Id {
  IdParameter parameter;
  const IdAttribute* attribute = nullptr;
  ValueLayout layout;
};

/// A parameter, or a member or an element of one, that the launch binds or fills by itself.
struct Piece {
  std::variant<Parameter, Id> what;
  std::uint32_t offset = 0;
  /// The symbols of the constants that must all be true for it to be there.
  std::vector<std::string> conditions;
};

/// One for each parameter in the source.
struct Argument {
  std::uint32_t size = 0;
  bool is_passed_by_address = false;
  std::vector<Piece> pieces;
};

struct KernelPlan {
  KernelSignature signature;  ///< Without parameters or ids. Its symbol is the function as the user wrote it.
  std::vector<Argument> arguments;
  std::string unsupported;  ///< A line for each thing that gridsan cannot give the kernel.
};

}  // namespace gridsan::metal
