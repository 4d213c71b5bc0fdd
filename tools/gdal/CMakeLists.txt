# It has its own copy of error.c, so that programs need export nothing.
add_library(conurb_gdal MODULE
    ascii_grid.c cells.c local_files.c module.c placement.c polygons.c raster.c warp.c
    ${PROJECT_SOURCE_DIR}/data/error.c)
target_include_directories(conurb_gdal PRIVATE include ${PROJECT_SOURCE_DIR}/data/include)
target_link_libraries(conurb_gdal PRIVATE PkgConfig::gdal m)
set_target_properties(conurb_gdal PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
