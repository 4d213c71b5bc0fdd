#include "support/geometry.h"
#include "support/support.h"

#include "mesh/delaunay.h"

#include <conurb/mesh.h>

#include <math.h>

typedef struct {
    double x, y, z;
} place;

typedef struct {
    place corners[4];
    cnb_finish finish;
} face;

static place world_place(const cnb_mesh *mesh, const float at[3]) {
    return (place){0.001 * mesh->origin.x_mm + at[0], 0.001 * mesh->origin.y_mm + at[1],
                   0.001 * mesh->origin.z_mm + at[2]};
}

/* Its road, its kerb or its sidewalk. */
static face band_of(const cnb_mesh *mesh, const cnb_half_road *road, size_t band) {
    face found = {.finish = road->finish};
    if (band > 0)
        found.finish = (cnb_finish){band == 1 ? CNB_MATERIAL_KERB : CNB_MATERIAL_SIDEWALK};
    for (size_t c = 0; c < 4; c++) {
        const size_t line = band + c / 2, end = c == 1 || c == 2;
        found.corners[c] = world_place(mesh, line == 0   ? road->centre[end]
                                             : line == 3 ? road->back[end]
                                                         : road->gutter[end]);
        found.corners[c].z += line == 2 ? CNB_KERB_HEIGHT_M : 0;
    }
    return found;
}

/* Tiles, patches, and then halves of roads, in metres from the city's centre. */
static face face_of(const cnb_mesh *mesh, size_t index) {
    const size_t patch = index - mesh->tiles.count, band = patch - mesh->patches.count;
    const bool is_tile = index < mesh->tiles.count;
    if (!is_tile && patch >= mesh->patches.count)
        return band_of(mesh, &mesh->half_roads.items[band / 3], band % 3);
    face found = {.finish = is_tile ? (cnb_finish){mesh->tiles.items[index].corners->material}
                                    : mesh->patches.items[patch].finish};
    for (int c = 0; c < 4; c++)
        found.corners[c] =
            world_place(mesh, is_tile ? mesh->tiles.items[index].corners[c].at : mesh->patches.items[patch].corners[c]);
    return found;
}

static size_t count_faces(const cnb_mesh *mesh) {
    return mesh->tiles.count + mesh->patches.count + 3 * mesh->half_roads.count;
}

static point flat(place at) {
    return (point){at.x, at.y};
}

/* The sum of its blocks' faces, measured to the centre lines. */
static double district_area(const cnb_tables *rows) {
    double twice = 0;
    for (size_t block = 0; block < rows->blocks.count; block++) {
        const uint16_t *node = rows->kerbs.node + rows->blocks.kerb_first[block];
        for (size_t i = 1; i + 1 < rows->blocks.kerb_count[block]; i++)
            twice += winding(node_point(&rows->nodes, node[0]), node_point(&rows->nodes, node[i]),
                             node_point(&rows->nodes, node[i + 1]));
    }
    return twice / 2;
}

/* A deck's top and underside cancel out, as do a tunnel's road and roof, which leaves the ground. A wall stands on the
 * sidewalk. */
static double area_facing_up(const cnb_city *city, const cnb_mesh *mesh) {
    double area = 0;
    for (size_t i = 0; i < count_faces(mesh); i++) {
        const face part = face_of(mesh, i);
        for (int corner = 1; corner < 3 && part.finish.material != CNB_MATERIAL_COPING; corner++) {
            const point a = flat(part.corners[0]), b = flat(part.corners[corner]), c = flat(part.corners[corner + 1]);
            const double longest = fmax(distance(a, b), fmax(distance(b, c), distance(c, a)));
            if (winding(a, b, c) < -(0.03 + 2e-7 * hypot(a.x, a.y)) * longest &&
                part.finish.material != CNB_MATERIAL_CONCRETE) {
                print_params(&city->params);
                fail_msg("a face of material %u is upside down at %.1f,%.1f", part.finish.material, a.x, a.y);
            }
            area +=
                part.finish.material == CNB_MATERIAL_CONCRETE ? fmin(winding(a, b, c) / 2, 0) : winding(a, b, c) / 2;
        }
    }
    return area;
}

