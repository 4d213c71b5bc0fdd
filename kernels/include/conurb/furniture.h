/* What stands in streets, gardens and parks, and the small lights of the night. Places are metres from a mesh's origin.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A direction's east and north parts count in these. */
enum { CNB_HEADING_STEPS = 127 };

/* A point that shines at night, and is seen from any distance. */
typedef struct {
    float at[3];
    uint8_t srgb[3];
    uint8_t radius_dm; /* of its glow */
} cnb_light;

/* The shape of its crown is a hash of where it stands. */
typedef struct {
    float foot[3];
    uint8_t height_dm, crown_radius_dm;
    uint8_t kind;      /* a CNB_TREE_ */
    uint8_t snow;      /* from none at 0 to laden at 255 */
    uint8_t srgb[3];   /* of its leaves */
    uint8_t lamplight; /* that reaches it at night, from none to 255 */
} cnb_tree;

/* A post, with an arm that holds its head over the road. */
typedef struct {
    float foot[3];
    int8_t heading[2]; /* of the arm */
    uint8_t height_dm, reach_dm;
} cnb_lamp;

/* One that is parked. */
typedef struct {
    float at[3]; /* on the ground under its middle */
    int8_t heading[2];
    int8_t slope[2]; /* of that ground, in 1 / CNB_PAVING_STEPS, east and north */
    uint8_t srgb[3];
    uint8_t body; /* a CNB_BODY_ */
} cnb_car;

/* In 1 / CNB_YARD_STEPS metres from a lot's first corner: along its front, and back from that. */
typedef struct {
    int8_t left, front, right, back;
} cnb_yard_area;

/* How a built lot is laid out. It lies on the ground, or a little over it. */
typedef struct {
    float first_corner[3];
    cnb_yard_area building, parking, bed; /* a bed holds plants or water */
    uint8_t kind;                         /* a CNB_YARD_ */
    uint8_t seed, moisture;
    int8_t celsius;
    int16_t corners_cm[3][3]; /* the others, from the first */
    uint8_t has_pool;
    uint8_t snow; /* as a tree's */
} cnb_yard;

#define CNB_FURNITURE_LIST(type, name)                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    } name

typedef struct {
    CNB_FURNITURE_LIST(cnb_tree, trees);
    CNB_FURNITURE_LIST(cnb_lamp, lamps);
    CNB_FURNITURE_LIST(cnb_car, cars);
    CNB_FURNITURE_LIST(cnb_yard, yards);
    CNB_FURNITURE_LIST(cnb_light, lights);
} cnb_furniture;
