#pragma once

#include "support/words.hpp"

namespace gridsan {

/// Runs the command that `words` ask for, and gives its exit status. They leave out the program's name.
/// Throws InputError.
int run_command_line(Words words);

}  // namespace gridsan
