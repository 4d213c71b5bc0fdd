conurb_add_kernel_sources(leaf.c lots.c pack.simd.c piece.c plan.simd.c slice.simd.c splitting.c strips.c trim.simd.c)
