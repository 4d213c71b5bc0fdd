string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(facts ${CMAKE_CURRENT_BINARY_DIR}/build_facts.c)
list(JOIN code_options " " code_flags)
add_custom_target(conurb_build_facts BYPRODUCTS ${facts} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${facts} -DTYPE=${CMAKE_BUILD_TYPE}
        "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
        "-DFLAGS=${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${code_flags}"
        -P ${PROJECT_SOURCE_DIR}/cmake/build_facts.cmake)

# A library, so that tests can link the same program with a fault planted in it.
add_library(conurb_bench STATIC
    commands/ab.c commands/compare.c commands/filter.c commands/measuring.c commands/report.c commands/streets.c
    commands/suite.c commands/sweep.c commands/variants.c
    judge/conclusion.c judge/rules.c judge/statistics.c judge/verdict.c
    report/chart.c report/page.c
    results/findings.c results/read.c results/results.c results/table.c results/write.c
    rows/bench.c rows/commands.c rows/district_kernels.c rows/export.c rows/generate.c rows/land_kernels.c
    rows/mesh.c rows/picture_error.c rows/registry.c rows/stb_perlin.c
    process.c workload.c ${facts})
add_dependencies(conurb_bench conurb_build_facts)
target_include_directories(conurb_bench PUBLIC .)
conurb_require(find_path CONURB_STB_DIR stb_perlin.h PATH_SUFFIXES stb)
target_include_directories(conurb_bench SYSTEM PRIVATE ${CONURB_STB_DIR})
target_link_libraries(conurb_bench PUBLIC conurb_command_line conurb_export)
if(CONURB_RENDER)
    target_sources(conurb_bench PRIVATE rows/render.c)
    target_link_libraries(conurb_bench PUBLIC conurb_render)
endif()

add_executable(conurb-bench main.c)
target_link_libraries(conurb-bench PRIVATE conurb_bench)
add_dependencies(conurb-bench conurb)
