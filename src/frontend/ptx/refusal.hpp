#pragma once

#include <stdexcept>
#include <string>

namespace gridsan::ptx {

/// The text is not PTX, or not PTX that gridsan knows.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* reason) {
  if (!condition) throw Refusal(reason);
}

}  // namespace gridsan::ptx
