#include <conurb/styles.h>

#define FLOORS "the share of the floors"
#define INSET "the share of the narrower side"
#define PITCH "the pitch, as rise over run"

/* clang-format off */
static const cnb_rule_way splits[CNB_SPLIT_WAYS] = {
    {"up",    0.01f, 0.99f, {0.1f, 0.2f},   FLOORS " that are finished below the split"},
    {"side",  0.1f,  0.7f,  {0.3f, 0.45f},  "the share of the width that becomes a lower wing"},
    {"back",  0.1f,  0.7f,  {0.3f, 0.45f},  "the share of the depth that becomes a lower wing"},
    {"court", 3,     40,    {8, 11},        "the depth in metres of the four wings round it"}};
static const cnb_rule_way repeats[CNB_REPEAT_WAYS] = {
    {"up",     2, 8,   {2, 4},  "the number of tiers"},
    {"along",  3, 100, {6, 9},  "the width of each in metres"},
    {"across", 3, 100, {6, 9},  "the depth of each in metres"}};
static const cnb_rule_way set_backs[CNB_SET_BACK_WAYS] = {
    {"all",   0, 0.4f, {0.06f, 0.14f}, INSET},
    {"front", 0, 0.6f, {0.1f, 0.2f},   "the share of the depth"},
    {"sides", 0, 0.4f, {0.06f, 0.14f}, "the share of the width"}};
static const cnb_rule_way shapes[CNB_SHAPE_WAYS] = {
    {"square"},
    {"chamfered", 0.02f, 0.35f, {0.1f, 0.22f}, "the share of each side that a corner loses"},
    {"round"},
    {"flattened", 0.05f, 0.5f,  {0.15f, 0.35f}, "the share of the radius that two sides lose"}};
static const cnb_rule_way caps[CNB_CAP_WAYS] = {
    {"flat"},
    {"gable",   0.05f, 2, {0.55f, 0.85f}, PITCH},
    {"hip",     0.05f, 2, {0.45f, 0.65f}, PITCH},
    {"mansard", 1,     6, {2.2f, 3},      PITCH},
    {"eaves",   0.2f,  2, {0.6f, 0.8f},   PITCH},
    {"shed",    0.05f, 1, {0.25f, 0.35f}, PITCH},
    {"pyramid", 0.2f,  6, {0.8f, 1.6f},   PITCH},
    {"spire",   0.02f, 0.5f, {0.12f, 0.22f}, "its height, as a share of the building's"}};

const cnb_rule_grammar cnb_rule_kinds[CNB_RULE_KIND_COUNT] = {
    {"split", splits, CNB_SPLIT_WAYS},
    {"repeat", repeats, CNB_REPEAT_WAYS},
    {"set-back", set_backs, CNB_SET_BACK_WAYS},
    {"shape", shapes, CNB_SHAPE_WAYS},
    {"cap", caps, CNB_CAP_WAYS}};
/* clang-format on */
