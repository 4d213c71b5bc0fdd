#include "mesh/furniture/species.h"

#include <conurb/cover.h>

typedef struct {
    float least_radius_m, greatest_radius_m;
    float stem_m, height_to_radius; /* its height is the one, plus the other times its crown's radius */
    uint32_t dark, light, dry;      /* its leaves, in sRGB */
} species;

static const species all_species[] = {
    [CNB_TREE_BROADLEAF] = {2.0f, 6.6f, 2.4f, 1.9f, 0x2e4628, 0x586a34, 0x60683e},
    [CNB_TREE_CONIFER] = {1.6f, 4.5f, 1.0f, 4.1f, 0x22382a, 0x384c34, 0x44543a},
    [CNB_TREE_SHRUB] = {0.9f, 2.4f, 0.0f, 1.4f, 0x364a2a, 0x586a3a, 0x74764c},
    [CNB_TREE_PALM] = {2.0f, 3.6f, 1.5f, 3.3f, 0x385028, 0x587032, 0x5c7034},
};

/* How near to its kind's greatest size a tree comes. */
static const float vigour[CNB_SETTING_COUNT][2] = {[CNB_IN_WOODS] = {0.55f, 1},
                                                   [CNB_IN_THE_OPEN] = {0.25f, 1},
                                                   [CNB_IN_GARDEN] = {0.1f, 0.85f},
                                                   [CNB_ON_STREET] = {0.3f, 0.55f}};

static const uint8_t lamplight[CNB_SETTING_COUNT] = {[CNB_IN_GARDEN] = 50, [CNB_ON_STREET] = 255};

/* The odd tree in a garden or a park: copper or gold. */
static const uint32_t ornamentals[] = {0x4c3430, 0x707034, 0x68783e, 0x665a34};

static uint8_t kind_at(const cnb_tree_site *site) {
    const bool is_tended = site->setting >= CNB_IN_GARDEN;
    const float own = cnb_byte_share(site->luck, 0);
    const float pick = site->setting == CNB_ON_STREET ? site->neighbours : cnb_mix(site->neighbours, own, 0.45f);
    const float dryness = cnb_ramp(0.36f, 0.2f, site->moisture);
    if (site->setting != CNB_ON_STREET && site->setting != CNB_IN_WOODS &&
        own < 0.12f + dryness * (is_tended ? 0.3f : 0.9f))
        return CNB_TREE_SHRUB;
    const float palms = cnb_ramp(18, 24, site->celsius) * (is_tended ? 0.55f + 0.4f * dryness : 0.3f);
    const float few = site->setting == CNB_ON_STREET ? 0 : 0.32f * cnb_ramp(20, 14, site->celsius);
    const float conifers = cnb_mix(few, 1.01f, cnb_ramp(9, 1, site->celsius));
    return pick < conifers ? CNB_TREE_CONIFER : 1 - pick < palms ? CNB_TREE_PALM : CNB_TREE_BROADLEAF;
}

static void colour_leaves(const cnb_tree_site *site, cnb_tree *tree) {
    const species *kind = &all_species[tree->kind];
    const uint32_t luck = cnb_stir(site->luck);
    const bool is_odd = tree->kind == CNB_TREE_BROADLEAF && site->setting == CNB_IN_GARDEN && (luck & 0xff) < 18;
    const float lightness =
        cnb_mix(cnb_byte_share(luck, 1), site->neighbours, site->setting == CNB_ON_STREET ? 0.7f : 0.25f);
    const uint32_t light = site->moisture < 0.3f ? kind->dry : kind->light;
    cnb_mix_srgb(kind->dark, is_odd ? ornamentals[luck % CNB_COUNT_OF(ornamentals)] : light, is_odd ? 0.9f : lightness,
                 tree->srgb);
}

bool cnb_grow_tree(const cnb_tree_site *site, cnb_mesh *mesh) {
    cnb_tree tree = {{site->foot[0], site->foot[1], site->foot[2]},
                     .kind = kind_at(site),
                     .snow = cnb_as_byte(255 * cnb_snow_share(site->celsius)),
                     .lamplight = lamplight[site->setting]};
    const species *kind = &all_species[tree.kind];
    const float grown = cnb_mix(vigour[site->setting][0], vigour[site->setting][1], cnb_byte_share(site->luck, 1));
    const float free_m = cnb_mix(kind->least_radius_m, kind->greatest_radius_m, grown);
    const float radius_m = cnb_min(free_m, site->room_m);
    if (radius_m < kind->least_radius_m)
        return true;
    const float slenderness = 0.85f + 0.3f * cnb_byte_share(site->luck, 2);
    tree.crown_radius_dm = (uint8_t)(10 * radius_m);
    tree.height_dm =
        cnb_as_byte(10 * (kind->stem_m + kind->height_to_radius * cnb_mix(radius_m, free_m, 0.3f) * slenderness));
    colour_leaves(site, &tree);
    if (!CNB_MAKE_ROOM(mesh->furniture.trees, 1))
        return false;
    mesh->furniture.trees.items[mesh->furniture.trees.count++] = tree;
    return true;
}
