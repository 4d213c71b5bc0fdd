add_library(conurb_png STATIC png_writer.c)
target_include_directories(conurb_png PUBLIC include)
target_link_libraries(conurb_png PUBLIC conurb_files PRIVATE PkgConfig::libpng)
