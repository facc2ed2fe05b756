# Builds what `gridsan` loads, or hands to the programs that it builds. Each such part adds itself.
add_custom_target(gridsan_parts)

# Adds the folders that are there, in the order given.
function(gridsan_add_folders)
  foreach(pattern IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS ${pattern}/CMakeLists.txt)
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

gridsan_add_folders(support abi findings profiles report engine cache ir frontend/* passes jit symbols runtime)

# Sets `result` to `layer` and every layer that it uses, directly or not.
function(gridsan_layers_under layer result)
  set(layers ${layer})
  get_target_property(used ${layer} INTERFACE_LINK_LIBRARIES)
  list(FILTER used INCLUDE REGEX "^gridsan_")
  foreach(each IN LISTS used)
    gridsan_layers_under(${each} below)
    list(APPEND layers ${below})
  endforeach()
  list(REMOVE_DUPLICATES layers)
  set(${result} ${layers} PARENT_SCOPE)
endfunction()

# The one copy of the runtime, and all below it, that the API libraries in a process share. Link to it in
# place of those layers. It is never unloaded, because its threads and compiled kernels outlive any API.
add_library(gridsan_core SHARED)
gridsan_shared_library(gridsan_core)
set_target_properties(gridsan_core PROPERTIES
  OUTPUT_NAME gridsan-core
  LINKER_LANGUAGE CXX
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/core.map)
gridsan_layers_under(gridsan_runtime core_layers)
foreach(layer IN LISTS core_layers)
  get_target_property(type ${layer} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    target_sources(gridsan_core PRIVATE $<TARGET_OBJECTS:${layer}>)
  endif()
endforeach()
target_include_directories(gridsan_core INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gridsan_core PUBLIC fmt::fmt PRIVATE gridsan_runtime)
target_link_options(gridsan_core PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/core.map LINKER:-z,nodelete LINKER:-Bsymbolic-functions)

include(${PROJECT_SOURCE_DIR}/cmake/api_library.cmake)
gridsan_add_folders(api/* toolchain values analysis check explain page)
add_subdirectory(cli)
