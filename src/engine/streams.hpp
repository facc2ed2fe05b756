// What the threads of a group write to streams: see abi/stream_items.hpp.
#pragma once

#include <cstdint>
#include <ios>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "abi/stream_items.hpp"

namespace gridsan {

class Streams {
 public:
  /// A thread, and the number of a stream.
  using Writer = std::pair<std::uint32_t, std::uint64_t>;

  struct Value {
    std::uint64_t bits = 0;
    std::uint32_t bytes = 0;
    std::string_view text;  ///< For StreamItem::text.
  };

  /// Gives the text that the item flushes.
  std::string put(Writer writer, StreamItem item, const Value& value);

  [[nodiscard]] bool is_unused() const { return writers_.empty(); }
  /// Gives all that has not been flushed, thread by thread, and forgets the manipulators.
  std::string close();

 private:
  struct State {
    std::string text;
    std::ios::fmtflags flags = std::ios::dec;
    std::streamsize precision = 6;
    std::streamsize width = 0;
  };

  std::map<Writer, State> writers_;
};

}  // namespace gridsan