static cnb_city *varied_city(int i) {
    if (i % 4 == 3)
        return city_with_random_roads(i / 4);
    test_random random = {(uint64_t)i << 32};
    cnb_params params = i % 4 ? random_params(&random) : cnb_params_preset(i / 4 % CNB_PRESET_COUNT);
    if (i % 4 == 1)
        randomise_land(&random, &params);
    params.seed = (uint64_t)i;
    params.land_cells = 128;
    params.buildings = i % 4 ? 3000 : 20000;
    return city_if_it_fits(&params);
}

/* Signed areas must add up to the district's. If hardly any is negative, nothing overlaps and nothing is missing. */
static void surfaces_tile_each_district_facing_up(void **state) {
    cnb_mesh mesh = {0};
    for (int i = 0; i < case_count(80); i++) {
        cnb_city *city = varied_city(i);
        for (size_t district = 0; city && district < city->tables.districts.count; district++) {
            EXPECT_OK(cnb_mesh_district(city, district, CNB_DETAIL_BOXES, &mesh, &error));
            const cnb_tables rows = cnb_district_rows(&city->tables, district);
            const double area = area_facing_up(city, &mesh);
            REQUIRE(fabs(area - district_area(&rows)) < 1e-4 * area + 10, "case %d covers %f of %f", i, area,
                    district_area(&rows));
        }
        cnb_city_free(city);
    }
    cnb_mesh_free(&mesh);
}

typedef CNB_LIST(face) faces;

static void add_face(faces *list, face part) {
    REQUIRE(CNB_MAKE_ROOM(*list, 1), "out of memory");
    list->items[list->count++] = part;
}

/* All that is drawn but buildings, for the caller to free. */
static faces faces_of_city(const cnb_city *city) {
    faces all = {0};
    cnb_mesh mesh = {0};
    cnb_country *country;
    EXPECT_OK(cnb_country_create(city, cnb_kernels_for(CNB_ISA_BEST, &error), &country, &error));
    const size_t districts = city->tables.districts.count;
    for (size_t part = 0; part < districts + cnb_country_parts(country); part++) {
        EXPECT_OK(part < districts ? cnb_mesh_district(city, part, CNB_DETAIL_BOXES, &mesh, &error)
                                   : cnb_mesh_country(country, part - districts, CNB_DETAIL_BOXES, &mesh, &error));
        area_facing_up(city, &mesh);
        for (size_t i = 0; i < count_faces(&mesh); i++)
            add_face(&all, face_of(&mesh, i));
    }
    cnb_country_free(country);
    cnb_mesh_free(&mesh);
    return all;
}

/* Each preset in turn. Every third case is one of the hilliest two, or now and then a city with drawn roads. */
static cnb_city *small_city(int i) {
    cnb_city *drawn = i % 3 == 2 && i % 4 == 0 ? city_with_random_roads(i) : NULL;
    if (drawn)
        return drawn;
    cnb_params params =
        cnb_params_preset(i % 3 == 2 ? (i % 2 ? CNB_HILLSIDE : CNB_ISLAND) : (i - i / 3) % CNB_PRESET_COUNT);
    params.seed = (uint64_t)i;
    params.buildings = 4000;
    params.land_cells = 96;
    return city_from(&params);
}

enum { SMALL_CITIES = 3 * CNB_PRESET_COUNT / 2 + 1 };

static place toward(place from, place to) {
    return (place){to.x - from.x, to.y - from.y, to.z - from.z};
}

static place moved(place from, place way, double times) {
    return (place){from.x + times * way.x, from.y + times * way.y, from.z + times * way.z};
}

