#pragma once

namespace clang {
class Sema;
}

namespace gridsan::metal {

/// Makes a swizzle work as the operand of an operator in a template. A swizzle is a property, and if any
/// overload of the operator is in sight, Clang instantiates `v.xy * 2` and `v.x += 1` without looking for its
/// accessors. So each template is changed just before it is instantiated.
/// Needs: to be called before parsing starts.
void mend_swizzle_operands(clang::Sema& sema);

}  // namespace gridsan::metal
