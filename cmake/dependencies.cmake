# Everything here comes from the packages that scripts/setup installs.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
find_library(RE2_LIBRARY re2 REQUIRED)

add_library(gridsan_llvm INTERFACE)
target_include_directories(gridsan_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(gridsan_llvm INTERFACE LLVM)

find_library(CLANG_CPP clang-cpp HINTS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
add_library(gridsan_clang INTERFACE)
target_link_libraries(gridsan_clang INTERFACE ${CLANG_CPP} gridsan_llvm)
