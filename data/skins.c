#include <conurb/skins.h>

static const char *const wallings[CNB_WALLINGS] = {"stucco", "brick", "stone",    "panels", "boards",
                                                   "ribs",   "tiles", "shingles", "felt"};
static const char *const windows[CNB_WINDOWS] = {"none", "plain", "sash", "arched", "curtain", "shop", "louvre"};
static const char *const doors[CNB_DOORS] = {"none", "panelled", "glazed", "roller"};
static const char *const features[CNB_FEATURES] = {"offices",  "piers", "bands",   "balconies",
                                                   "shutters", "signs", "cornice", "floodlights"};
const cnb_names cnb_walling_names = CNB_NAME_LIST(wallings), cnb_window_names = CNB_NAME_LIST(windows),
                cnb_door_names = CNB_NAME_LIST(doors), cnb_feature_names = CNB_NAME_LIST(features);

const cnb_skin cnb_skins[CNB_SKIN_COUNT] = {{"plant", 3, 1, {0xadaba5}, 1, 0, 3, 0.5f, 0.5f, 0x2f3a45},
                                            {"tank", 3, 1, {0x985a48}, 1, 0, 3, 0.5f, 0.5f, 0x2f3a45},
                                            {"mast", 3, 1, {0x66788a}, 1, 0, 2, 0.9f, 0.8f, 0x44678c}};
