# An installation has the layout of the build folder, under lib/gridsan: its headers bear the names of CUDA's,
# Metal's and SYCL's, and must not be found by other builds. Every path in it is relative, so it can be moved.
set(home lib/gridsan)
set(staged ${PROJECT_BINARY_DIR}/staged)
file(MAKE_DIRECTORY ${staged})

get_property(libraries GLOBAL PROPERTY gridsan_shared_libraries)
set_target_properties(gridsan ${libraries} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS gridsan ${libraries} RUNTIME DESTINATION ${home}/bin LIBRARY DESTINATION ${home}/lib)
file(CREATE_LINK ../${home}/bin/gridsan ${staged}/gridsan SYMBOLIC)
install(FILES ${staged}/gridsan DESTINATION bin)

# A link to another header stays one, as `#pragma once` knows a file by its identity. One into src/ is copied.
set(headers ${PROJECT_SOURCE_DIR}/include)
file(REAL_PATH ${headers} real_headers)
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${headers} ${headers}/*)
foreach(name IN LISTS names)
  file(REAL_PATH ${headers}/${name} source)
  cmake_path(IS_PREFIX real_headers ${source} is_inside)
  if(is_inside)
    set(source ${headers}/${name})
  endif()
  cmake_path(GET name PARENT_PATH folder)
  cmake_path(GET name FILENAME file)
  install(FILES ${source} DESTINATION ${home}/include/${folder} RENAME ${file})
endforeach()

# The one header that is for other compilers too.
install(DIRECTORY include/public/ DESTINATION include)

gridsan_cuda_folder(${staged}/cuda ../../lib/libgridsan-cudart.so)
install(DIRECTORY ${staged}/cuda DESTINATION ${home} USE_SOURCE_PERMISSIONS)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${staged}/gridsanConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES packaging/gridsanConfig.cmake ${staged}/gridsanConfigVersion.cmake DESTINATION lib/cmake/gridsan)

add_custom_command(
  OUTPUT ${staged}/gridsan.1
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/man_page.py $<TARGET_FILE:gridsan> ${staged}/gridsan.1
  DEPENDS gridsan packaging/man_page.py
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(gridsan_manual ALL DEPENDS ${staged}/gridsan.1)
install(FILES ${staged}/gridsan.1 DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME gridsan)
install(FILES README.md LICENSE DESTINATION share/doc/gridsan)
install(DIRECTORY docs examples DESTINATION share/doc/gridsan)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Sanitizer for GPU programs that needs no GPU")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs CUDA, OpenCL, Metal and SYCL on the CPU, and finds what hangs GPUs
and corrupts their results.")
set(CPACK_PACKAGE_CONTACT "The gridsan developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What `gridsan run` builds programs with. The libraries that gridsan itself loads are found for it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, clang-22, lld-22, ocl-icd-opencl-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libomp-22-dev")
include(CPack)
