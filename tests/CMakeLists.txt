find_package(Qt6 REQUIRED COMPONENTS Test)

# Tests are glue, and compile twice as fast unoptimised.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

include_directories(${PROJECT_SOURCE_DIR})

add_library(core_test_support STATIC support/designs.cpp support/random_design.cpp)
target_link_libraries(core_test_support PUBLIC spinewright_core Qt6::Test nlohmann_json::nlohmann_json)
target_compile_definitions(core_test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(window_test_support STATIC support/window_driver.cpp)
target_link_libraries(window_test_support PUBLIC spinewright_widgets core_test_support)

target_precompile_headers(core_test_support PRIVATE ${standard_headers} <QTest> ${evaluation_header})
target_precompile_headers(window_test_support PRIVATE ${standard_headers} ${widget_headers} <QTest> ${evaluation_header})

find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp)

# Each *_test.cpp is one Qt Test program.
function(add_tests_in folder support)
  add_custom_target(${folder}_tests)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    if(name STREQUAL "schema_test" AND NOT VALIJSON_INCLUDE_DIR)
      # Someone who only wants the program should not need this library. tests/run installs it.
      message(WARNING "valijson is missing, so schema_test is not built")
      continue()
    endif()
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${support})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_precompile_headers(${name} REUSE_FROM ${support})
    add_dependencies(${folder}_tests ${name})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 300 ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/no-user-data")
  endforeach()
endfunction()

add_tests_in(core core_test_support)
add_tests_in(app core_test_support)
add_tests_in(widgets window_test_support)

set_property(TARGET properties_test incremental_test APPEND PROPERTY
  COMPILE_DEFINITIONS SPINEWRIGHT_SANITIZED=$<IF:$<BOOL:${SPINEWRIGHT_FUZZ}>,true,false>)
add_dependencies(cli_test spinewright-cli)
target_compile_definitions(cli_test PRIVATE CLI_PATH="$<TARGET_FILE:spinewright-cli>")

# A real drag never drops on the offscreen platform, so this one test runs on an X server of its own.
add_executable(real_drag widgets/real_drag.cpp)
target_link_libraries(real_drag PRIVATE window_test_support)
target_precompile_headers(real_drag REUSE_FROM window_test_support)
set_target_properties(real_drag PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME real_drag COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24 -nolisten tcp" $<TARGET_FILE:real_drag>)
set_tests_properties(real_drag PROPERTIES LABELS widgets TIMEOUT 120 ENVIRONMENT "QT_QPA_PLATFORM=xcb;LC_ALL=C.UTF-8")

# A benchmark and its baselines are compiled and linked as the program is. The rest of the arguments are more sources.
function(add_bench name libraries)
  add_executable(${name} bench/${name}.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE ${libraries})
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O2>)
  link_quick_code_first(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_bench(edit_bench window_test_support)
add_bench(files_bench window_test_support)
add_bench(scale_bench "window_test_support;Boost::headers" bench/baselines.cpp)
add_bench(bring_up_bench "spinewright_core;Qt6::Core")
add_bench(explore_bench "spinewright_core;Qt6::Core")
# GCC sees a false use of an unset value inside Boost's edge iterator.
set_source_files_properties(bench/baselines.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# SimGrid is only an oracle and a baseline. `tests/run interop` installs it.
find_library(SIMGRID_LIBRARY simgrid)
if(SIMGRID_LIBRARY)
  add_bench(traffic_bench "window_test_support;Boost::headers;${SIMGRID_LIBRARY}" bench/baselines.cpp)
endif()

add_executable(make_pictures pictures/make_pictures.cpp)
target_link_libraries(make_pictures PRIVATE window_test_support)
target_precompile_headers(make_pictures REUSE_FROM window_test_support)
set_target_properties(make_pictures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The fuzz targets are compiled in every build, so that they stay in step, and linked where there is libFuzzer.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
foreach(source IN LISTS fuzz_sources)
  cmake_path(GET source STEM name)
  if(SPINEWRIGHT_FUZZ)
    add_executable(${name} ${source} fuzz/entry.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(core_tests ${name})
  else()
    add_library(${name} OBJECT ${source} fuzz/entry.cpp)
  endif()
  target_link_libraries(${name} PRIVATE spinewright_core)
endforeach()
