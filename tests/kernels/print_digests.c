/* Prints the digests of a few cities, and fails unless every instruction set here agrees on them.
 * An argument names an instruction set that must be among those. */
#include <conurb/generate.h>
#include <conurb/kernels.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool print_digest(cnb_params params, cnb_error *error) {
    uint64_t digest = 0;
    for (int isa = 0; isa < CNB_ISA_COUNT; isa++) {
        if (!cnb_cpu_has(isa))
            continue;
        params.isa = isa;
        cnb_city *city;
        if (!cnb_generate(&params, &city, error))
            return false;
        const bool same = isa == CNB_ISA_SCALAR || city->digest == digest;
        digest = city->digest;
        cnb_city_free(city);
        if (!same)
            return CNB_FAIL(error, CNB_FAILED, "%s differs from scalar", cnb_isa_name(isa));
    }
    printf("%s %" PRIu64 " %016" PRIx64 "\n", cnb_presets[params.preset].name, params.seed, digest);
    return true;
}

int main(int argc, char **argv) {
    cnb_error error;
    cnb_params wanted = cnb_params_default();
    bool done = argc < 2 || (cnb_param_parse(cnb_param_find("isa"), argv[1], &wanted, &error) &&
                             cnb_kernels_for(wanted.isa, &error));
    for (int city = 0; done && city < 3 * CNB_PRESET_COUNT; city++) {
        cnb_params params = cnb_params_preset(city % CNB_PRESET_COUNT);
        const int variant = city / CNB_PRESET_COUNT;
        params.seed = UINT64_MAX / 3 * (uint64_t)variant + 1;
        params.buildings = variant > 0 ? 3000 : params.preset <= CNB_MANHATTAN ? 300000 : 30000;
        params.land_cells = params.land_cells ? 160 : 0;
        params.terrain = variant;
        params.lots = variant > 0 ? city % CNB_LOT_METHOD_COUNT : CNB_LOTS_STRIPS;
        if (variant == 2) {
            params.coast = CNB_COAST_NONE;
            params.wind_degrees = 23;
            params.size_m[0] = 5300;
            params.size_m[1] = 2900;
            params.lot_width_m = 9.3;
            params.street_width_m = 13.7;
        }
        done = print_digest(params, &error);
    }
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    return !done;
}
