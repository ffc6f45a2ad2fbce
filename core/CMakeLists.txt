set(first_layer core_base)
set(precompiled ${standard_headers} <fmt/format.h>)

# In order. What lies between the catalog and the wording is linked to the language privately or not at all, so the plan,
# the analysis and the rules cannot word anything. Only io sees Qt.
add_layer(base PUBLIC spinewright_options fmt::fmt)
add_layer(language PUBLIC core_base)
add_layer(catalog PUBLIC core_base PRIVATE core_language)
add_layer(model PUBLIC core_catalog PRIVATE core_language)
add_layer(plan PUBLIC core_model)
add_layer(edits PUBLIC core_plan PRIVATE core_language)
add_layer(analysis PUBLIC core_edits PRIVATE Boost::headers)
add_layer(sizing PUBLIC core_analysis PRIVATE core_language)
add_layer(rules PUBLIC core_sizing)
# No layer may be optimised more than the one whose precompiled header it takes, or GCC 12 crashes.
set(first_layer core_evaluation)
list(APPEND precompiled ${evaluation_header})
add_layer(evaluation PUBLIC core_rules)
add_layer(studies PUBLIC core_evaluation PRIVATE core_language Boost::headers)
add_layer(wording PUBLIC core_studies core_language)
add_layer(io/common PUBLIC core_wording nlohmann_json::nlohmann_json PRIVATE Qt6::Core ${CSV_LIBRARY} ${ZIP_LIBRARY} yaml-cpp)
add_layer(io/design PUBLIC core_io_common PRIVATE Qt6::Core ZLIB::ZLIB)
add_layer(io/config PUBLIC core_io_design PRIVATE Qt6::Core)
add_layer(io/export PUBLIC core_io_config PRIVATE Qt6::Core ${XLSXWRITER_LIBRARY} ${DXF_LIBRARY} yaml-cpp)
add_layer(io/import PUBLIC core_io_export PRIVATE Qt6::Core ${CGRAPH_LIBRARY} yaml-cpp)
add_library(spinewright_core ALIAS core_io_import)
optimise_less(-Og core_edits core_sizing core_wording)
optimise_less(-O1 core_rules core_studies core_io_design core_io_config core_io_export core_io_import)

target_include_directories(core_io_config SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_include_directories(core_io_common SYSTEM PRIVATE ${CSV_INCLUDE_DIR})

file(GLOB catalog CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/catalog/*.json
  ${PROJECT_SOURCE_DIR}/resources/prices/*.json ${PROJECT_SOURCE_DIR}/resources/workloads/*.json)
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/templates/*.mustache)
qt_add_resources(core_io_config templates BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${templates})
qt_add_resources(core_io_design catalog BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${catalog})
