// Options that are not on the command line.
#pragma once

#include "support/words.hpp"

namespace gridsan {

/// Puts the options of `gridsan.toml`, and then those of GRIDSAN_OPTIONS, before those of a command that
/// checks, so that the later ones win. `words` start with the command's name. Throws InputError.
Words with_default_options(Words words);

}  // namespace gridsan
