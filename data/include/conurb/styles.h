/* How a kind of building is shaped and clad. */
#pragma once

#include <conurb/skins.h>
#include <conurb/tables.h>

typedef enum { CNB_SPLIT, CNB_REPEAT, CNB_SET_BACK, CNB_SHAPE, CNB_CAP, CNB_RULE_KIND_COUNT } cnb_rule_kind;

/* The ways in which each kind of rule can act. */
enum { CNB_SPLIT_UP, CNB_SPLIT_SIDE, CNB_SPLIT_BACK, CNB_SPLIT_COURT, CNB_SPLIT_WAYS };
enum { CNB_REPEAT_UP, CNB_REPEAT_ALONG, CNB_REPEAT_ACROSS, CNB_REPEAT_WAYS };
enum { CNB_SET_BACK_ALL, CNB_SET_BACK_FRONT, CNB_SET_BACK_SIDES, CNB_SET_BACK_WAYS };
enum { CNB_SHAPE_SQUARE, CNB_SHAPE_CHAMFERED, CNB_SHAPE_ROUND, CNB_SHAPE_FLATTENED, CNB_SHAPE_WAYS };
enum {
    CNB_CAP_FLAT,
    CNB_CAP_GABLE,
    CNB_CAP_HIP,
    CNB_CAP_MANSARD,
    CNB_CAP_EAVES,
    CNB_CAP_SHED,
    CNB_CAP_PYRAMID,
    CNB_CAP_SPIRE,
    CNB_CAP_WAYS
};

typedef struct {
    cnb_rule_kind kind;
    int way;
    float amount[2]; /* each building draws its own, from the first to the second */
    float chance;    /* that the rule acts at all */
} cnb_rule;

/* One way of one kind of rule, and the amounts that it accepts. If `most` is 0, it takes none. */
typedef struct {
    const char *name;
    float least, most;
    float usual[2];
    const char *meaning; /* of the amount */
} cnb_rule_way;

typedef struct {
    const char *name;
    const cnb_rule_way *ways;
    size_t way_count;
} cnb_rule_grammar;

extern const cnb_rule_grammar cnb_rule_kinds[CNB_RULE_KIND_COUNT];

enum { CNB_MAX_RULES = 12, CNB_MAX_CHOICES = 16 };

/* Skins or styles. They are drawn evenly, so a repeat is a weight. */
typedef struct {
    uint8_t count, ids[CNB_MAX_CHOICES];
} cnb_choices;

#define CNB_CHOICES(...)                                                                                               \
    {                                                                                                                  \
        sizeof(uint8_t[]){__VA_ARGS__}, {                                                                              \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }

typedef struct {
    const char *name;
    cnb_form form;
    cnb_choices base, middle, top; /* the middle has at least one; with none, the others are more of the middle */
    cnb_choices roofs, decks;      /* for pitched roofs and for flat ones; each has at least one */
    float clutter, tanks;          /* the shares of flat roofs with plant, and with a water tank */
    float signs;                   /* the share of buildings with signs that stand out from the front */
    size_t rule_count;
    cnb_rule rules[CNB_MAX_RULES];
} cnb_style;

/* Stored in city files: add at the end. */
typedef enum {
    CNB_GLASS_BOX,
    CNB_STONE_BOX,
    CNB_HOUSING_BOX,
    CNB_GLASS_CYLINDER,
    CNB_HOUSING_CYLINDER,
    CNB_STONE_TIERS,
    CNB_GLASS_TIERS,
    CNB_HOUSING_TIERS,
    CNB_GLASS_COMBO,
    CNB_HOUSING_COMBO,
    CNB_OFFICE_SLAB,
    CNB_OFFICE_COURT,
    CNB_HOUSING_SLAB,
    CNB_HOUSING_COURT,
    CNB_TENEMENT,
    CNB_BRICK_TERRACE,
    CNB_OLD_TERRACE,
    CNB_MANSARD_TERRACE,
    CNB_OLD_COURT,
    CNB_SHOPHOUSE,
    CNB_PAGODA,
    CNB_BOARD_HOUSE,
    CNB_BRICK_HOUSE,
    CNB_VILLA,
    CNB_WAREHOUSE,
    CNB_WORKS,
    CNB_STYLE_COUNT
} cnb_style_id;

extern const cnb_style cnb_styles[CNB_STYLE_COUNT];
extern const char *const cnb_form_names[CNB_FORM_COUNT];
