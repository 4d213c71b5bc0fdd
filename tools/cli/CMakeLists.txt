add_library(conurb_command_line STATIC arguments.c files.c idle_flags.c terminal.c)
target_include_directories(conurb_command_line PUBLIC include)
target_link_libraries(conurb_command_line PUBLIC conurb_elevation conurb_files PRIVATE PkgConfig::popt)

add_executable(conurb city_commands.c entry_lists.c export_command.c inputs.c list_commands.c main.c map_command.c
    region.c trace_file.c validate_command.c)
target_link_libraries(conurb PRIVATE conurb_command_line conurb_export conurb_map)

if(CONURB_RENDER)
    target_compile_definitions(conurb_command_line PUBLIC CNB_WITH_RENDER)
    target_sources(conurb PRIVATE render_commands.c)
    target_link_libraries(conurb PRIVATE conurb_png conurb_render)
    # Only VMA needs the C++ library, and loading it would take longer than generating a small city.
    target_link_options(conurb PRIVATE -static-libstdc++ -static-libgcc)
endif()
