# conurb_require(find_path VARIABLE NAME ...) stops with advice if the thing is missing.
macro(conurb_require finder variable name)
    cmake_language(CALL ${finder} ${variable} ${name} ${ARGN})
    if(NOT ${variable})
        message(FATAL_ERROR "${name} is missing. tools/setup installs or lists what the build needs.")
    endif()
endmacro()

find_package(OpenMP REQUIRED COMPONENTS C)
conurb_require(find_path CONURB_SIMDE_DIR simde/x86/avx2.h)
conurb_require(find_path CONURB_XXHASH_DIR xxhash.h)
# After the compiler's own folders, so that a cross-compiler takes only these two from the host.
set(header_only_options "SHELL:-idirafter \"${CONURB_SIMDE_DIR}\"" "SHELL:-idirafter \"${CONURB_XXHASH_DIR}\"")

if(NOT CONURB_KERNELS_ONLY)
    find_package(PkgConfig REQUIRED)
    foreach(package yaml-0.1 jansson libdeflate libpng popt)
        pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
    endforeach()
    conurb_require(find_path CONURB_STB_DIR stb_truetype.h PATH_SUFFIXES stb)
    conurb_require(find_path CONURB_FONT_DIR DejaVuSans-Bold.ttf PATH_SUFFIXES
        share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF)
    if(CONURB_GDAL)
        pkg_check_modules(gdal IMPORTED_TARGET gdal>=3.4)
    endif()
endif()

if(CONURB_RENDER)
    conurb_require(find_program CONURB_GLSLC glslc)
    conurb_require(find_path CONURB_VULKAN_DIR vulkan/vulkan_core.h)
    conurb_require(find_path CONURB_VOLK_DIR volk.h)
    conurb_require(find_path CONURB_CGLM_DIR cglm/cglm.h)
    conurb_require(find_path CONURB_ERFA_DIR erfa.h)
    conurb_require(find_library CONURB_ERFA_LIBRARY erfa)
    # tools/setup puts VMA in build/deps where the system has no package for it.
    conurb_require(find_path CONURB_VMA_DIR vk_mem_alloc.h PATHS ${PROJECT_SOURCE_DIR}/build/deps PATH_SUFFIXES vma)
endif()
