/* Each preset is a list of overrides. */
#include "value_types.h"

/* clang-format off */
const cnb_preset cnb_presets[CNB_PRESET_COUNT] = {
    [CNB_METROPOLIS] = {"metropolis", "Every type of district, on gentle hills beside a river.",
        (const cnb_override[]){{0}}},
    [CNB_MANHATTAN] = {"manhattan", "One grid of long blocks on flat land, tall and dense, with no suburbs.",
        (const cnb_override[]){
            {"layout", "grid"}, {"pattern", "grid"},
            {"mix", "financial=12,chinatown=4,old-town=8,residential=67,industrial=4,park=5"},
            {"main_road_width", "22"}, {"avenue_width", "20"}, {"street_width", "10"}, {"sidewalk_width", "4"},
            {"block_length", "230"}, {"height_scale", "1.15"},
            {"relief", "0"}, {"hills", "0"}, {"rivers", "0"}, {0}}},
    [CNB_HILLSIDE] = {"hillside", "A town that climbs steep hills above a bay.",
        (const cnb_override[]){
            {"mix", "financial=2,old-town=28,residential=38,suburb=26,industrial=2,park=4"},
            {"district_size", "1150"}, {"block_length", "170"}, {"main_road_width", "14"}, {"height_scale", "0.7"},
            {"route_step", "32"}, {"route_samples", "13"}, {"route_fan", "72"},
            {"relief", "440"}, {"hills", "52"}, {"hill_size", "900"}, {"max_grade", "0.45"},
            {"coast", "shore"}, {"moisture", "0.5"}, {"north_temperature", "14"}, {"south_temperature", "17"},
            {"rivers", "8"}, {"river_width", "50"}, {"land_cells", "512"}, {0}}},
    [CNB_ISLAND] = {"island", "A port on a warm green island, with beaches and cliffs.",
        (const cnb_override[]){
            {"height_scale", "0.85"}, {"max_grade", "0.35"},
            {"relief", "700"}, {"relief_size", "4500"}, {"hills", "28"}, {"peaks", "0.2"},
            {"coast", "island"}, {"moisture", "0.8"}, {"north_temperature", "24"}, {"south_temperature", "27"},
            {"rivers", "12"}, {"river_width", "55"}, {"land_cells", "640"}, {0}}},
    [CNB_CONTINENT] = {"continent", "A city on a great island that runs from snow through scrub to jungle.",
        (const cnb_override[]){
            {"district_size", "800"},
            {"relief", "2800"}, {"relief_size", "18000"}, {"hills", "90"}, {"hill_size", "3000"},
            {"region_size", "6000"}, {"craters", "0.08"}, {"peaks", "0.25"}, {"cracks", "0.2"},
            {"coast", "island"}, {"moisture", "0.78"}, {"north_temperature", "-16"}, {"south_temperature", "36"},
            {"rivers", "40"}, {"river_width", "170"}, {"land_cells", "768"}, {0}}},
    [CNB_DESERT] = {"desert", "A low, wide city on a hot dry plain among crags and ravines.",
        (const cnb_override[]){
            {"mix", "financial=3,old-town=16,residential=24,suburb=46,industrial=9,park=2"},
            {"height_scale", "0.7"},
            {"relief", "520"}, {"relief_size", "7000"}, {"hills", "36"}, {"hill_size", "1400"},
            {"craters", "0.04"}, {"peaks", "0.35"}, {"cracks", "0.15"},
            {"moisture", "0.06"}, {"north_temperature", "25"}, {"south_temperature", "28"},
            {"rivers", "0"}, {"land_cells", "512"}, {0}}},
    [CNB_ARCTIC] = {"arctic", "A low town on a frozen coast under snowy mountains.",
        (const cnb_override[]){
            {"mix", "financial=1,residential=30,suburb=50,industrial=15,park=4"},
            {"height_scale", "0.6"}, {"max_grade", "0.35"},
            {"relief", "1000"}, {"relief_size", "8000"}, {"hills", "36"}, {"hill_size", "1300"}, {"peaks", "0.3"},
            {"coast", "shore"}, {"cliffs", "0.5"}, {"moisture", "0.5"},
            {"north_temperature", "-14"}, {"south_temperature", "-6"},
            {"rivers", "4"}, {"river_width", "60"}, {"land_cells", "512"}, {0}}},
    [CNB_OLD_TOWN_PRESET] = {"old-town", "Low terraces on narrow winding streets, beside a river.",
        (const cnb_override[]){
            {"mix", "chinatown=3,old-town=84,residential=9,park=4"}, {"pattern", "organic"},
            {"district_size", "700"}, {"main_road_width", "12"}, {"street_width", "6"}, {"sidewalk_width", "1.5"},
            {"max_floors", "8"}, {"river_width", "70"}, {0}}},
    [CNB_SUBURBIA] = {"suburbia", "Detached houses on loops and culs-de-sac.",
        (const cnb_override[]){
            {"mix", "residential=5,suburb=86,industrial=3,park=6"},
            {"street_width", "8"}, {"sidewalk_width", "2"}, {"max_floors", "5"}, {"river_width", "45"}, {0}}},
    [CNB_CITYSCAPE] = {"cityscape", "Nothing but towers, at night.",
        (const cnb_override[]){
            {"layout", "grid"}, {"pattern", "grid"}, {"mix", "financial"}, {"floors", "4,70"}, {"tower_floors", "1"},
            {"buildings", "8k"}, {"district_size", "600"}, {"block_width", "66"}, {"block_length", "150"},
            {"lot_width", "12"}, {"main_road_width", "22"}, {"avenue_width", "16"}, {"street_width", "12"},
            {"sidewalk_width", "4"}, {"height_coefficient", "4"},
            {"relief", "0"}, {"hills", "0"}, {"rivers", "0"}, {"time", "21:30"}, {0}}},
};

const cnb_override cnb_real_ground_overrides[] = {
    {"buildings", "all"}, {"district_size", "600"}, {"relief", "0"}, {"hills", "0"}, {"coast", "none"},
    {"craters", "0"}, {"peaks", "0"}, {"cracks", "0"}, {"rivers", "0"}, {"land_cells", "1024"}, {0}};
/* clang-format on */
