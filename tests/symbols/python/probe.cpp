// Stands for an API library that a script calls.
#include "symbols/host_caller.hpp"

extern "C" unsigned caller_line() { return gridsan::host_caller()().value_or(gridsan::Location{}).line; }
