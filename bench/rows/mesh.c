/* Meshes of a city that is already in memory. An iteration is every district, on one thread. */
#include "rows/benchmarks.h"

#include <conurb/mesh.h>

bool cnb_measure_mesh(cnb_bench *bench, cnb_error *error) {
    const cnb_detail detail = (cnb_detail)bench->params.detail;
    cnb_city *city;
    if (!cnb_bench_generate(bench, &(cnb_generate_options){0}, &city, error))
        return false;
    cnb_mesh mesh = {0};
    size_t parts = 0;
    bool done = true;
    while (done && cnb_bench_next(bench)) {
        parts = 0;
        for (size_t district = 0; done && district < city->tables.districts.count; district++) {
            done = cnb_mesh_district(city, district, detail, &mesh, error);
            parts += mesh.parts.count;
        }
    }
    if (done) {
        cnb_bench_count_city(bench, city);
        cnb_bench_count(bench, "parts", parts);
        cnb_bench_note(bench, "items_per_second",
                       (double)cnb_city_rows(city, CNB_BUILDINGS) / cnb_bench_seconds(bench));
        cnb_bench_add_work(bench, &bench->params.detail, sizeof bench->params.detail);
    }
    cnb_mesh_free(&mesh);
    cnb_city_free(city);
    return done;
}
