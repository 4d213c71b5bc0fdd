target_include_directories(conurb_render SYSTEM PRIVATE ${CONURB_ERFA_DIR})
target_link_libraries(conurb_render PRIVATE ${CONURB_ERFA_LIBRARY})
