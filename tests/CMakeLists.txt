set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Needs nothing but the kernels, so that it can be built for other machines and with other compilers.
add_executable(print_digests kernels/print_digests.c)
target_link_libraries(print_digests PRIVATE conurb_kernels)
if(CONURB_KERNELS_ONLY)
    return()
endif()

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_library(test_support STATIC support/geometry.c support/sketch.c support/soundness.c support/support.c
    support/trial_fields.c support/trials.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(test_support PUBLIC conurb_files conurb_kernels PkgConfig::cmocka PkgConfig::libdeflate)

# conurb_add_test(LAYER/NAME [LIBRARY...]) builds and registers LAYER/NAME_test.c.
function(conurb_add_test path)
    string(REPLACE / _ target ${path}_test)
    add_executable(${target} ${path}_test.c)
    target_link_libraries(${target} PRIVATE test_support ${ARGN})
    add_test(NAME ${path} COMMAND ${target})
endfunction()

file(GLOB plain_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} data/*_test.c kernels/*_test.c)
list(TRANSFORM plain_tests REPLACE "_test[.]c$" "")
foreach(path ${plain_tests})
    conurb_add_test(${path})
endforeach()
if(CONURB_RENDER)
    add_library(render_insides INTERFACE)
    target_include_directories(render_insides INTERFACE ${PROJECT_SOURCE_DIR}/render)
    target_include_directories(render_insides SYSTEM INTERFACE ${CONURB_VULKAN_DIR} ${CONURB_VOLK_DIR} ${CONURB_VMA_DIR})
    target_link_libraries(render_insides INTERFACE conurb_render)
    conurb_add_test(render/render render_insides)
    # Chromium's software driver, where it is installed, is a second opinion.
    find_file(CONURB_SWIFTSHADER vk_swiftshader_icd.json PATHS /usr/lib/chromium)
    if(CONURB_SWIFTSHADER AND NOT CONURB_SANITIZE)
        add_test(NAME render/render/swiftshader COMMAND render_render_test)
        set_property(TEST render/render/swiftshader PROPERTY ENVIRONMENT VK_ICD_FILENAMES=${CONURB_SWIFTSHADER})
    endif()
endif()
conurb_add_test(bench/statistics conurb_bench)
conurb_add_test(tools/export_shape conurb_export)
target_include_directories(tools_export_shape_test PRIVATE ${PROJECT_SOURCE_DIR}/tools)

add_library(elevation_support STATIC tools/elevation_support.c)
target_include_directories(elevation_support PUBLIC ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/tools/gdal/include)
target_link_libraries(elevation_support PUBLIC test_support conurb_elevation PkgConfig::libpng)
target_compile_definitions(elevation_support PUBLIC CNB_WITH_GDAL=$<TARGET_EXISTS:conurb_gdal>)
foreach(path tools/elevation tools/elevation_gdal tools/elevation_samples)
    conurb_add_test(${path} elevation_support)
    set_tests_properties(${path} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
target_compile_definitions(tools_elevation_samples_test PRIVATE CNB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# conurb-bench with bench/planted_NAME.c standing in for one function.
function(conurb_add_planted_bench name function)
    set(target bench_with_planted_${name})
    add_executable(${target} bench/planted_${name}.c ${PROJECT_SOURCE_DIR}/bench/main.c)
    target_link_libraries(${target} PRIVATE conurb_bench ${ARGN})
    target_link_options(${target} PRIVATE LINKER:--wrap=${function})
endfunction()

conurb_add_planted_bench(work cnb_generate_with)
if(CONURB_RENDER)
    conurb_add_planted_bench(culler cnb_draw_list render_insides)
    find_package(benchmark QUIET)
    if(benchmark_FOUND)
        add_executable(google_sample bench/google_sample.cpp)
        target_link_libraries(google_sample PRIVATE benchmark::benchmark)
    endif()
endif()

# A locale with decimal commas, where the system has its source.
find_program(CONURB_LOCALEDEF localedef)
if(CONURB_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
    add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND ${CONURB_LOCALEDEF} -i de_DE -f ISO-8859-1 ./de_DE)
    target_sources(data_params_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/de_DE/LC_NUMERIC)
    set_property(TEST data/params APPEND PROPERTY ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

# The system's Python first: that is the one that tools/setup gives NumPy.
conurb_require(find_program CONURB_PYTHON python3 HINTS /usr/bin)
function(conurb_add_script_test path)
    add_test(NAME ${path} COMMAND ${CONURB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${path}_test.py)
    set_property(TEST ${path} APPEND PROPERTY ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support
        CONURB_BIN=${programs} CONURB_SANITIZED=$<BOOL:${CONURB_SANITIZE}>
        CONURB_RENDERS=$<BOOL:${CONURB_RENDER}>)
endfunction()

foreach(path tools/cli tools/export tools/map tools/validate bench/judging bench/measuring bench/workload)
    conurb_add_script_test(${path})
endforeach()
if(CONURB_RENDER)
    conurb_add_script_test(tools/render_cli)
    add_test(NAME bench/counters COMMAND ${PROJECT_SOURCE_DIR}/tools/counters check)
    set_property(TEST bench/counters PROPERTY ENVIRONMENT CONURB_BIN=${programs})
endif()

if(NOT CONURB_SANITIZE)
    foreach(machine clang aarch64 no-avx)
        add_test(NAME kernels/same_digest/${machine}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kernels/same_digest.sh ${machine} ${PROJECT_BINARY_DIR})
        set_tests_properties(kernels/same_digest/${machine} PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
endif()
