file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(spinewright_widgets STATIC ${sources})
compile_by_folder(spinewright_widgets)
set_target_properties(spinewright_widgets PROPERTIES AUTOMOC ON)
target_precompile_headers(spinewright_widgets PRIVATE ${standard_headers} ${widget_headers})
target_link_libraries(spinewright_widgets
  PUBLIC spinewright_core Qt6::Widgets
  PRIVATE Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB artwork CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/themes/*.qss)
qt_add_resources(spinewright_widgets artwork BASE ${resources} PREFIX / FILES ${artwork})
file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*.spine.json)
qt_add_resources(spinewright_widgets samples BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${samples})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(spinewright_widgets manual BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${manual})
