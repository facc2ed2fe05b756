// How the headers of include/sycl mark functions for the front end.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <vector>

namespace llvm {
class DIScope;
class Function;
class Module;
}  // namespace llvm

namespace gridsan::sycl {

namespace mark {
inline constexpr llvm::StringLiteral kernel = "gridsan.kernel";
inline constexpr llvm::StringLiteral external = "gridsan.external";
inline constexpr llvm::StringLiteral subscript = "gridsan.subscript";
inline constexpr llvm::StringLiteral group_size = "gridsan.group_size";
inline constexpr llvm::StringLiteral subgroup_size = "gridsan.sub_group_size";
inline constexpr llvm::StringLiteral aspects = "gridsan.aspects";
}  // namespace mark

/// Turns the annotations of functions into attributes of the same names, which keep no function alive.
void adopt_marks(llvm::Module& module);

/// The operands of a mark. None if the function lacks it.
std::vector<std::uint64_t> numbers_of(const llvm::Function& function, llvm::StringRef mark);

/// Whether it is written in one of those headers.
bool is_in_headers(const llvm::DIScope& scope);

/// Answers the calls of `__gridsan_on_device`, and deletes the code for the other side.
void choose_side(llvm::Function& function, bool on_device);

}  // namespace gridsan::sycl
