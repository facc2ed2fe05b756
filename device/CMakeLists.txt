# The builtins of every language, compiled to bitcode and packed into one archive.
find_program(DEVICE_CLANG clang HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_program(DEVICE_OPT opt HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_file(LIBCLC nvptx64--.bc PATHS /usr/lib/clc /usr/share/clc REQUIRED)
find_path(CLANG_HEADERS opencl-c-base.h HINTS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
          NO_DEFAULT_PATH REQUIRED)

# Builtins are instrumented like a user's code, so no pass may run that merges, widens or drops an access,
# or that turns arithmetic into a choice. These only dissolve the helpers and the stack slots.
set(passes "always-inline,function(sroa,instsimplify)")

file(GLOB topics CONFIGURE_DEPENDS */*.cl)
foreach(topic IN LISTS topics)
  string(REGEX REPLACE ".*/([^/]+)/([^/]+)\\.cl$" "\\1-\\2" name ${topic})
  add_custom_command(
    OUTPUT ${name}.bc
    COMMAND ${DEVICE_CLANG} -cc1 -triple nvptx64-unknown-unknown -cl-std=CL2.0 -cl-ext=+all
            -finclude-default-header -internal-isystem ${CLANG_HEADERS} -Wall -Wextra -Werror
            -O1 -disable-llvm-passes -disable-lifetime-markers -discard-value-names -relaxed-aliasing -fwrapv
            -fwrapv-pointer -fno-delete-null-pointer-checks -cl-fp32-correctly-rounded-divide-sqrt
            -I ${PROJECT_SOURCE_DIR}/device -I ${PROJECT_SOURCE_DIR}/src
            -dependency-file ${name}.d -MT ${name}.bc -emit-llvm-bc -o ${name}.raw.bc ${topic}
    COMMAND ${DEVICE_OPT} -passes=${passes} -o ${name}.bc ${name}.raw.bc
    DEPENDS ${topic}
    DEPFILE ${name}.d
    COMMENT "Compiling the builtins ${name}"
    VERBATIM)
  list(APPEND modules ${name}.bc)
endforeach()

add_executable(pack_builtins pack/main.cpp pack/library.cpp pack/extract.cpp)
set_target_properties(pack_builtins PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(pack_builtins PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pack_builtins PRIVATE gridsan_llvm)

set(archive ${CMAKE_CURRENT_BINARY_DIR}/builtins.archive)
add_custom_command(
  OUTPUT ${archive}
  COMMAND pack_builtins ${archive} ${LIBCLC} ${modules}
  DEPENDS pack_builtins ${LIBCLC} ${modules}
  COMMENT "Packing the builtins"
  VERBATIM)

add_library(gridsan_device STATIC embedded.cpp ${archive})
target_include_directories(gridsan_device PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(gridsan_device PRIVATE BUILTIN_ARCHIVE="${archive}"
                           CLANG_HEADERS="${CLANG_HEADERS}")
set_source_files_properties(embedded.cpp PROPERTIES OBJECT_DEPENDS
                            "${archive};${CLANG_HEADERS}/opencl-c-base.h;${CLANG_HEADERS}/opencl-c.h")
# A compiler cache cannot see the files that the assembler reads.
set_target_properties(gridsan_device PROPERTIES CXX_COMPILER_LAUNCHER "")
