// Oclgrind's `.sim` files, each of which describes one launch. docs/oclgrind.md gives the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abi/signature.hpp"

namespace gridsan {

/// `<size=16 int dump> 1 2 3 4`. Numbers stay text, as their type may come from the kernel.
struct SimArgument {
  enum class Contents : std::uint8_t { listed, fill, range, unwritten, null };

  std::size_t line = 0;
  std::uint64_t size = 0;  ///< In bytes.
  std::optional<ScalarType> type;
  Contents contents = Contents::listed;
  std::vector<std::string> numbers;  ///< All that are listed, the one to fill with, or a range's three.
  bool is_hex = false;
  bool is_dumped = false;
  bool kernel_reads = true;
  bool kernel_writes = true;
};

struct SimFile {
  std::string path;
  std::string program;
  std::string kernel;
  Dim3 threads{};
  Dim3 group_size{};
  std::vector<SimArgument> arguments;
};

bool names_sim_file(std::string_view path);

/// Looks for the program in the working folder, and then beside the file. Throws InputError, which gives the
/// line.
SimFile read_sim_file(const std::string& path);

/// The same, for the text of the file at `path`.
SimFile parse_sim_file(std::string_view text, const std::string& path);

}  // namespace gridsan
