#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Guards each access to an `element` with the test of its indices.
/// Needs: locals promoted and accesses simplified, so that a reference leads straight to its uses.
/// Leaves: no `element`, and a `bad_element` in place of an access whose test fails.
/// Cannot: follow an element's address through arithmetic, a choice or memory. It is then a plain pointer,
///   which only its object bounds.
void check_elements(llvm::Function& step);

}  // namespace gridsan
