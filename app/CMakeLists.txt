add_executable(spinewright gui_main.cpp)
target_link_libraries(spinewright PRIVATE spinewright_widgets)

add_executable(spinewright-cli cli_main.cpp cli_flags.cpp cli_bring_up.cpp cli_commands.cpp cli_diff.cpp cli_edits.cpp cli_explore.cpp cli_files.cpp cli_workloads.cpp)
# Pictures are painted by the window's own painters.
target_link_libraries(spinewright-cli PRIVATE widgets_render CLI11::CLI11)
target_include_directories(spinewright-cli PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(spinewright-cli PROPERTIES UNITY_BUILD ${SPINEWRIGHT_UNITY} UNITY_BUILD_BATCH_SIZE 5)
target_precompile_headers(spinewright-cli REUSE_FROM widgets_common)
target_precompile_headers(spinewright REUSE_FROM widgets_common)
# Not lower: the linker takes these copies of std::string's functions for the whole program.
optimise_less(-O1 spinewright spinewright-cli)
link_quick_code_first(spinewright)
link_quick_code_first(spinewright-cli)

set_property(TARGET spinewright spinewright-cli APPEND PROPERTY COMPILE_DEFINITIONS SPINEWRIGHT_VERSION="${PROJECT_VERSION}")
include(install.cmake)
