# Builds of gridsan itself under the compiler's sanitizers, as the presets `asan` and `tsan` ask for.
set(GRIDSAN_SANITIZER "" CACHE STRING "Empty, `address` (which includes UBSan) or `thread`")

if(GRIDSAN_SANITIZER STREQUAL "address")
  # UBSan's check of function types reads the bytes before a callee, and a compiled kernel may have none.
  set(checks -fsanitize=address,undefined -fno-sanitize=function -fno-sanitize-recover=all)
  # Optimising instrumented code is slow, so it is kept for the layers in which tests and fuzzers spend their time.
  set(is_hot "$<BOOL:$<FILTER:$<TARGET_PROPERTY:NAME>,INCLUDE,^gridsan_(support|engine|runtime|values|frontend_ptx)$>>")
  add_compile_options(${checks} -D_GLIBCXX_ASSERTIONS -gline-tables-only $<IF:${is_hot},-O1,-O0>)

  # The API libraries are loaded into programs that were built without ASan, so its runtime must be a library too.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                  OUTPUT_VARIABLE asan_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET asan_runtime PARENT_PATH runtime_folder)
  add_link_options(${checks} -shared-libasan LINKER:-rpath,${runtime_folder})

  # LLVM's inline allocators would poison memory that its library, built without ASan, then hands out.
  target_compile_definitions(gridsan_llvm INTERFACE __asan_poison_memory_region=__asan_unpoison_memory_region)

  # For the tests that start programs. The runtime must come first in each that loads gridsan's libraries. Those
  # programs leak, crash and run out of memory on purpose, and must end as they do in any other build.
  set(reports ${PROJECT_BINARY_DIR}/sanitizer-reports)
  string(JOIN : options detect_leaks=0 handle_segv=0 handle_sigbus=0 handle_sigfpe=0 allocator_may_return_null=1
         malloc_context_size=8 log_path=${reports}/process)
  set(sanitizer_environment env LD_PRELOAD=${asan_runtime} ASAN_OPTIONS=${options})
  # ASan reserves terabytes of address space, so nothing starts under `ulimit -v`.
  list(APPEND sanitizer_environment "PYTEST_ADDOPTS=-k 'not under_ulimit'")
  # A report fails the run even where a test expected its program to fail.
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/CTestCustom.cmake CONTENT [[
set(CTEST_CUSTOM_PRE_TEST "rm -rf \"@reports@\"")
set(CTEST_CUSTOM_POST_TEST "sh -c \"! grep -rs -B1 -A40 -e ERROR: -e 'runtime error:' '@reports@'\"")
]] @ONLY)
elseif(GRIDSAN_SANITIZER STREQUAL "thread")
  # TSan cannot see the synchronisation inside LLVM's library, so code that inlines LLVM's headers is left alone too.
  set(uses_llvm "$<BOOL:$<FILTER:$<TARGET_PROPERTY:LINK_LIBRARIES>,INCLUDE,^gridsan_llvm$|^gridsan_clang$>>")
  add_compile_options("$<$<NOT:${uses_llvm}>:-fsanitize=thread;-O1;-gline-tables-only>")
  add_link_options(-fsanitize=thread)
elseif(GRIDSAN_SANITIZER)
  message(FATAL_ERROR "GRIDSAN_SANITIZER is `address`, `thread` or empty")
endif()
