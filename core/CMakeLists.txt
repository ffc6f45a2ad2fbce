file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(spinewright_core STATIC ${sources})
compile_by_folder(spinewright_core)
target_precompile_headers(spinewright_core PRIVATE ${standard_headers} <fmt/core.h>)
target_include_directories(spinewright_core SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(spinewright_core
  PUBLIC spinewright_options
  PRIVATE Qt6::Core Boost::headers nlohmann_json::nlohmann_json fmt::fmt ${CSV_LIBRARY}
          ${XLSXWRITER_LIBRARY} ${DXF_LIBRARY} yaml-cpp ZLIB::ZLIB)

file(GLOB catalog CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/catalog/*.json
  ${PROJECT_SOURCE_DIR}/resources/workloads/*.json)
qt_add_resources(spinewright_core catalog BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${catalog})
