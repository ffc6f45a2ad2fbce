cmake_minimum_required(VERSION 3.25)
project(Spinewright VERSION 0.1.0 DESCRIPTION "Design AI clusters: fabric, racks, power and BOM" LANGUAGES CXX)

option(SPINEWRIGHT_WERROR "Treat compiler warnings as errors" OFF)
option(SPINEWRIGHT_FUZZ "Link the fuzz targets with libFuzzer" OFF)
option(SPINEWRIGHT_UNITY "Compile the files of each folder together, which is far quicker from scratch" ON)
option(SPINEWRIGHT_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Told that this is C++20, the moc of Qt 6.4 reads <concepts> and fails on it.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let one checkout reuse what another has compiled.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
    CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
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
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

add_library(spinewright_options INTERFACE)
target_include_directories(spinewright_options INTERFACE ${PROJECT_SOURCE_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Designated initialisers leave members at their defaults on purpose.
  target_compile_options(spinewright_options INTERFACE
    -Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${SPINEWRIGHT_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports a false overlap inside std::string (GCC bug 105329).
    target_compile_options(spinewright_options INTERFACE -Wno-restrict)
  endif()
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

# The files of a folder include much the same headers and use much the same templates, so they are compiled as one.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPINEWRIGHT_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)

if(SPINEWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
