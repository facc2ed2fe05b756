#pragma once

#include <stdexcept>

namespace gridsan {

/// Something that the user gave cannot be used. The message is for the user: it names the cause, and may go
/// on over more lines to show the fix.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gridsan
