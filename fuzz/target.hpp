// What each fuzz target defines, and how it says that a parser has broken its word.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "support/input_error.hpp"

namespace gridsan::fuzz {

/// Gives one input to a parser. An exception that leaves it is a fault.
void try_input(std::string_view input);

inline void expect(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "this does not hold: %s\n", promise);
  std::abort();
}

/// False if the parser refuses its input, as it may.
bool is_accepted(const auto& parse) {
  try {
    parse();
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace gridsan::fuzz
