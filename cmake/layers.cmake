# gridsan_layer(NAME [USES layer...] [LINKS library...])
#
# Makes the current folder the static library gridsan_NAME. A layer may include the layers that it
# USES, and those that they use. What it LINKS stays private to it.
function(gridsan_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LINKS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM layer_USES PREPEND gridsan_)
  if(sources)
    add_library(gridsan_${name} STATIC ${sources})
    target_include_directories(gridsan_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(gridsan_${name} PUBLIC ${layer_USES} fmt::fmt PRIVATE ${layer_LINKS})
  else()
    add_library(gridsan_${name} INTERFACE)
    target_include_directories(gridsan_${name} INTERFACE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(gridsan_${name} INTERFACE ${layer_USES} fmt::fmt)
  endif()
endfunction()

# gridsan_shared_library(NAME): `gridsan` needs this library beside it, in the build folder and once installed.
function(gridsan_shared_library target)
  add_dependencies(gridsan_parts ${target})
  set_property(GLOBAL APPEND PROPERTY gridsan_shared_libraries ${target})
endfunction()
