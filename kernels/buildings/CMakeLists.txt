conurb_add_kernel_sources(buildings.c footprints.simd.c heights.simd.c margins.simd.c order.simd.c rules.c seat.simd.c)
