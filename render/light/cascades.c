#include "light/cascades.h"

#include <math.h>

/* A cascade's size goes up in this many steps to an octave, and it moves by this share of its size. */
#define SIZE_STEPS 3
#define MOVES_ACROSS 16
/* The light's direction is rounded to 1 part in this many, which is a twentieth of the sun's width. */
#define DIRECTION_STEPS 2048
/* How far from what is seen a hill may stand and still shade it. */
#define CASTER_REACH_M 12000
/* Depths that differ by less than this factor share a cascade. */
#define LEAST_SPLIT 1.7
/* Parts that are narrower than this many texels are left out of a map. */
#define LEAST_PART_TEXELS 1.5

typedef struct {
    double least, most;
} span;

static const span NOTHING = {INFINITY, -INFINITY};

/* Rays through the picture's corners, in order round it, each of unit depth. */
typedef struct {
    double eye[3], forward[3], corners[4][3];
    span rise;
    const float *planes;
} pyramid;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static span including(span range, double value) {
    return (span){fmin(range.least, value), fmax(range.most, value)};
}

static pyramid pyramid_of(const cnb_frame_data *eye) {
    static const double across[4] = {-1, 1, 1, -1}, down[4] = {-1, -1, 1, 1};
    pyramid view = {.rise = NOTHING, .planes = eye->planes};
    for (int axis = 0; axis < 3; axis++) {
        view.eye[axis] = 0.01 * eye->eye_cm[axis];
        view.forward[axis] = eye->rays[8 + axis];
        for (int c = 0; c < 4; c++)
            view.corners[c][axis] = view.forward[axis] + across[c] * eye->rays[axis] + down[c] * eye->rays[4 + axis];
    }
    for (int c = 0; c < 4; c++)
        view.rise = including(view.rise, view.corners[c][2]);
    return view;
}

static span extent_along(const cnb_bounds *box, const double from[3], const double way[3]) {
    span range = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const double a = (box->least[axis] - from[axis]) * way[axis], b = (box->most[axis] - from[axis]) * way[axis];
        range = (span){range.least + (a < b ? a : b), range.most + (a < b ? b : a)};
    }
    return range;
}

/* Narrows a span to where slope * x <= limit. */
static span where_below(span range, double slope, double limit) {
    if (slope > 0)
        return (span){range.least, fmin(range.most, limit / slope)};
    if (slope < 0)
        return (span){fmax(range.least, limit / slope), range.most};
    return limit < 0 ? NOTHING : range;
}

/* The depths at which some of a box may be in view. */
static span depths_of(const pyramid *view, const cnb_bounds *box) {
    for (size_t side = 0; side < 4; side++) {
        const float *plane = &view->planes[4 * side];
        if (extent_along(box, view->eye, (const double[3]){plane[0], plane[1], plane[2]}).most < 0)
            return NOTHING;
    }
    span depths = extent_along(box, view->eye, view->forward);
    depths = where_below(depths, view->rise.least, box->most[2] - view->eye[2]);
    depths = where_below(depths, -view->rise.most, view->eye[2] - box->least[2]);
    return (span){fmax(depths.least, 0), depths.most};
}

typedef struct {
    span depths, heights;
} sighting;

static sighting seen_between(const pyramid *view, const cnb_bulk *bulk, span depths) {
    sighting seen = {NOTHING, NOTHING};
    for (const cnb_bounds *box = bulk->boxes; box < bulk->boxes + bulk->count; box++) {
        const span own = depths_of(view, box), shared = {fmax(own.least, depths.least), fmin(own.most, depths.most)};
        if (shared.least <= shared.most)
            seen = (sighting){including(including(seen.depths, shared.least), shared.most),
                              including(including(seen.heights, box->least[2]), box->most[2])};
    }
    return seen;
}

