cmake_minimum_required(VERSION 3.25)
project(gridsan VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

add_subdirectory(device)
include(cmake/sanitizers.cmake)  # For the folders that follow.
add_subdirectory(src)
include(cmake/cuda_folder.cmake)
include(cmake/install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
  add_subdirectory(tests)
endif()
