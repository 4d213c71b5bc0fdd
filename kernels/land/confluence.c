#include "land/confluence.h"

#include "base/list.h"

#include <stdlib.h>
#include <string.h>

/* Above a point that has been lowered, a river regains its own level at this grade. */
#define RECOVERY_GRADE 0.05f

typedef struct {
    uint32_t points[2];
} contact;

typedef struct {
    cnb_landscape *land;
    const cnb_water_points *points;
    uint32_t *water_of; /* each point */
    int32_t *z_mm;
    CNB_LIST(contact) contacts;
} network;

typedef struct {
    cnb_vec from, to;
} segment;

static segment segment_of(const network *net, const cnb_water_run *run, uint32_t index) {
    return (segment){cnb_water_point(net->points, run->first + index),
                     cnb_water_point(net->points, run->first + (index + 1) % run->count)};
}

static float gap_to(segment line, cnb_vec at) {
    const cnb_vec span = cnb_sub(line.to, line.from);
    const float length = cnb_max(cnb_length(span), 1e-3f);
    return cnb_length(cnb_sub(at, cnb_nearest_on(line.from, cnb_scale(span, 1 / length), length, at)));
}

static bool straddles(segment line, segment other) {
    const cnb_vec span = cnb_sub(line.to, line.from);
    return (cnb_cross(span, cnb_sub(other.from, line.from)) > 0) != (cnb_cross(span, cnb_sub(other.to, line.from)) > 0);
}

/* Whether a length of some water comes within `reach_m` of a run, or lies in it. Gives the run's point there. */
static bool touches(const network *net, segment line, float reach_m, const cnb_water_run *run, uint32_t *point) {
    bool inside = false;
    for (uint32_t i = 0; i + !run->is_lake < run->count; i++) {
        const segment other = segment_of(net, run, i);
        *point = run->first + i;
        const float gap_m = cnb_min(cnb_min(gap_to(line, other.from), gap_to(line, other.to)),
                                    cnb_min(gap_to(other, line.from), gap_to(other, line.to)));
        if (gap_m < reach_m + 0.05f * (float)net->points->width_dm[*point] ||
            (straddles(line, other) && straddles(other, line)))
            return true;
        inside ^= (other.from.y < line.from.y) != (other.to.y < line.from.y) &&
                  (cnb_cross(cnb_sub(other.to, other.from), cnb_sub(line.from, other.from)) > 0) ==
                      (other.from.y < other.to.y);
    }
    return inside && run->is_lake;
}

/* A river may cross itself, but not in neighbouring runs. */
static bool runs_on(const network *net, const cnb_water_run *run, const cnb_water_run *other) {
    return net->water_of[run->first] == net->water_of[other->first] && run - other <= 1 && other - run <= 1;
}

static bool list_contacts(network *net, const cnb_water_run *run, const cnb_water_run *other) {
    const uint32_t water = net->water_of[run->first];
    const cnb_waters *waters = &net->land->tables.waters;
    for (uint32_t i = 0, met; i + !run->is_lake < run->count; i++) {
        const uint32_t point = run->first + i;
        if (!touches(net, segment_of(net, run, i), CNB_BANK_M + 0.05f * (float)net->points->width_dm[point], other,
                     &met))
            continue;
        if (!CNB_MAKE_ROOM(net->contacts, 1))
            return false;
        net->contacts.items[net->contacts.count++] = (contact){{point, met}};
        if (run->is_lake && other->is_lake)
            break;
        if (!run->is_lake && point + 2 == waters->point_first[water] + waters->point_count[water] &&
            waters->mouth[water] == CNB_TO_NOTHING)
            waters->mouth[water] = other->is_lake ? CNB_TO_LAKE : CNB_TO_RIVER;
    }
    return true;
}

static void restore_order(const network *net, size_t water) {
    const cnb_waters *waters = &net->land->tables.waters;
    const size_t first = waters->point_first[water], last = first + waters->point_count[water] - 1;
    const int32_t *own_mm = net->points->z_mm;
    int32_t *z_mm = net->z_mm;
    for (size_t i = first; i < last; i++)
        z_mm[i + 1] = z_mm[i + 1] < z_mm[i] ? z_mm[i + 1] : z_mm[i];
    for (size_t i = last; i > first; i--) {
        const float span_m = cnb_length(cnb_sub(cnb_water_point(net->points, i), cnb_water_point(net->points, i - 1)));
        const int32_t most_mm = z_mm[i] + (waters->kind[water] == CNB_LAKE
                                               ? 0
                                               : own_mm[i - 1] - own_mm[i] + (int32_t)(1000 * RECOVERY_GRADE * span_m));
        z_mm[i - 1] = z_mm[i - 1] < most_mm ? z_mm[i - 1] : most_mm;
    }
}

/* Levels only fall, and none below the lowest, so this ends. */
static void settle_levels(const network *net, bool *moved) {
    const size_t waters = net->land->tables.waters.count;
    for (bool any = true; any;) {
        any = false;
        memset(moved, 0, waters * sizeof *moved);
        for (size_t i = 0; i < net->contacts.count; i++) {
            const uint32_t *pair = net->contacts.items[i].points;
            const int higher = net->z_mm[pair[1]] > net->z_mm[pair[0]];
            if (net->z_mm[pair[higher]] > net->z_mm[pair[!higher]] + 100) {
                net->z_mm[pair[higher]] = net->z_mm[pair[!higher]];
                any = moved[net->water_of[pair[higher]]] = true;
            }
        }
        for (size_t water = 0; water < waters; water++)
            if (moved[water])
                restore_order(net, water);
    }
}

bool cnb_reconcile_waters(cnb_landscape *land) {
    const cnb_waters *waters = &land->tables.waters;
    const cnb_water_points *points = &land->tables.water_points;
    network net = {land, points, CNB_TAKE(&land->arena, uint32_t, points->count),
                   CNB_TAKE(&land->arena, int32_t, points->count)};
    bool *moved = CNB_TAKE(&land->arena, bool, waters->count);
    cnb_water_index index;
    if (!cnb_index_waters(&land->tables, 0, 0, &land->arena, &index))
        return false;
    for (uint32_t water = 0, point = 0; water < waters->count; water++) {
        for (; point < waters->point_first[water] + waters->point_count[water]; point++) {
            net.water_of[point] = water;
            net.z_mm[point] = points->z_mm[point];
        }
    }
    bool done = true;
    for (const cnb_water_run *run = index.runs; done && run < index.runs + index.run_count; run++)
        for (size_t r = cnb_next_water_run(&index, 0, run->box); done && r < index.run_count;
             r = cnb_next_water_run(&index, r + 1, run->box))
            done = runs_on(&net, run, &index.runs[r]) || list_contacts(&net, run, &index.runs[r]);
    if (done)
        settle_levels(&net, moved);
    for (size_t point = 0; point < points->count; point++) {
        const float drop_m = 0.001f * (float)(points->z_mm[point] - net.z_mm[point]);
        points->valley_m[point] =
            (uint16_t)cnb_min((float)points->valley_m[point] + CNB_VALLEY_SPREAD * drop_m, CNB_WIDEST_VALLEY_M);
        points->z_mm[point] = net.z_mm[point];
    }
    free(net.contacts.items);
    return done;
}
