# Metal's host API, with as much of Objective-C's runtime and of Foundation as its programs need.
gridsan_api_library(metal gridsan-metal HEADERS metal-host)
target_link_libraries(gridsan_api_metal PRIVATE gridsan_api_common)

# Only the root classes count references by hand.
get_target_property(sources gridsan_api_metal SOURCES)
list(FILTER sources INCLUDE REGEX "\\.mm$")
set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS -fobjc-runtime=gnustep-2.0 -fblocks -Wno-unused-parameter)
list(FILTER sources EXCLUDE REGEX "/objc/root\\.mm$")
set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -fobjc-arc)
