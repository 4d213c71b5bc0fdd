add_library(conurb_render STATIC
    bank.c camera.c device.c frame.c instance.c page.c paths/paths.c renderer.c residency.c sequence.c shading.c
    shapes.c target.c uploader.c view.c vma.cpp volk_loader.c)
target_include_directories(conurb_render PUBLIC include PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(conurb_render SYSTEM PRIVATE
    ${CONURB_VULKAN_DIR} ${CONURB_VOLK_DIR} ${CONURB_VMA_DIR} ${CONURB_CGLM_DIR})
target_compile_definitions(conurb_render PRIVATE VMA_STATIC_VULKAN_FUNCTIONS=0 VMA_DYNAMIC_VULKAN_FUNCTIONS=1)
target_link_libraries(conurb_render PUBLIC conurb_kernels PRIVATE ${CMAKE_DL_LIBS})
if(CONURB_SANITIZE)
    target_sources(conurb_render INTERFACE leak_checking.c)
endif()

# Each shader becomes a C initialiser, which the sources include.
foreach(shader frustum.comp patch.frag patch.vert prism.frag prism.vert sky.frag sky.vert tile.frag tile.vert)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CONURB_GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/kernels/include
            -MD -MF ${output}.d -o ${output} ${source}
        DEPENDS ${source} DEPFILE ${output}.d VERBATIM)
    target_sources(conurb_render PRIVATE ${output})
endforeach()
