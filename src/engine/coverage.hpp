// Finds launches that fall short of the end of their output.
//
// Where a launch has written part of a buffer and no kernel has written the rest, the group that would come
// next is rehearsed, with no effect on memory. If it would write in that tail, the finding is left with the
// storage, and given when the host reads the tail, unless something has written it by then.
//
// A buffer may be too large on purpose, so it says nothing of a kernel that asks for the launch's size, or
// where the next group would read none of the inputs. Nor does it where a kernel with no guard updates the
// start of a buffer that holds other data, as a BLAS does, unless more whole groups would just fill the
// buffer: for such a kernel, the launch is the only statement of the problem's size.
#pragma once

namespace gridsan {

class Launch;

/// Call it once the launch has finished.
void check_coverage(const Launch& launch);

}  // namespace gridsan
