/* Headless drawing with Vulkan. */
#pragma once

#include <conurb/camera.h>
#include <conurb/generate.h>
#include <conurb/sky.h>

typedef struct {
    char name[256];
    char driver[520];
    const char *kind; /* "discrete", "integrated", "virtual", "software" or "other" */
    bool is_software;
    const char *lacks; /* why conurb cannot use it, or NULL */
} cnb_device_info;

enum { CNB_MAX_DEVICES = 32 };

bool cnb_list_devices(cnb_device_info devices[CNB_MAX_DEVICES], size_t *count, cnb_error *error);

cnb_names cnb_render_path_names(void);
const char *cnb_render_path_help(size_t path);

typedef struct cnb_renderer cnb_renderer;

/* Reads `device`, `validation`, `resolution`, `detail`, `threads` and `isa`. With validation on, any message from the
 * layer makes the next call fail. */
bool cnb_renderer_create(const cnb_params *params, cnb_renderer **renderer, cnb_error *error);
/* Accepts NULL. False if the validation layer objects to the clean-up; `error` may be NULL. */
bool cnb_renderer_destroy(cnb_renderer *renderer, cnb_error *error);
/* From now on it gets each page that is meshed, and each frame with its passes: on the device too, if that has
 * timestamps worth trusting. */
void cnb_renderer_trace(cnb_renderer *renderer, cnb_tracer tracer);
const cnb_device_info *cnb_renderer_device(const cnb_renderer *renderer);

/* Meshes every district and puts it on the device, in place of any earlier city. */
bool cnb_renderer_load(cnb_renderer *renderer, const cnb_city *city, cnb_progress progress, cnb_error *error);

/* All but the camera that may change the picture from one frame to the next. */
typedef struct {
    cnb_sky sky;
    cnb_facade_mode facade;
    bool shadows, occlusion, bloom, antialias, wireframe;
    cnb_overlay overlay;
} cnb_look;

cnb_look cnb_look_for(const cnb_city *city, const cnb_params *params, size_t frame);

typedef struct {
    cnb_camera camera;
    int path; /* an index into cnb_render_path_names */
    cnb_look look;
    bool ask_device;  /* for its own count of triangles, which costs time */
    bool redraw_maps; /* those of shadow and occlusion, even if the last frame's would serve */
} cnb_frame_request;

typedef struct {
    uint64_t triangles;  /* all that were submitted, with those that pad a cluster and the sky's one */
    uint64_t draw_calls; /* direct draws and indirect records */
    uint64_t instances;  /* an instance is a cluster of up to 64 parts, or one direct draw */
} cnb_frame_counters;

typedef enum {
    CNB_PASS_CULL,
    CNB_PASS_SHADOWS,
    CNB_PASS_OCCLUSION,
    CNB_PASS_BUILDINGS,
    CNB_PASS_FURNITURE,
    CNB_PASS_SURFACES,
    CNB_PASS_SKY,
    CNB_PASS_LIGHTS,
    CNB_PASS_BLOOM,
    CNB_PASS_COUNT
} cnb_pass;
extern const char *const cnb_pass_names[CNB_PASS_COUNT];

/* Raises each of `most` to at least the other's. */
void cnb_keep_greatest(cnb_frame_counters *most, cnb_frame_counters other);

typedef struct {
    cnb_frame_counters counters, passes[CNB_PASS_COUNT];
    double wall_ms;           /* from the start of recording to the fence */
    double cpu_ms;            /* of all this process's threads, a software device's included */
    double gpu_ms;            /* between timestamps; negative if the device has none worth trusting */
    int64_t device_triangles; /* Vulkan's pipeline statistic; negative if not asked for or not offered */
} cnb_frame_stats;

/* Draws one frame and waits for it. */
bool cnb_renderer_draw(cnb_renderer *renderer, const cnb_frame_request *request, cnb_frame_stats *stats,
                       cnb_error *error);

typedef struct {
    uint32_t width, height;
    const uint8_t *rgba; /* sRGB, top row first; good until the renderer's next call */
} cnb_picture;

/* The last frame drawn. */
bool cnb_renderer_picture(cnb_renderer *renderer, cnb_picture *picture, cnb_error *error);

typedef struct {
    cnb_frame_counters counters, passes[CNB_PASS_COUNT]; /* the greatest over the frames */
    double warm_up_seconds;
    double p50_ms, p99_ms, cpu_ms, gpu_ms; /* the last two are medians */
} cnb_render_report;

/* Draws one frame to warm up and then `frames` timed ones, with the view and path that the parameters name. */
bool cnb_render_frames(cnb_renderer *renderer, const cnb_city *city, const cnb_params *params, cnb_progress progress,
                       cnb_render_report *report, cnb_error *error);
