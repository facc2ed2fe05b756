# The library under include/sycl.
gridsan_api_library(sycl gridsan-sycl HEADERS sycl)
target_link_libraries(gridsan_api_sycl PRIVATE gridsan_api_common)
