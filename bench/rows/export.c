/* Exports of a city that is already in memory. */
#include "rows/benchmarks.h"

#include <conurb/export.h>

#include <string.h>

bool cnb_measure_export(cnb_bench *bench, cnb_error *error) {
    const char *format = bench->detail;
    const cnb_export_request request = {.format = cnb_names_find(cnb_export_format_names(), format),
                                        .kernels = cnb_kernels_for(bench->params.isa, error),
                                        .threads = cnb_thread_count((int)bench->params.threads)};
    cnb_city *city;
    if (!request.kernels || !cnb_bench_generate(bench, &(cnb_generate_options){0}, &city, error))
        return false;
    cnb_export_report report = {0};
    bool done = true;
    /* A disk's speed would hide ours, and vary far more. */
    while (done && cnb_bench_next(bench))
        done = cnb_export_save(city, &request, "/dev/null", &report, error);
    if (done) {
        cnb_bench_count_city(bench, city);
        cnb_bench_count(bench, "bytes", report.bytes);
        cnb_bench_note(bench, "bytes_per_second", (double)report.bytes / cnb_bench_seconds(bench));
        cnb_bench_add_work(bench, format, strlen(format));
    }
    cnb_city_free(city);
    return done;
}
