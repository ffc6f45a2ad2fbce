cmake_minimum_required(VERSION 3.25)
project(Spinewright VERSION 0.1.0 DESCRIPTION "Design AI clusters: fabric, racks, power and BOM" LANGUAGES CXX)

option(SPINEWRIGHT_WERROR "Treat compiler warnings as errors" OFF)
option(SPINEWRIGHT_FUZZ "Link the fuzz targets with libFuzzer" OFF)
option(SPINEWRIGHT_UNITY "Compile the files of each layer in batches, which is far quicker from scratch" ON)
option(SPINEWRIGHT_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Otherwise GCC inlines no function of position-independent code that another file could call.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Told that this is C++20, the moc of Qt 6.4 reads <concepts> and fails on it.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let one checkout reuse what another has compiled.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
    CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(yaml-cpp 0.7 REQUIRED)
find_package(ZLIB REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
find_library(DXF_LIBRARY dxflib REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(CGRAPH_LIBRARY cgraph REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

add_library(spinewright_options INTERFACE)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Designated initialisers leave members at their defaults on purpose.
  target_compile_options(spinewright_options INTERFACE
    -Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${SPINEWRIGHT_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports a false overlap inside std::string (GCC bug 105329), and unset members in copies of optionals and maps.
    target_compile_options(spinewright_options INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  # With more room, GCC spends less time collecting its own garbage.
  target_compile_options(spinewright_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # A time stamp would keep ccache from reusing a precompiled header.
  target_compile_options(spinewright_options INTERFACE "SHELL:-Xclang -fno-pch-timestamp")
  # The std::stable_sort of GCC 12's library calls a function that it has itself deprecated.
  target_compile_options(spinewright_options INTERFACE -Wno-deprecated-declarations)
endif()

# Reading these takes most of a file's compile time, so they are precompiled.
set(standard_headers <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <ranges> <set> <span> <string>
  <unordered_map> <variant> <vector>)
set(widget_headers <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QHeaderView> <QKeyEvent> <QLabel>
  <QLineEdit> <QMainWindow> <QMenu> <QPainter> <QPushButton> <QTimer> <QUndoStack>)
# Nearly all that comes after the evaluation includes it. Clang would bind it to one checkout's path.
set(evaluation_header "$<$<CXX_COMPILER_ID:GNU>:<core/evaluation/evaluation.h$<ANGLE-R>>")

# Makes a folder a library, named as core_plan is for core/plan. The rest of the arguments are what it links.
# Its include path holds a link to its own folder and nothing else, so it sees only the layers that it links.
function(add_layer folder)
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${folder} OUTPUT_VARIABLE source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
  string(REPLACE "/" "_" target ${path})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source}/*.cpp ${source}/*.h)
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} ${ARGN})

  set(root ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${source} ${root}/${path} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})

  # A layer's files include much the same headers and use much the same templates, so they are compiled in batches.
  # Those are of equal size, as even a batch of one file takes several seconds.
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  list(LENGTH sources files)
  math(EXPR batches "(${files} + 24) / 25")
  math(EXPR batch_size "(${files} + ${batches} - 1) / ${batches}")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPINEWRIGHT_UNITY} UNITY_BUILD_BATCH_SIZE ${batch_size})
  if(target STREQUAL first_layer)
    target_precompile_headers(${target} PRIVATE ${precompiled})
  else()
    target_precompile_headers(${target} REUSE_FROM ${first_layer})
  endif()
endfunction()

# For targets whose own speed matters less than the time of a first build: -Og takes half as long as -O2.
function(optimise_less level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:${level}>)
  endforeach()
endfunction()

# The linker keeps the first copy that it meets of each template's functions, so the best optimised must come first.
function(link_quick_code_first target)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:core_plan> $<TARGET_OBJECTS:core_analysis>)
endfunction()

add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)

if(SPINEWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
