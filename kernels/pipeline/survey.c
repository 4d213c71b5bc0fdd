#include "pipeline/survey.h"

#include <stdlib.h>

enum { LEAST_SAMPLES = 5, MOST_SAMPLES = 256, SAMPLE_BLOCKS = 500, REDRAWN_SAMPLES = 8 };

/* If all zones are rough, this many are sampled first, and more until the sum's standard error is this share of it. */
#define ROUGH_SAMPLES 120.0
#define MOST_ERROR 0.022
/* A city has spare room for this much more land than its zones. */
#define UNSURVEYED_SHARE 0.08

static size_t stratum_of(const cnb_zone *zone) {
    return 2 * (size_t)zone->type + zone->is_rough;
}

static const cnb_sample *sample_of(const cnb_survey *survey, const cnb_zone *zone) {
    const cnb_sample *sample = zone->sample ? &survey->samples[zone->sample - 1] : NULL;
    return sample && sample->type == zone->type ? sample : NULL;
}

/* Yield comes a block at a time, so it is the number of blocks seen that steadies the estimate. */
static double samples_on_even_ground(const cnb_measures *measures, const cnb_district_type *type) {
    const cnb_vec pitch = cnb_street_pitch(measures, type);
    const double blocks = measures->cell_m[0] * measures->cell_m[1] / (pitch.x * pitch.y);
    return fmin(fmax(ceil(SAMPLE_BLOCKS / blocks), LEAST_SAMPLES), MOST_SAMPLES);
}

static size_t count_lacking(const cnb_measures *measures, const cnb_zoning *zoning, const cnb_survey *survey,
                            double effort, size_t lacking[CNB_STRATA]) {
    double zones[CNB_STRATA] = {0}, known[CNB_STRATA] = {0}, uneven = 0;
    for (const cnb_zone *zone = zoning->zones; zone < zoning->zones + zoning->count; zone++) {
        const size_t stratum = stratum_of(zone);
        zones[stratum]++;
        known[stratum] += sample_of(survey, zone) != NULL;
        uneven += (double)(stratum % 2);
    }
    const double weight = uneven / (double)zoning->count, enough = effort * ROUGH_SAMPLES * weight * weight;
    size_t total = 0;
    for (size_t stratum = 0; stratum < 2 * (size_t)cnb_type_count(measures->params); stratum++) {
        const cnb_district_type *type = cnb_type_of(measures->params, stratum / 2);
        double wanted = type->built ? samples_on_even_ground(measures, type) : 1;
        if (stratum % 2 && type->built)
            wanted = fmax(ceil(wanted * weight), ceil(zones[stratum] * enough / (enough + uneven + 1)) + 1);
        total += lacking[stratum] = (size_t)fmax(fmin(wanted, zones[stratum]) - known[stratum], 0);
    }
    return total;
}

static size_t common_factor(size_t a, size_t b) {
    return b ? common_factor(b, a % b) : a;
}

/* Strides by the golden ratio, which spreads any number of samples evenly from the centre to the rim. */
static void choose_samples(const cnb_zoning *zoning, size_t lacking[CNB_STRATA], size_t end, cnb_survey *survey) {
    size_t stride = (size_t)(0.618 * (double)zoning->count) + 1;
    while (common_factor(stride, zoning->count) > 1)
        stride++;
    for (size_t index = 0; survey->count < end; index = (index + stride) % zoning->count) {
        cnb_zone *zone = &zoning->zones[index];
        size_t *lack = &lacking[stratum_of(zone)];
        if (*lack > 0 && !sample_of(survey, zone)) {
            --*lack;
            survey->samples[survey->count++] = (cnb_sample){(uint32_t)index, zone->type};
            zone->sample = (uint32_t)survey->count;
        }
    }
}

bool cnb_take_sample(const cnb_crew *crew, const cnb_zone *zone, cnb_sample *sample) {
    cnb_district district = cnb_start_district(crew);
    double ended[CNB_STAGE_COUNT];
    if (!cnb_brief_zone(crew->measures, zone, district.arena, &district.brief) || !cnb_make_district(&district, ended))
        return false;
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        sample->rows[table] = (uint32_t)cnb_row_count(&district.rows, table);
    return true;
}

/* Ground covers a zone whatever else does. */
static double area_for(const cnb_zone *zone, double room_m2, int table) {
    return table < CNB_NODES ? room_m2 / (zone->share * sqrtf(zone->share)) : room_m2;
}

