add_library(conurb_data STATIC
    catalogue.c city.c digest.c district_types.c drawings.c error.c moment.c names.c param_table.c presets.c params.c
    quantile.c rule_kinds.c skins.c styles.c system.c tables.c value_types.c)
target_sources(conurb_data PRIVATE stars/stars.c)
set(star_catalogue ${CMAKE_CURRENT_SOURCE_DIR}/stars/catalogue.bin)
set_source_files_properties(stars/stars.c PROPERTIES
    COMPILE_DEFINITIONS CNB_STAR_CATALOGUE="${star_catalogue}" OBJECT_DEPENDS ${star_catalogue})
target_include_directories(conurb_data PUBLIC include)
target_compile_options(conurb_data PRIVATE ${header_only_options})
target_link_libraries(conurb_data PUBLIC OpenMP::OpenMP_C m)

# Apart, so that the kernels need none of the libraries that files do.
if(NOT CONURB_KERNELS_ONLY)
    add_library(conurb_files STATIC
        files/catalogue_json.c files/city_members.c files/city_open.c files/city_save.c files/output_file.c
        files/scene_catalogue.c files/scene_drawings.c files/scene_entries.c files/scene_file.c files/scene_reader.c
        files/zip.c)
    target_link_libraries(conurb_files PUBLIC conurb_data PkgConfig::jansson
        PRIVATE PkgConfig::yaml-0.1 PkgConfig::libdeflate)
endif()
