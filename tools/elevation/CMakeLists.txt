add_library(conurb_elevation STATIC
    centre.c elevation.c heights.c lattice.c layout.c patch.c png_cells.c sheet.c voids.c water.c)
target_include_directories(conurb_elevation PUBLIC include PRIVATE ../gdal/include)
target_link_libraries(conurb_elevation PUBLIC conurb_kernels PRIVATE PkgConfig::libpng ${CMAKE_DL_LIBS})
if(TARGET conurb_gdal)
    add_dependencies(conurb_elevation conurb_gdal)
endif()
