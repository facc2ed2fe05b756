# What the libraries of the C APIs share. Each has a copy of its own.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gridsan_api_common STATIC ${sources})
target_link_libraries(gridsan_api_common PUBLIC gridsan_core)
