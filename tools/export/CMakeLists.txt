add_library(conurb_export STATIC
    areas.c clip.c csv.c export.c geojson.c globe.c osm.c osm_nodes.c road_line.c scope.c shape.c subtract.c
    tidy.c water.c)
target_include_directories(conurb_export PUBLIC include PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(conurb_export PUBLIC conurb_files conurb_kernels)
