# An ordinary CUDA project, which knows nothing of gridsan.
cmake_minimum_required(VERSION 3.18)
project(saxpy LANGUAGES CUDA)
enable_testing()

add_executable(saxpy saxpy.cu)
add_test(NAME saxpy COMMAND saxpy)
