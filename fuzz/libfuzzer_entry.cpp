#include <cstddef>
#include <cstdint>

#include "target.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  gridsan::fuzz::try_input({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