static place cross(place a, place b) {
    return (place){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(place a, place b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

typedef struct {
    const face *part; /* or NULL */
    place at;
    bool is_back;
} hit;

/* The first face but one that a segment meets, by Möller and Trumbore's test. Districts round a shared edge apart, so
 * there is a little slack: in favour of a hit on a front, and against one on a back or on a second face. */
static hit cast_past(const faces *near, place from, place to, const face *first_met) {
    const place way = toward(from, to);
    hit first = {.at = to};
    double nearest = 1;
    for (const face *part = near->items; part < near->items + near->count; part++) {
        for (int corner = 1; corner < 3; corner++) {
            const place *c = part->corners, u = toward(c[0], c[corner]), v = toward(c[0], c[corner + 1]);
            const place start = toward(c[0], from), p = cross(way, v), q = cross(start, u);
            const double facing = dot(u, p), of_u = dot(start, p) / facing, of_v = dot(way, q) / facing;
            const double share = dot(v, q) / facing, slack = first_met || facing < 0 ? -1e-4 : 2e-5;
            const double rank = share + (facing < 0 ? 1e-5 : 0); /* a thin wall's two faces may coincide */
            if (part != first_met && fabs(facing) > 1e-9 && fmin(fmin(of_u, of_v), 1 - of_u - of_v) >= -slack &&
                share > 0 && rank < nearest) {
                nearest = rank;
                first = (hit){part, moved(from, way, share), facing < 0};
            }
        }
    }
    return first;
}

static hit cast(const faces *near, place from, place to) {
    return cast_past(near, from, to, NULL);
}

static void gather_near(const faces *all, place middle, double reach_m, faces *near) {
    near->count = 0;
    for (const face *part = all->items; part < all->items + all->count; part++) {
        unsigned beyond = 0xf; /* a bit for each side of the square that all its corners are outside */
        for (const place *c = part->corners; c < part->corners + 4; c++)
            beyond &= (unsigned)((c->x < middle.x - reach_m) | (c->x > middle.x + reach_m) << 1 |
                                 (c->y < middle.y - reach_m) << 2 | (c->y > middle.y + reach_m) << 3);
        if (!beyond)
            add_face(near, *part);
    }
}

/* A cut across half of a road, and the next node along. */
typedef struct {
    place node, kerb, back, next;
    uint8_t way_in, way;
} station;

static place node_place(const cnb_nodes *nodes, size_t row) {
    return (place){0.001 * nodes->x_mm[row], 0.001 * nodes->y_mm[row], 0.001 * nodes->z_mm[row]};
}

/* Calls `check` wherever one way meets another, and at a sample of other nodes, with the faces near each. Counts the
 * ways that it saw. */
static void visit_stations(int i, void (*check)(int i, const station *at, const faces *near, test_random *random),
                           size_t seen[CNB_WAY_COUNT]) {
    cnb_city *city = small_city(i);
    faces all = faces_of_city(city), near = {0};
    test_random random = {(uint64_t)i << 32};
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(&city->tables, district);
        const cnb_kerbs *kerbs = &rows.kerbs;
        for (size_t block = 0; block < rows.blocks.count; block++) {
            const size_t first = rows.blocks.kerb_first[block], count = rows.blocks.kerb_count[block];
            for (size_t row = first, before = first + count - 1; row < first + count; before = row++) {
                const place node = node_place(&rows.nodes, kerbs->node[row]);
                const station at = {node,
                                    moved(node, (place){kerbs->dx_cm[row], kerbs->dy_cm[row]}, 0.01),
                                    moved(node, (place){kerbs->back_dx_cm[row], kerbs->back_dy_cm[row]}, 0.01),
                                    node_place(&rows.nodes, kerbs->node[first + (row + 1 - first) % count]),
                                    kerbs->way[before],
                                    kerbs->way[row]};
                if (at.way_in == at.way && random_bits(&random) % (at.way == CNB_WAY_ROAD ? 60 : 8))
                    continue;
                gather_near(&all, node, 45, &near);
                check(i, &at, &near, &random);
                seen[at.way]++;
            }
        }
    }
    free(all.items);
    free(near.items);
    cnb_city_free(city);
}

static void visit_cities(void (*check)(int i, const station *at, const faces *near, test_random *random)) {
    size_t seen[CNB_WAY_COUNT] = {0};
    for (int i = 0; i < case_count(SMALL_CITIES); i++)
        visit_stations(i, check, seen);
    for (int way = 0; way < CNB_WAY_COUNT; way++)
        REQUIRE(seen[way] > 0, "no city has way %d", way);
}

static place scattered(test_random *random, place about, double across_m, double up_m) {
    const double east = random_between(random, -across_m, across_m),
                 north = random_between(random, -across_m, across_m);
    return (place){about.x + east, about.y + north, about.z + random_between(random, -up_m, up_m)};
}

static hit from_the_sky(const faces *near, place at) {
    return cast(near, moved(at, (place){0, 0, 1}, 500), moved(at, (place){0, 0, -1}, 500));
}

/* A line of sight that slips through a gap meets the back of a face, or ends with one overhead. */
static void look_for_gaps(int i, const station *at, const faces *near, test_random *random) {
    for (int look = 0; look < 24; look++) {
        place eye = scattered(random, moved(at->node, (place){0, 0, 1}, 1.7), 0.7, 0.5);
        if (look % 2 || at->way == CNB_WAY_UNBUILT || at->way_in == CNB_WAY_UNBUILT) {
            const hit below = from_the_sky(near, scattered(random, at->node, 20, 0));
            REQUIRE(below.part && !below.is_back, "case %d is open at %.2f,%.2f", i, below.at.x, below.at.y);
            eye = moved(below.at, (place){0, 0, 1}, random_between(random, 0.5, 12));
        }
        const place across = moved(at->node, toward(at->node, at->back), random_between(random, -1.1, 1.1));
        const place aim = scattered(random, across, 1.5, look % 4 < 2 ? 0.5 : 9);
        hit met = cast(near, eye, moved(aim, toward(eye, aim), 0.2));
        met = met.part ? met : cast(near, met.at, moved(met.at, (place){0, 0, 1}, 500));
        REQUIRE(!met.is_back,
                "case %d, ways %d and %d: from %.2f,%.2f,%.2f to %.2f,%.2f,%.2f, the back of material %u shows at "
                "%.2f,%.2f,%.2f",
                i, at->way_in, at->way, eye.x, eye.y, eye.z, aim.x, aim.y, aim.z, met.part->finish.material, met.at.x,
                met.at.y, met.at.z);
    }
}

static void no_gap_shows_at_junctions_portals_or_abutments(void **state) {
    visit_cities(look_for_gaps);
}

static bool is_carriageway(const face *part) {
    return part->finish.material == CNB_MATERIAL_ROAD || part->finish.material == CNB_MATERIAL_ASPHALT;
}

/* From just above a lorry's roof, the first thing below is the road, and nothing else is at its level. */
static void look_for_obstacles(int i, const station *at, const faces *near, test_random *random) {
    const place ahead = toward(at->node, at->next);
    const double length_m = fmax(distance(flat(at->node), flat(at->next)), 1);
    for (int look = 0; at->way != CNB_WAY_UNBUILT && length_m > 1 && look < 8; look++) {
        const double share = random_between(random, 0.1, fmin(0.9, 15 / length_m + 0.1)) * fmin(1, 60 / length_m);
        const place spot =
            moved(moved(at->node, ahead, share), (place){-ahead.y, ahead.x}, random_between(random, -2, 2) / length_m);
        const hit top = cast(near, moved(spot, (place){0, 0, 1}, 4.5), moved(spot, (place){0, 0, -1}, 4.5));
        REQUIRE(top.part && !top.is_back && is_carriageway(top.part),
                "case %d: the road is covered or missing at %.2f,%.2f,%.2f", i, spot.x, spot.y, spot.z);
        const hit under =
            cast_past(near, moved(top.at, (place){0, 0, 1}, 0.2), moved(top.at, (place){0, 0, -1}, 0.2), top.part);
        REQUIRE(!under.part, "case %d: two surfaces overlap at %.2f,%.2f,%.2f", i, spot.x, spot.y, spot.z);
    }
}

static void every_road_is_clear_and_paved_once(void **state) {
    visit_cities(look_for_obstacles);
}

static bool same_place(place a, place b) {
    return fabs(a.x - b.x) < 0.003 && fabs(a.y - b.y) < 0.003 && fabs(a.z - b.z) < 0.003;
}

static int by_west_end(const void *a, const void *b) {
    const double west[] = {fmin(((const face *)a)->corners[0].x, ((const face *)a)->corners[1].x),
                           fmin(((const face *)b)->corners[0].x, ((const face *)b)->corners[1].x)};
    return (west[0] > west[1]) - (west[0] < west[1]);
}

/* In a list of halves of roads that is sorted by their west ends. */
static const face *other_half(const faces *halves, size_t index) {
    const place *own = halves->items[index].corners;
    for (ptrdiff_t step = -1; step <= 1; step += 2) {
        for (size_t i = index + (size_t)step; i < halves->count; i += (size_t)step) {
            const place *other = halves->items[i].corners;
            if (same_place(own[0], other[1]) && same_place(own[1], other[0]))
                return &halves->items[i];
            if (fabs(fmin(own[0].x, own[1].x) - fmin(other[0].x, other[1].x)) > 0.01)
                break;
        }
    }
    return NULL;
}

/* A street's first lamp is the other half's last, and stands on just one of them. */
static bool lamps_agree(const cnb_finish *own, const cnb_finish *other) {
    const bool has_first = own->flags & CNB_FIRST_LAMP_HERE;
    const bool other_has_last = !(other->flags & CNB_FIRST_LAMP_HERE) == (other->lamps % 2 == 0);
    return own->lamps == other->lamps && own->whiteness[0] == other->whiteness[1] &&
           (own->flags & CNB_MAIN_ROAD) == (other->flags & CNB_MAIN_ROAD) && has_first != other_has_last;
}

static bool ends_agree(const face *half, const face *other) {
    const cnb_patch_end own = half->finish.ends[0], theirs = other->finish.ends[1];
    return lamps_agree(&half->finish, &other->finish) && half->finish.wear == other->finish.wear &&
           half->finish.material == other->finish.material && abs(own.junction_dm - theirs.junction_dm) <= 1 &&
           abs(own.slope[0] - theirs.slope[0]) <= 1 && abs(own.slope[1] - theirs.slope[1]) <= 1 &&
           !(half->finish.flags & CNB_CROSSING_AT_START) == !(other->finish.flags & CNB_CROSSING_AT_END);
}

/* One half of a main road is another district's, or the country's. */
static void both_halves_of_a_road_have_one_centre_line_and_the_same_markings(void **state) {
    for (int i = 0; i < case_count(SMALL_CITIES); i++) {
        cnb_city *city = small_city(i);
        faces all = faces_of_city(city), halves = {0};
        size_t crossings = 0;
        for (const face *part = all.items; part < all.items + all.count; part++)
            if (is_carriageway(part) && !same_place(part->corners[0], part->corners[1]))
                add_face(&halves, *part);
        REQUIRE(halves.items, "case %d has no road", i);
        qsort(halves.items, halves.count, sizeof *halves.items, by_west_end);
        for (size_t index = 0; index < halves.count; index++) {
            const face *half = &halves.items[index], *other = other_half(&halves, index);
            REQUIRE(other && ends_agree(half, other), "case %d: the halves %s at %.2f,%.2f,%.2f", i,
                    other ? "differ" : "part", half->corners[0].x, half->corners[0].y, half->corners[0].z);
            crossings += (half->finish.flags & CNB_CROSSING_AT_START) != 0;
        }
        assert_true(crossings > 0);
        free(all.items);
        free(halves.items);
        cnb_city_free(city);
    }
}

/* How far the road at `middle` stands above the line between two points on either side of it. */
static double ridge_m(const faces *near, place middle, place aside) {
    double z_m[3];
    for (int side = -1; side <= 1; side++) {
        const place spot = moved(middle, aside, side);
        z_m[side + 1] = cast(near, moved(spot, (place){0, 0, 1}, 4), moved(spot, (place){0, 0, -1}, 4)).at.z;
    }
    return z_m[1] - (z_m[0] + z_m[2]) / 2;
}

/* At a node, where a road may change its grade; and across a road's mouth, from one kerb corner towards the other. */
static void look_for_creases(int i, const station *at, const faces *near, test_random *random) {
    if (at->way != CNB_WAY_ROAD || at->way_in != CNB_WAY_ROAD)
        return;
    for (int look = 0; look < 8; look++) {
        const double angle = random_between(random, 0, M_PI);
        const double fold_m = ridge_m(near, at->node, (place){2 * cos(angle), 2 * sin(angle)});
        REQUIRE(fabs(fold_m) < 0.225, "case %d: a fold of %.2f m at %.2f,%.2f", i, fold_m, at->node.x, at->node.y);
    }
    const place ahead = {at->next.x - at->node.x, at->next.y - at->node.y};
    const double share = dot(toward(at->node, at->kerb), ahead) / fmax(dot(ahead, ahead), 1);
    const place mouth = moved(at->node, ahead, share);
    const double crown_m =
        share > 0.01 && share < 0.45 ? ridge_m(near, mouth, moved((place){0}, toward(mouth, at->kerb), 0.7)) : 0;
    REQUIRE(fabs(crown_m) < 0.25, "case %d: a crease of %.2f m at %.2f,%.2f", i, crown_m, mouth.x, mouth.y);
}

static void no_road_folds_at_a_node(void **state) {
    visit_cities(look_for_creases);
}

/* Of the ground, or of a sidewalk, which a building may touch. */
static double drawn_z_m(const cnb_mesh *mesh, point at) {
    for (size_t i = 0; i < count_faces(mesh); i++) {
        const face part = face_of(mesh, i);
        if (i >= mesh->tiles.count && part.finish.material != CNB_MATERIAL_SIDEWALK)
            continue;
        for (int corner = 1; corner < 3; corner++) {
            const place a = part.corners[0], b = part.corners[corner], c = part.corners[corner + 1];
            const double of_a = winding(flat(b), flat(c), at), of_b = winding(flat(c), flat(a), at),
                         of_c = winding(flat(a), flat(b), at);
            if (of_a >= 0 && of_b >= 0 && of_c >= 0 && of_a + of_b + of_c > 0)
                return (of_a * a.z + of_b * b.z + of_c * c.z) / (of_a + of_b + of_c);
        }
    }
    return NAN;
}

static void buildings_meet_the_ground_that_is_drawn(void **state) {
    cnb_mesh mesh = {0};
    for (int i = 0; i < case_count(CNB_PRESET_COUNT); i++) {
        cnb_params params = cnb_params_preset(i % CNB_PRESET_COUNT);
        params.seed = (uint64_t)i;
        params.buildings = 2000;
        cnb_city *city = city_from(&params);
        for (size_t district = 0; district < city->tables.districts.count; district++) {
            EXPECT_OK(cnb_mesh_district(city, district, CNB_DETAIL_BOXES, &mesh, &error));
            const cnb_buildings rows = cnb_district_rows(&city->tables, district).buildings;
            for (size_t row = 0; row < 4 * rows.count; row++) {
                const point at = building_quad(&rows, row / 4).corners[row % 4];
                const int32_t floor_mm = rows.z_mm[row / 4];
                const double below_floor_m = 0.001 * floor_mm - drawn_z_m(&mesh, at);
                const cnb_part *box = &mesh.parts.items[row / 4];
                REQUIRE(below_floor_m > -1.25 && below_floor_m <= CNB_PLINTH_STEP_M * box->plinth,
                        "case %d: the ground is %.2f m below the floor at %.1f,%.1f", i, below_floor_m, at.x, at.y);
            }
        }
        cnb_city_free(city);
    }
    cnb_mesh_free(&mesh);
}

static bool has_fixed_path(const cnb_delaunay *mesh, uint32_t from, uint32_t to) {
    const cnb_point_cm a = mesh->vertices.items[from].at, b = mesh->vertices.items[to].at;
    int64_t covered = 0;
    for (uint32_t edge = 0; edge < mesh->edges.count; edge++) {
        const cnb_point_cm p = cnb_edge_start(mesh, edge), q = cnb_edge_start(mesh, cnb_next_edge(edge));
        if (mesh->edges.items[edge].is_fixed && cnb_turn(a, b, p) == 0 && cnb_turn(a, b, q) == 0 && q.y > p.y)
            covered += q.y - p.y;
    }
    return covered == b.y - a.y;
}

/* On so small a grid, points repeat, fall on edges, and lie on one circle all the time. */
static void a_triangulation_keeps_its_area_and_its_fixed_edges(void **state) {
    cnb_delaunay mesh = {0};
    for (int i = 0; i < case_count(300); i++) {
        test_random random = {(uint64_t)i << 32};
        const int32_t side = i % 2 ? 12 : 1 << 29;
        uint32_t from, to;
        assert_true(cnb_delaunay_start(&mesh, (cnb_point_cm){-1, -1}, (cnb_point_cm){side + 1, side + 1}));
        for (int n = 0; n < 120; n++) {
            const cnb_point_cm at = {(int32_t)random_between(&random, 0, side),
                                     (int32_t)random_between(&random, 0, side)};
            assert_true(cnb_delaunay_add(&mesh, at, &from) && cnb_same_point(mesh.vertices.items[from].at, at));
            if (n == 60)
                assert_true(cnb_delaunay_add(&mesh, (cnb_point_cm){at.x, 0}, &from) &&
                            cnb_delaunay_add(&mesh, (cnb_point_cm){at.y, side}, &to) &&
                            cnb_delaunay_fix(&mesh, from, to) && has_fixed_path(&mesh, from, to));
        }
        int64_t twice_area = 0;
        for (uint32_t edge = 0; edge < mesh.edges.count; edge++) {
            const uint32_t twin = mesh.edges.items[edge].twin, next = cnb_next_edge(edge);
            const int64_t turn = cnb_turn(cnb_edge_start(&mesh, edge), cnb_edge_start(&mesh, next),
                                          cnb_edge_start(&mesh, cnb_edge_before(edge)));
            assert_true(turn > 0);
            assert_true(twin == CNB_NO_EDGE || (mesh.edges.items[twin].twin == edge &&
                                                mesh.edges.items[twin].from == mesh.edges.items[next].from));
            twice_area += edge % 3 ? 0 : turn;
        }
        assert_true(twice_area == 2LL * (side + 2) * (side + 2));
    }
    cnb_delaunay_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_tile_each_district_facing_up),
        cmocka_unit_test(no_gap_shows_at_junctions_portals_or_abutments),
        cmocka_unit_test(every_road_is_clear_and_paved_once),
        cmocka_unit_test(both_halves_of_a_road_have_one_centre_line_and_the_same_markings),
        cmocka_unit_test(no_road_folds_at_a_node),
        cmocka_unit_test(buildings_meet_the_ground_that_is_drawn),
        cmocka_unit_test(a_triangulation_keeps_its_area_and_its_fixed_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
