# The builtins, compiled to bitcode.
add_subdirectory(opencl)
