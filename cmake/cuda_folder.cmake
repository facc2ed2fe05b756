# build/include holds the headers that users' programs include. build/cuda is laid out like a CUDA toolkit, so
# that a Makefile or a CMake project can be pointed at it.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

# `runtime` is the path of gridsan's CUDA library, whole or from lib64.
function(gridsan_cuda_folder cuda runtime)
  file(MAKE_DIRECTORY ${cuda}/bin ${cuda}/lib64 ${cuda}/nvvm/libdevice)
  file(CREATE_LINK ../include/cuda ${cuda}/include SYMBOLIC)
  file(GENERATE OUTPUT ${cuda}/bin/nvcc
       CONTENT "#!/bin/sh\nexec \"$(dirname \"$(readlink -f \"$0\")\")/../../bin/gridsan\" cc \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  # Linker scripts, which lead each of NVIDIA's names to the one library.
  foreach(library libcudart.so libcudart_static.a libcudadevrt.a libcuda.so)
    file(GENERATE OUTPUT ${cuda}/lib64/${library} CONTENT "INPUT(\"${runtime}\")\n")
  endforeach()
endfunction()

gridsan_cuda_folder(${PROJECT_BINARY_DIR}/cuda ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libgridsan-cudart.so)
