#include <exception>
#include <new>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "support/exit_status.hpp"

int main(int argc, char** argv) {
  try {
    return gridsan::run_command_line({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    gridsan::print_failure("out of memory");
  } catch (const std::exception& error) {
    gridsan::print_failure(error.what());
  }
  return gridsan::exit_cannot_start;
}
