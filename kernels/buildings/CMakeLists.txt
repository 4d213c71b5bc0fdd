conurb_add_kernel_sources(buildings.c footprints.simd.c heights.simd.c order.simd.c seat.simd.c style_menu.c)
