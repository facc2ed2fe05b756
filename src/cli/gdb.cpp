#include "cli/gdb.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "cli/supervisor.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/shell_words.hpp"
#include "support/text.hpp"
#include "support/tracing.hpp"

namespace gridsan {
namespace {

/// A finding of the host traps inside gridsan's library, so this goes up to the program's own call. A gdb
/// with no Python complains, and does without.
constexpr const char* select_hosts_call = R"(python import os
def gridsan_select_call(event):
    frame = gdb.newest_frame()
    if "gridsan::trap_to_debugger" not in (frame.name() or ""):
        return
    finding = gdb.parse_and_eval("gridsan_finding")
    call = os.path.basename(finding["file"].string(errors="replace")), int(finding["line"])
    while frame is not None:
        place = frame.find_sal()
        if place.symtab is not None and (os.path.basename(place.symtab.filename), place.line) == call:
            frame.select()
            gdb.execute("frame")
            return
        frame = frame.older()
gdb.events.stop.connect(gridsan_select_call))";

/// A program that never stops leaves nothing to look at.
constexpr const char* leave_if_ended =
    R"(python if gdb.convenience_variable("_exitcode") is not None: gdb.execute("quit"))";

Words gdb_command() {
  const char* const chosen = std::getenv("GRIDSAN_GDB");
  try {
    const Words words = split_words(chosen != nullptr ? chosen : "");
    return words.empty() ? Words{"gdb"} : words;
  } catch (const InputError& error) {
    throw InputError(fmt::format("GRIDSAN_GDB: {}", error.what()));
  }
}

}  // namespace

Words under_gdb(const Words& program) {
  Words command = gdb_command();
  // Kernels are compiled when they are first launched, so a breakpoint in one has to wait for that.
  append(command, {"-quiet", "-return-child-result", "-iex", "set breakpoint pending on", "-iex",
                   "set print thread-events off", "-iex", select_hosts_call, "-ex", "run", "-ex",
                   leave_if_ended, "--args"});
  append(command, program);
  return command;
}

void restart_under_gdb() {
  if (is_traced()) return;
  const std::string line = read_file("/proc/self/cmdline");
  const std::vector<std::string_view> pieces = split(line, '\0');
  // Each word ends with a null, so the last piece is none.
  Words words(pieces.begin(), pieces.end() - 1);
  words.front() = std::filesystem::read_symlink("/proc/self/exe");
  become(under_gdb(words));
}

}  // namespace gridsan
