gridsan_layer(cli USES core check explain page toolchain values LINKS CLI11::CLI11)
set_source_files_properties(option_table.cpp PROPERTIES COMPILE_DEFINITIONS GRIDSAN_VERSION="${PROJECT_VERSION}")

add_executable(gridsan main.cpp)
target_link_libraries(gridsan PRIVATE gridsan_cli)
add_dependencies(gridsan gridsan_parts)
