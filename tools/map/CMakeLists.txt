add_library(conurb_map STATIC
    font.c layers.c layout.c legend.c line_coats.c map.c margins.c numbers.c panel.c plot_coats.c png_page.c
    raster_pen.c survey.c svg_page.c svg_pen.c terrain.c truetype.c)
target_include_directories(conurb_map PUBLIC include)
target_include_directories(conurb_map SYSTEM PRIVATE ${CONURB_STB_DIR})
target_link_libraries(conurb_map PUBLIC conurb_kernels PRIVATE conurb_png)
set_source_files_properties(font.c PROPERTIES COMPILE_DEFINITIONS CNB_FONT_DIR="${CONURB_FONT_DIR}"
    OBJECT_DEPENDS "${CONURB_FONT_DIR}/DejaVuSans.ttf;${CONURB_FONT_DIR}/DejaVuSans-Bold.ttf")
