add_subdirectory(support)
add_subdirectory(abi)
add_subdirectory(findings)
add_subdirectory(profiles)
add_subdirectory(report)
add_subdirectory(engine)
add_subdirectory(ir)
add_subdirectory(frontend/builtins)
add_subdirectory(frontend/ptx)
add_subdirectory(frontend/cuda)
add_subdirectory(frontend/opencl)
add_subdirectory(passes)
add_subdirectory(jit)
add_subdirectory(symbols)
add_subdirectory(runtime)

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

add_subdirectory(api/common)
add_subdirectory(api/cuda)
add_subdirectory(api/opencl)
add_subdirectory(cli)
