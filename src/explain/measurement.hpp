// What was observed in a launch, gathered by array and by place in the source.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/observations.hpp"
#include "support/tiling.hpp"

namespace gridsan {

/// What became of an element. It is a set of two bits.
enum class Fate : std::uint8_t { none, read, written, both };

/// By Fate.
using FateCounts = std::array<std::uint64_t, 4>;

/// The elements of one kind: those that were read, written or untouched.
struct ElementRuns {
  struct Run {
    std::uint64_t first;
    std::uint64_t last;
  };
  std::uint64_t count = 0;
  std::vector<Run> runs;  ///< The first few.
  bool has_more = false;
};

struct Coverage {
  std::string name;
  std::uint64_t elements = 0;
  ElementRuns read;
  ElementRuns written;
  ElementRuns untouched;
  Tiling tiling;
  std::vector<FateCounts> tiles;
};

/// A line near those that ran. Its tally is of all the calls that lead to it.
struct ListedLine {
  SiteTally tally;
  std::string text;
  bool has_code = false;
};

struct Measurement {
  bool is_complete = true;  ///< False if a hang or a trap ended the launch.
  std::uint64_t tallied_groups = 0;
  bool has_cut_loops = false;

  std::vector<Coverage> arrays;
  // In the order of the source.
  std::vector<ListedLine> lines;
  std::vector<SiteTally> branches;
  std::vector<SiteTally> shared_accesses;
  std::vector<SiteTally> global_accesses;
};

/// `sources` is the text of each of the user's files.
Measurement measure(const Observations& observations, const std::map<std::string, std::string>& sources);

}  // namespace gridsan
