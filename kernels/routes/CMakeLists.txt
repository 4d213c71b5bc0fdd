conurb_add_kernel_sources(curve.c district_ground.c earthworks.c fringe.c junctions.c lie.c memo.c passage.c profile.c steering.c trace.c
    trellis.simd.c)
