# The library under include/sycl.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gridsan_api_sycl SHARED ${sources})
set_target_properties(gridsan_api_sycl PROPERTIES
  OUTPUT_NAME gridsan-sycl
  NO_SONAME ON  # So a program records its full path, and finds it whatever tool has linked it.
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(gridsan_api_sycl SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/include/sycl)
target_link_libraries(gridsan_api_sycl PRIVATE gridsan_api_common Threads::Threads)
target_link_options(gridsan_api_sycl PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-Bsymbolic LINKER:-z,nodelete)
gridsan_shared_library(gridsan_api_sycl)
