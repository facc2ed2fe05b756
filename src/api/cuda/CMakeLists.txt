# CUDA's runtime library.
gridsan_api_library(cuda gridsan-cudart HEADERS cuda)
target_link_libraries(gridsan_api_cuda PRIVATE gridsan_api_common)
