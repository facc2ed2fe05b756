# gridsan_api_library(API OUTPUT_NAME [HEADERS folder] [LOADED])
#
# Makes the current folder the shared library gridsan_api_API, which exports what its exports.map lists. It binds
# its own entry points locally, as a vendor's library or the ICD loader may have the same ones.
# HEADERS are those under include/ that it implements. Unless it is only ever LOADED, it has no soname: a program
# then records its full path, and finds it whatever tool has linked it.
function(gridsan_api_library api output_name)
  cmake_parse_arguments(PARSE_ARGV 2 library "LOADED" "HEADERS" "")
  set(target gridsan_api_${api})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.mm)
  add_library(${target} SHARED ${sources})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${output_name} LINK_DEPENDS ${exports})
  if(NOT library_LOADED)
    set_target_properties(${target} PROPERTIES NO_SONAME ON)
  endif()
  if(library_HEADERS)
    target_include_directories(${target} SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/include/${library_HEADERS})
  endif()
  target_link_libraries(${target} PRIVATE Threads::Threads)
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:-Bsymbolic LINKER:-z,nodelete)
  gridsan_shared_library(${target})
endfunction()
