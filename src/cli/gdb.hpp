// `--gdb`: starts gdb on the process that runs the kernels.
#pragma once

#include "support/words.hpp"

namespace gridsan {

/// The status with which gdb ends if it is left before its program has ended.
inline constexpr int status_of_unfinished_program = 255;

/// A command that runs `program` in gdb, and ends with the program's status. GRIDSAN_GDB may name another
/// gdb, with options of its own. Throws InputError.
Words under_gdb(const Words& program);

/// Runs this command anew in gdb, in place of this process. Returns if a debugger is attached already.
/// Throws InputError.
void restart_under_gdb();

}  // namespace gridsan
