// Stands in for libFuzzer in a build without it: tries each file that is named, once.
#include <fstream>
#include <span>
#include <sstream>

#include "target.hpp"

int main(int argc, char** argv) {
  gridsan::fuzz::expect(argc > 1, "an input is named");
  for (const char* path : std::span(argv + 1, argv + argc)) {
    std::fprintf(stderr, "%s\n", path);
    const std::ifstream file(path, std::ios::binary);
    gridsan::fuzz::expect(file.is_open(), "the input can be read");
    std::ostringstream bytes;
    bytes << file.rdbuf();
    gridsan::fuzz::try_input(bytes.view());
  }
}