/* Widens a cascade's bounds by the part of an edge that lies between two heights. */
static void add_edge(const cnb_cascade *cascade, double ends[2][3], span heights, span bounds[3]) {
    const double rise = ends[1][2] - ends[0][2];
    const span shares =
        where_below(where_below((span){0, 1}, rise, heights.most - ends[0][2]), -rise, ends[0][2] - heights.least);
    for (int axis = 0; axis < 3 && shares.least <= shares.most; axis++) {
        const double from = dot(cascade->axes[axis], ends[0]), way = dot(cascade->axes[axis], ends[1]) - from;
        bounds[axis] = including(including(bounds[axis], from + shares.least * way), from + shares.most * way);
    }
}

/* The bounds of a slice of the pyramid, between the heights of what is in it. False if there is nothing. */
static bool bound_slice(const pyramid *view, sighting seen, const cnb_cascade *cascade, span bounds[3]) {
    const double depths[2] = {seen.depths.least, seen.depths.most};
    bounds[0] = bounds[1] = bounds[2] = NOTHING;
    for (int edge = 0; edge < 12 && depths[0] <= depths[1]; edge++) {
        const int corner = edge % 4, ring = edge / 4; /* the near ring, the far one, or from one to the other */
        double ends[2][3];
        for (int axis = 0; axis < 3; axis++) {
            ends[0][axis] = view->eye[axis] + depths[ring == 1] * view->corners[corner][axis];
            ends[1][axis] = view->eye[axis] + depths[ring > 0] * view->corners[(corner + (ring < 2)) % 4][axis];
        }
        add_edge(cascade, ends, seen.heights, bounds);
    }
    return bounds[0].least <= bounds[0].most;
}

static void snap(const cnb_cascade_plan *plan, const span bounds[3], cnb_cascade *cascade) {
    for (int axis = 0; axis < 3; axis++) {
        const double margin_m = axis == 2 ? CASTER_REACH_M : plan->margin_m;
        const double spare = 1.0 / MOVES_ACROSS + 4.0 * CNB_MAP_BORDER_TEXELS / plan->side;
        const double needed_m = (bounds[axis].most - bounds[axis].least + 2 * margin_m) / (1 - spare);
        const double finest = fmax(needed_m / (plan->finest_m * plan->side), 1);
        const double size_m = plan->finest_m * plan->side * exp2(ceil(SIZE_STEPS * log2(finest)) / SIZE_STEPS);
        const double step_m = size_m / MOVES_ACROSS;
        cascade->size[axis] = size_m;
        cascade->centre[axis] = step_m * round((bounds[axis].least + bounds[axis].most) / 2 / step_m);
    }
}

/* The first axis is level, so that level ground slopes along the second alone. */
static cnb_cascade facing(const float towards[3]) {
    double way[3];
    for (int axis = 0; axis < 3; axis++)
        way[axis] = round(DIRECTION_STEPS * (double)towards[axis]);
    const double level = hypot(way[0], way[1]), length = hypot(level, way[2]);
    const double east = level > 0 ? way[0] / level : 0, north = level > 0 ? way[1] / level : -1;
    const double sine = way[2] / length, cosine = level / length;
    return (cnb_cascade){
        {{-north, east, 0}, {-east * sine, -north * sine, cosine}, {east * cosine, north * cosine, sine}}};
}

cnb_cascades cnb_fit_cascades(const cnb_cascade_plan *plan, const cnb_bulk *bulk, const cnb_frame_data *eye,
                              const float towards[3]) {
    const pyramid view = pyramid_of(eye);
    const span all = seen_between(&view, bulk, (span){0, INFINITY}).depths;
    if (all.least > all.most)
        return (cnb_cascades){.reach_m = plan->least_reach_m};
    cnb_cascades cascades = {.reach_m = fmax(plan->least_reach_m, plan->reach_ratio * all.least)};
    const double first_m = fmax(all.least, plan->first_m), ratio = fmax(fmin(all.most, cascades.reach_m) / first_m, 1);
    const int slices = (int)fmin(floor(log(ratio) / log(LEAST_SPLIT)) + 1, plan->most);
    span depths = {0, 0}, bounds[3];
    for (int slice = 1; slice <= slices; slice++) {
        depths = (span){depths.most, first_m * pow(ratio, (double)slice / slices)};
        cnb_cascade cascade = facing(towards);
        if (bound_slice(&view, seen_between(&view, bulk, depths), &cascade, bounds)) {
            snap(plan, bounds, &cascade);
            cascades.each[cascades.count++] = cascade;
        }
    }
    return cascades;
}

