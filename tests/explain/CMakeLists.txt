gridsan_unit_tests(explain gridsan_explain)

# Without a CUDA toolkit, the comparison with its occupancy calculator is skipped.
file(GLOB toolkits /usr/local/cuda*)
find_path(CUDA_OCCUPANCY_FOLDER cuda_occupancy.h HINTS ENV CUDA_HOME ENV CUDA_PATH ${toolkits} PATH_SUFFIXES include)
if(CUDA_OCCUPANCY_FOLDER)
  target_include_directories(explain_tests SYSTEM PRIVATE ${CUDA_OCCUPANCY_FOLDER})
endif()
