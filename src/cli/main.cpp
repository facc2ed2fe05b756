#include <exception>
#include <new>
#include <variant>

#include "cli/commands.hpp"
#include "support/exit_status.hpp"

int main(int argc, char** argv) {
  try {
    return std::visit([](const auto& request) { return gridsan::execute(request); },
                      gridsan::parse_command_line({argv + 1, argv + argc}));
  } catch (const std::bad_alloc&) {
    gridsan::print_failure("out of memory");
  } catch (const std::exception& error) {
    gridsan::print_failure(error.what());
  }
  return gridsan::exit_cannot_start;
}