/* From the box's centre to a view's eye, along one of its axes. */
static double eye_along(const cnb_cascade *cascade, int axis, const int32_t eye_cm[3]) {
    return 0.01 * dot(cascade->axes[axis], (const double[3]){eye_cm[0], eye_cm[1], eye_cm[2]}) - cascade->centre[axis];
}

cnb_frame_data cnb_cascade_view(const cnb_cascade *cascade, uint32_t side, const cnb_frame_data *eye) {
    cnb_frame_data view = {
        .sky = eye->sky, .least_part_m = (float)(LEAST_PART_TEXELS * sqrt(cascade->size[0] * cascade->size[1]) / side)};
    for (int k = 0; k < 3; k++) {
        const double centre_m = cascade->centre[0] * cascade->axes[0][k] + cascade->centre[1] * cascade->axes[1][k] +
                                cascade->centre[2] * cascade->axes[2][k];
        view.eye_cm[k] = (int32_t)lround(100 * centre_m);
        view.viewer[k] = (float)cascade->axes[2][k];
    }
    /* Reversed depth, and y down as Vulkan has it. */
    const double scale[3] = {2 / cascade->size[0], -2 / cascade->size[1], 1 / cascade->size[2]};
    for (int axis = 0; axis < 3; axis++) {
        for (int k = 0; k < 3; k++)
            view.view_projection[4 * k + axis] = (float)(scale[axis] * cascade->axes[axis][k]);
        view.view_projection[12 + axis] =
            (float)(scale[axis] * eye_along(cascade, axis, view.eye_cm) + (axis == 2 ? 0.5 : 0));
    }
    view.view_projection[15] = 1;
    for (int plane = 0; plane < 4; plane++) {
        for (int k = 0; k < 3; k++)
            view.planes[4 * plane + k] = (float)(plane % 2 ? -1 : 1) * (float)cascade->axes[plane / 2][k];
        view.planes[4 * plane + 3] = (float)cascade->size[plane / 2] / 2;
    }
    return view;
}

cnb_cascade_data cnb_cascade_lookup(const cnb_cascades *cascades, uint32_t side, const cnb_frame_data *eye) {
    cnb_cascade_data data = {.texel = 1.0f / (float)side, .per_reach_m = (float)(1 / cascades->reach_m)};
    for (int axis = 0; axis < 3; axis++) {
        const double sign = axis == 1 ? -1 : 1;
        for (int k = 0; k < 3; k++)
            data.turn[4 * k + axis] = (float)(sign * cascades->each[0].axes[axis][k]);
        for (uint32_t i = 0; i < CNB_MAX_CASCADES; i++) {
            const cnb_cascade *cascade = &cascades->each[i];
            const bool is_used = i < cascades->count; /* no point is inside the others */
            data.scales[4 * i + axis] = is_used ? (float)(1 / cascade->size[axis]) : 0;
            data.offsets[4 * i + axis] =
                is_used ? (float)(sign * eye_along(cascade, axis, eye->eye_cm) / cascade->size[axis]) : 1;
        }
    }
    return data;
}

bool cnb_same_cascade(const cnb_cascade *a, const cnb_cascade *b) {
    bool same = true;
    for (int axis = 0; axis < 3; axis++)
        same &= a->axes[2][axis] == b->axes[2][axis] && a->centre[axis] == b->centre[axis] &&
                a->size[axis] == b->size[axis];
    return same;
}
