// What a compiler or a linker has said, and what gridsan can add to that.
#pragma once

#include <string>
#include <string_view>

#include "toolchain/run_tool.hpp"
#include "toolchain/scratch_folder.hpp"

namespace gridsan {

struct ToolLog {
  bool has_succeeded;
  std::string text;

  [[nodiscard]] bool mentions(std::string_view words) const { return text.find(words) != std::string::npos; }
  /// The header that Clang has not found; empty if there is none.
  [[nodiscard]] std::string missing_header() const;
};

ToolLog run_logged(const RunTool& run_tool, const Words& command, const ScratchFolder& scratch);

// These pass the text on to standard error, or in place of a crash dump its likely cause. Unless the run has
// succeeded they throw InputError, with advice where the tool's own words would mislead.

void conclude_compile(const ToolLog& log, const std::string& source);
void conclude_link(const ToolLog& log);

}  // namespace gridsan
