# Metal's host API, with as much of Objective-C's runtime and of Foundation as its programs need.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.mm)
add_library(gridsan_api_metal SHARED ${sources})
set_target_properties(gridsan_api_metal PROPERTIES
  OUTPUT_NAME gridsan-metal
  NO_SONAME ON  # So a program records its full path.
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(gridsan_api_metal SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/include/metal-host)
target_link_libraries(gridsan_api_metal PRIVATE gridsan_api_common Threads::Threads)
target_link_options(gridsan_api_metal PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-Bsymbolic LINKER:-z,nodelete)
gridsan_shared_library(gridsan_api_metal)

# Only the root classes count references by hand.
list(FILTER sources INCLUDE REGEX "\\.mm$")
set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS -fobjc-runtime=gnustep-2.0 -fblocks -Wno-unused-parameter)
list(FILTER sources EXCLUDE REGEX "/objc/root\\.mm$")
set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -fobjc-arc)
