// The Metal Shading Language becomes C++17 between the preprocessor and the parser. A token that is put in
// takes the position of the one that it stands for, so lines and columns stay the user's.
//
//   device, threadgroup, constant   an address space; `constant` is `const` too, and `thread` is nothing
//   ... after a method's parameters an attribute of method_spaces.cpp
//   kernel, [[buffer(0)]]           annotations; see attributes.hpp
//   template [[host_name("a")]] ... `extern template`, so that only the kernels that run are instantiated
//   a function constant             `extern`, to be given its value in the IR
//   threadgroup float a[4] = {0};   `static`, and a store by each thread that gets there
//   constant int a[4] as parameter  a pointer, as C++ would not allow a parameter an address space
//   1.0, 1.0h, 1.0bf, "text"        a float, a half, a bfloat, a pointer to constant memory
//   v.zw.x, (v.zw)[i]               one access to `v`, since a swizzle alone is a copy
//
// The helpers that the new tokens name are in include/metal/gridsan/front_end.h.
#pragma once

#include <cstdint>
#include <set>

namespace clang {
class Preprocessor;
}

namespace gridsan::metal {

/// Two things are valid in Metal, but errors to Clang. Tokens do not tell where they are, and mending every
/// place would change others, so it takes a parse that has failed. This holds the raw location of
/// - the `?` of each conditional whose operands differ in address space, as `table[i]` and `float4(0)` may;
/// - the first token of each cast between half and bfloat.
using Mends = std::set<std::uint32_t>;

/// Reads all that is left of the preprocessor's input, and puts it back as C++.
/// Needs: a parser, whose pragmas must be known by then.
void rewrite_input(clang::Preprocessor& preprocessor, const Mends& mends);

}  // namespace gridsan::metal
