file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.cpp)
list(REMOVE_ITEM sources leak_checking.c)
add_library(conurb_render STATIC ${sources})
target_include_directories(conurb_render PUBLIC include PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(conurb_render SYSTEM PRIVATE
    ${CONURB_VULKAN_DIR} ${CONURB_VOLK_DIR} ${CONURB_VMA_DIR} ${CONURB_CGLM_DIR})
target_compile_definitions(conurb_render PRIVATE VMA_STATIC_VULKAN_FUNCTIONS=0 VMA_DYNAMIC_VULKAN_FUNCTIONS=1)
target_link_libraries(conurb_render PUBLIC conurb_kernels PRIVATE ${CMAKE_DL_LIBS})
if(CONURB_SANITIZE)
    target_sources(conurb_render INTERFACE leak_checking.c)
endif()

# Each shader becomes a cnb_spirv, and a line in shader_list.h.
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shaders shaders/*.comp shaders/*.frag shaders/*.vert)
set(shader_list "")
foreach(shader ${shaders})
    string(MAKE_C_IDENTIFIER ${shader} name)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CONURB_GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/data/include
            -I ${PROJECT_SOURCE_DIR}/kernels/include -MD -MF ${output}.d -o ${output} ${source}
        DEPENDS ${source} DEPFILE ${output}.d VERBATIM)
    configure_file(shader.c.in ${name}.c @ONLY)
    target_sources(conurb_render PRIVATE ${output} ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    string(APPEND shader_list "CNB_SHADER(${name})\n")
endforeach()
file(CONFIGURE OUTPUT shader_list.h CONTENT "${shader_list}")

add_subdirectory(sky)
