// The engine's side of wide code: see abi/wide.hpp.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/group.hpp"
#include "engine/pages.hpp"

namespace gridsan {

class WideRunner {
 public:
  /// Throws std::bad_alloc.
  explicit WideRunner(Group& group);

  /// Runs the threads in [first, end) through a region: in wide code where that pays, and else one by one.
  void run(std::uint32_t region, std::uint32_t first, std::uint32_t end);

 private:
  /// A region whose wide code keeps giving up rests, for twice as long each time.
  struct Record {
    std::int32_t credit = 0;
    std::uint32_t rest = 0;
    std::uint32_t last_rest = 0;
  };

  void undo();

  Group& group_;
  std::vector<Record> records_;
  Pages log_;
};

}  // namespace gridsan