static void average_samples(const cnb_zoning *zoning, cnb_survey *survey) {
    double rows[CNB_STRATA][CNB_TABLE_COUNT] = {0}, area_m2[CNB_STRATA][CNB_TABLE_COUNT] = {0};
    for (const cnb_zone *zone = zoning->zones; zone < zoning->zones + zoning->count; zone++) {
        const cnb_sample *sample = sample_of(survey, zone);
        for (int table = 0; sample && table < CNB_TABLE_COUNT; table++) {
            rows[stratum_of(zone)][table] += sample->rows[table];
            area_m2[stratum_of(zone)][table] += area_for(zone, cnb_zone_room(zone), table);
        }
    }
    for (size_t stratum = 0; stratum < CNB_STRATA; stratum++)
        for (int table = 0; table < CNB_TABLE_COUNT; table++)
            survey->rows_a_m2[stratum][table] = rows[stratum][table] / fmax(area_m2[stratum][table], 1);
}

static bool is_sure_enough(const cnb_params *params, const cnb_zoning *zoning, const cnb_survey *survey) {
    double total = 0, rough = 0, sampled = 0, squares = 0;
    for (const cnb_zone *zone = zoning->zones; zone < zoning->zones + zoning->count; zone++) {
        const double expected = survey->rows_a_m2[stratum_of(zone)][CNB_BUILDINGS] * cnb_zone_room(zone);
        const cnb_sample *sample = zone->is_rough ? sample_of(survey, zone) : NULL;
        const double miss = sample ? sample->rows[CNB_BUILDINGS] - expected : 0;
        total += expected;
        rough += zone->is_rough && cnb_type_of(params, zone->type)->built;
        sampled += sample && cnb_type_of(params, zone->type)->built;
        squares += miss * miss;
    }
    /* Each type's rate was fitted to its own samples, which hides that much of their spread. */
    const double variance =
        squares / fmax(sampled - cnb_type_count(params), 1) * (rough - sampled) * rough / fmax(sampled, 1);
    return sqrt(variance) <= MOST_ERROR * total;
}

static bool add_samples(const cnb_crew *crew, const cnb_zoning *zoning, double effort, cnb_survey *survey) {
    size_t lacking[CNB_STRATA] = {0};
    const size_t first = survey->count, end = first + count_lacking(crew->measures, zoning, survey, effort, lacking);
    cnb_sample *samples = realloc(survey->samples, end * sizeof *samples);
    if (!samples)
        return false;
    survey->samples = samples;
    choose_samples(zoning, lacking, end, survey);
    bool done = true;
#pragma omp parallel for num_threads(crew->threads) schedule(dynamic) reduction(&& : done) if (end > first + 1)
    for (size_t i = first; i < end; i++)
        done = cnb_take_sample(crew, &zoning->zones[samples[i].zone], &samples[i]) && done;
    average_samples(zoning, survey);
    return done;
}

bool cnb_run_survey(const cnb_crew *crew, const cnb_zoning *zoning, cnb_survey *survey) {
    for (int64_t effort = 1; zoning->count > 0; effort *= 2) {
        if (!add_samples(crew, zoning, (double)effort, survey))
            return false;
        if (is_sure_enough(crew->measures->params, zoning, survey))
            break;
    }
    return true;
}

void cnb_add_estimate(const cnb_survey *survey, const cnb_zone *zone, double rows[CNB_TABLE_COUNT]) {
    const cnb_sample *sample = sample_of(survey, zone);
    const double room_m2 = cnb_zone_room(zone), *rows_a_m2 = survey->rows_a_m2[stratum_of(zone)];
    for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
        rows[table] += sample ? sample->rows[table] : rows_a_m2[table] * area_for(zone, room_m2, table);
}

bool cnb_survey_redrawn(const cnb_crew *crew, const cnb_tables *plan, const cnb_zoning *zoning,
                        double rows[CNB_TABLE_COUNT]) {
    const cnb_districts *districts = &plan->districts;
    size_t first = districts->count; /* redrawn districts come last, and their keys shuffle them */
    while (first > 0 && districts->key[first - 1] >= CNB_REDRAWN_KEY)
        first--;
    double zoned_m2 = 0, added_m2 = 0, sampled_m2 = 0, sampled[CNB_TABLE_COUNT] = {0};
    for (size_t i = 0; first < districts->count && i < zoning->count; i++)
        zoned_m2 += cnb_face_area(&zoning->zones[i].face);
    for (size_t row = 0; first < districts->count && row < districts->count; row++)
        added_m2 += cnb_district_area_m2(plan, row);
    added_m2 -= zoned_m2;
    if (added_m2 <= UNSURVEYED_SHARE * zoned_m2)
        return true;
    for (size_t row = first; row < districts->count && row < first + REDRAWN_SAMPLES; row++) {
        cnb_district district = cnb_start_district(crew);
        double ended[CNB_STAGE_COUNT];
        if (!cnb_brief_district(crew->measures->params, plan, row, district.arena, &district.brief) ||
            !cnb_make_district(&district, ended))
            return false;
        sampled_m2 += cnb_district_area_m2(plan, row);
        for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
            sampled[table] += (double)cnb_row_count(&district.rows, table);
    }
    for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
        rows[table] += sampled[table] * added_m2 / sampled_m2;
    return true;
}
