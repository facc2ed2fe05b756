# Under ASan these are libFuzzer's programs. In any build, each is also a test that tries its seeds.
add_library(fuzz_entry OBJECT libfuzzer_entry.cpp)
add_library(fuzz_replay OBJECT replay_main.cpp)
add_library(fuzz_parameters STATIC parameters.cpp)
target_link_libraries(fuzz_entry PRIVATE gridsan_support)
target_link_libraries(fuzz_replay PRIVATE gridsan_support)
target_link_libraries(fuzz_parameters PUBLIC gridsan_core)
add_custom_target(fuzzers)

# gridsan_fuzzer(NAME LIBRARY...): from NAME.cpp and seeds/NAME.
function(gridsan_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  add_dependencies(fuzzers fuzz_${name})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN} $<IF:$<BOOL:${asan_runtime}>,fuzz_entry,fuzz_replay>)
  if(asan_runtime)
    # Left to itself, Clang would put libstdc++ before ASan's runtime, which must be loaded first.
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer -nostdlib++)
    target_link_libraries(fuzz_${name} PRIVATE stdc++)
  endif()
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds})
endfunction()

gridsan_fuzzer(arguments gridsan_values fuzz_parameters)
gridsan_fuzzer(npy gridsan_values fuzz_parameters)
gridsan_fuzzer(sim gridsan_values fuzz_parameters)
gridsan_fuzzer(suppressions gridsan_findings)
gridsan_fuzzer(ptx gridsan_frontend_ptx gridsan_llvm)
gridsan_fuzzer(metal gridsan_frontend_metal gridsan_clang)

# Only the layers that hold the parsers tell libFuzzer what they have run.
if(asan_runtime)
  foreach(layer support findings values frontend_ptx frontend_metal)
    target_compile_options(gridsan_${layer} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
