add_library(conurb_kernels STATIC
    base/arena.c base/list.c base/sort.c
    buildings/buildings.c
    land/bake.c land/climate.c land/confluence.c land/course.c land/drainage.c land/fields.c land/fractal.c
    land/ground.c land/landscape.c land/real_ground.c land/relief.c land/rivers.c land/site.c land/streams.c
    land/view.c land/waters.c
    lots/blocks.c lots/inset.c lots/strips.c
    mesh/country.c mesh/delaunay.c mesh/mesh.c mesh/rim.c mesh/terrain.c mesh/verges.c
    pipeline/district.c pipeline/district_ground.c pipeline/extent.c pipeline/generate.c pipeline/growth.c
    pipeline/prospect.c pipeline/survey.c
    plan/measures.c plan/primary_graph.c plan/routes.c plan/template.c plan/zoning.c
    query/box_index.c query/clashes.c query/faults.c query/footing.c query/indicators.c query/network.c
    query/shapes.c query/validate.c
    roads/border.c roads/bridges.c roads/grid_pattern.c roads/grown_pattern.c roads/passage.c
    roads/street_graph.c
    simd/dispatch.c)
target_include_directories(conurb_kernels PUBLIC include PRIVATE .)
target_link_libraries(conurb_kernels PUBLIC conurb_data)

set(simd_sources
    buildings/footprints.simd.c buildings/heights.simd.c buildings/order.simd.c buildings/seat.simd.c
    land/banks.simd.c land/ground.simd.c land/noise.simd.c land/octaves.simd.c land/resample.simd.c
    land/shape.simd.c land/subdivide.simd.c land/weather.simd.c
    lots/pack.simd.c lots/slice.simd.c
    roads/inside.simd.c
    simd/table.c)

# Builds the SIMD sources once more, for one instruction set. Further arguments are its compiler flags.
function(conurb_add_isa name lanes)
    string(TOUPPER ${name} id)
    add_library(conurb_kernels_${name} OBJECT ${simd_sources})
    target_include_directories(conurb_kernels_${name} PRIVATE include .)
    target_link_libraries(conurb_kernels_${name} PRIVATE conurb_data)
    target_compile_definitions(conurb_kernels_${name} PRIVATE CNB_ISA=${name} CNB_ISA_ID=CNB_ISA_${id} CNB_LANES=${lanes})
    target_compile_options(conurb_kernels_${name} PRIVATE ${header_only_options} ${ARGN})
    target_sources(conurb_kernels PRIVATE $<TARGET_OBJECTS:conurb_kernels_${name}>)
endfunction()

conurb_add_isa(scalar 1 -fno-tree-vectorize -fno-tree-slp-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    conurb_add_isa(sse42 4 -msse4.2)
    conurb_add_isa(avx2 8 -mavx2)
    conurb_add_isa(avx512 16 -mavx512f -mavx512bw -mavx512dq -mavx512vl)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    conurb_add_isa(neon 4)
endif()
