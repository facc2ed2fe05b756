// Findings that the user knows of. A file has one entry to a line: a kind, and then any of `kernel=PATTERN`,
// `file=PATTERN` and `line=NUMBER`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "findings/finding.hpp"

namespace gridsan {

/// Not thread-safe.
class Suppressions {
 public:
  Suppressions() = default;
  /// Throws InputError.
  explicit Suppressions(std::span<const std::string> paths);

  /// Adds the entries of a file. Throws InputError, which names the line.
  void parse(std::string_view bytes, const std::string& path);

  /// Counts each entry that matches as used.
  bool match(const Finding& finding);

  /// Each as `FILE:LINE: TEXT`.
  [[nodiscard]] std::vector<std::string> unused() const;

 private:
  struct Entry {
    std::string origin;
    std::optional<Kind> kind;  ///< Absent for any but `unsupported`, which must be asked for by name.
    std::optional<std::string> kernel;
    std::optional<std::string> file;
    std::optional<std::uint32_t> line;
    bool is_used = false;
  };

  static Entry parse_entry(std::span<const std::string> words);

  std::vector<Entry> entries_;
};

/// A file that suppresses these findings, but for `unsupported` ones. It gives no lines, so it outlasts
/// edits.
std::string write_suppressions(std::span<const Finding> findings);

}  // namespace gridsan
