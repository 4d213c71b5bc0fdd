#include <conurb/district_types.h>

/* clang-format off */
#define OFFICE_TOWERS CNB_CHOICES(CNB_GLASS_BOX, CNB_GLASS_BOX, CNB_STONE_BOX, CNB_GLASS_CYLINDER, CNB_STONE_TIERS, \
                                  CNB_STONE_TIERS, CNB_GLASS_TIERS, CNB_GLASS_COMBO)
#define HOUSING_TOWERS CNB_CHOICES(CNB_HOUSING_BOX, CNB_HOUSING_CYLINDER, CNB_HOUSING_TIERS, CNB_HOUSING_COMBO)

const cnb_district_type cnb_district_types[CNB_DISTRICT_TYPE_COUNT] = {
    [CNB_FINANCIAL] = {
        .name = "financial", .pick = 0, .ring = 0, .scatter = 0.01f, .built = true,
        .block_width_scale = 1.15f, .block_length_scale = 0.8f, .unevenness = 0.04f, .gap_share = 0.02f,
        .park_share = 0.04f, .block_use = CNB_BLOCK_PAVED,
        .lot_width_scale = 2.5f, .lot_depth_scale = 1.35f,
        .setback_m = 1.5f, .side_gap_m = 1.2f, .rear_gap_m = 1.5f, .depth_m = 36, .looseness = 0.9f,
        .least_floors = 5, .greatest_floors = 32, .tower_share = 0.55f, .tower_floors = 76, .storey_m = 3.8f,
        .styles = {OFFICE_TOWERS, CNB_CHOICES(CNB_OFFICE_COURT, CNB_OFFICE_SLAB, CNB_OFFICE_SLAB),
                   CNB_CHOICES(CNB_OFFICE_SLAB, CNB_TENEMENT),
                   CNB_CHOICES(CNB_OFFICE_SLAB, CNB_TENEMENT)},
    },
    [CNB_CHINATOWN] = {
        .name = "chinatown", .pick = 2, .ring = 0.1f, .scatter = 0.25f, .built = true,
        .block_width_scale = 0.75f, .block_length_scale = 0.65f, .unevenness = 0.1f, .gap_share = 0.05f,
        .narrowing_m = 2, .park_share = 0.02f, .block_use = CNB_BLOCK_PAVED,
        .lot_width_scale = 0.7f, .lot_depth_scale = 0.8f,
        .setback_m = 0.2f, .side_gap_m = 0.05f, .rear_gap_m = 1, .depth_m = 19, .looseness = 0.5f,
        .least_floors = 3.3f, .greatest_floors = 16, .tower_share = 0.1f, .tower_floors = 26, .storey_m = 3.1f,
        .styles = {HOUSING_TOWERS, CNB_CHOICES(CNB_SHOPHOUSE, CNB_PAGODA),
                   CNB_CHOICES(CNB_SHOPHOUSE, CNB_SHOPHOUSE, CNB_TENEMENT),
                   CNB_CHOICES(CNB_SHOPHOUSE, CNB_SHOPHOUSE, CNB_SHOPHOUSE, CNB_PAGODA)},
    },
    [CNB_OLD_TOWN] = {
        .name = "old-town", .pick = 3, .ring = 0.08f, .scatter = 0.4f, .built = true, .pattern = CNB_PATTERN_ORGANIC,
        .block_width_scale = 0.8f, .block_length_scale = 0.65f, .unevenness = 0.16f, .gap_share = 0.1f,
        .narrowing_m = 3, .park_share = 0.03f, .block_use = CNB_BLOCK_PAVED,
        .lot_width_scale = 0.8f, .lot_depth_scale = 0.8f,
        .setback_m = 0.2f, .side_gap_m = 0.05f, .rear_gap_m = 1.5f, .depth_m = 16, .looseness = 0.5f,
        .least_floors = 3.4f, .greatest_floors = 11, .tower_share = 0.01f, .tower_floors = 16, .storey_m = 3.3f,
        .styles = {HOUSING_TOWERS, CNB_CHOICES(CNB_OLD_COURT),
                   CNB_CHOICES(CNB_OLD_TERRACE, CNB_OLD_TERRACE, CNB_MANSARD_TERRACE),
                   CNB_CHOICES(CNB_OLD_TERRACE)},
    },
    [CNB_RESIDENTIAL] = {
        .name = "residential", .pick = 5, .ring = 0, .scatter = 0.45f, .built = true,
        .block_width_scale = 1, .block_length_scale = 1, .unevenness = 0.05f, .gap_share = 0.04f,
        .park_share = 0.03f, .block_use = CNB_BLOCK_GARDENS,
        .lot_width_scale = 1, .lot_depth_scale = 1,
        .setback_m = 1.5f, .side_gap_m = 0.1f, .rear_gap_m = 2, .depth_m = 18, .looseness = 0.6f,
        .least_floors = 2.5f, .greatest_floors = 20, .tower_share = 0.55f, .tower_floors = 48, .storey_m = 3.1f,
        .styles = {HOUSING_TOWERS, CNB_CHOICES(CNB_HOUSING_COURT, CNB_HOUSING_SLAB),
                   CNB_CHOICES(CNB_TENEMENT, CNB_TENEMENT, CNB_HOUSING_SLAB),
                   CNB_CHOICES(CNB_BRICK_TERRACE, CNB_BRICK_TERRACE, CNB_TENEMENT)},
    },
    [CNB_SUBURB] = {
        .name = "suburb", .pick = 6, .ring = 1, .scatter = 0.3f, .built = true, .pattern = CNB_PATTERN_SUBURB,
        .block_width_scale = 1.05f, .block_length_scale = 1.05f, .unevenness = 0.08f, .gap_share = 0.16f,
        .park_share = 0.03f, .block_use = CNB_BLOCK_GARDENS,
        .lot_width_scale = 1.3f, .lot_depth_scale = 1.1f,
        .setback_m = 5.5f, .side_gap_m = 2.8f, .rear_gap_m = 2, .depth_m = 11, .looseness = 0.35f,
        .least_floors = 1.6f, .greatest_floors = 3.5f, .storey_m = 2.9f,
        .styles = {HOUSING_TOWERS, CNB_CHOICES(CNB_VILLA),
                   CNB_CHOICES(CNB_HOUSING_SLAB),
                   CNB_CHOICES(CNB_BOARD_HOUSE, CNB_BOARD_HOUSE, CNB_BRICK_HOUSE, CNB_BRICK_HOUSE, CNB_VILLA)},
    },
    [CNB_INDUSTRIAL] = {
        .name = "industrial", .pick = 4, .ring = 0.75f, .scatter = 2.5f, .built = true,
        .pattern = CNB_PATTERN_INDUSTRIAL,
        .block_width_scale = 2, .block_length_scale = 1.4f, .unevenness = 0.12f, .gap_share = 0.1f,
        .park_share = 0.02f, .block_use = CNB_BLOCK_PAVED,
        .lot_width_scale = 3.6f, .lot_depth_scale = 2.2f,
        .setback_m = 7, .side_gap_m = 4.5f, .rear_gap_m = 3, .depth_m = 44, .looseness = 0.7f,
        .least_floors = 1.3f, .greatest_floors = 5, .storey_m = 5.5f,
        .styles = {HOUSING_TOWERS, CNB_CHOICES(CNB_WAREHOUSE, CNB_WAREHOUSE, CNB_WAREHOUSE, CNB_WORKS),
                   CNB_CHOICES(CNB_WORKS),
                   CNB_CHOICES(CNB_WAREHOUSE, CNB_WORKS)},
    },
    [CNB_PARK] = {.name = "park", .pick = 1, .ring = 0.35f, .scatter = 6, .block_use = CNB_BLOCK_PARK},
};
/* clang-format on */
