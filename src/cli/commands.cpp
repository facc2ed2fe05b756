#include "cli/commands.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "report/style.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {

int execute(const Notice& notice) {
  print_output(notice.text);
  return exit_clean;
}

void print_output(std::string_view text) {
  if (std::fflush(stdout) != 0 || !write_all(STDOUT_FILENO, text))
    throw InputError("cannot write to standard output: " + system_error_text());
}

void print_failure(std::string_view message) {
  std::string text;
  for (const std::string_view line : split(message, '\n')) {
    const std::string lead =
        text.empty() ? "gridsan: " + standard_error_style().paint(Ink::error, "error") + ":" : " ";
    text += fmt::format("{} {}\n", lead, printable(line));
  }
  write_all(STDERR_FILENO, text);
}

}  // namespace gridsan
