#include "light/maps.h"

#include <math.h>
#include <string.h>

/* A cascade moves by a sixteenth of its map's side, which must be whole texels. */
enum { LEAST_SIDE = 256, SIDE_STEP = 64 };

cnb_cascade_data cnb_maps_aim(cnb_maps *maps, const cnb_shading *shading, const cnb_bulk *bulk,
                              const cnb_frame_data *eye, const float towards[3]) {
    const cnb_cascades cascades = cnb_fit_cascades(&maps->plan, bulk, eye, towards);
    for (uint32_t i = 0; i < CNB_MAX_CASCADES; i++) {
        maps->is_due[i] = i < cascades.count && !cnb_same_cascade(&maps->held[i], &cascades.each[i]);
        if (maps->is_due[i]) {
            const cnb_frame_data view = cnb_cascade_view(&cascades.each[i], maps->plan.side, eye);
            cnb_set_view(shading, maps->first_list + i, &view);
            maps->held[i] = cascades.each[i];
        }
    }
    return cnb_cascade_lookup(&cascades, maps->plan.side, eye);
}

void cnb_maps_forget(cnb_maps *maps) {
    memset(maps->held, 0, sizeof maps->held);
}

uint32_t cnb_map_side(VkExtent2D picture, double texels_a_pixel, uint32_t most) {
    const double side = texels_a_pixel * fmax(picture.width, picture.height);
    return SIDE_STEP * (uint32_t)ceil(fmin(fmax(side, LEAST_SIDE), most) / SIDE_STEP);
}

static bool is_of_kind(const cnb_residency *residency, uint32_t shape, cnb_caster_kind kind) {
    return cnb_shapes[shape]->casts_shadow && cnb_residency_has(residency, shape) &&
           (cnb_shapes[shape]->pass == CNB_PASS_SURFACES) == (kind != CNB_CAST_OBJECTS);
}

bool cnb_casters_prepare(const cnb_workshop *shop, cnb_caster_kind kind, const cnb_canvas *depth, cnb_error *error) {
    cnb_casters *casters = shop->casters;
    const bool is_lee = kind == CNB_CAST_LEE_OF_GROUND;
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        cnb_pipeline_plan plan = {.program = cnb_shapes[shape]->program,
                                  .layout = shop->shading->layout,
                                  .pass = depth->pass,
                                  .is_depth_only = true,
                                  .cull = is_lee ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT,
                                  .slope_bias = kind == CNB_CAST_GROUND ? 0 : (float)CNB_SHADOW_BIAS_TEXELS};
        plan.program.fragment = cnb_shapes[shape]->cutout;
        if (is_of_kind(shop->residency, shape, kind) &&
            !cnb_need_graphics(shop->device, &plan, is_lee ? &casters->backs[shape] : &casters->fronts[shape], error))
            return false;
    }
    return cnb_need_compute(shop->device, shop->shading->layout, &cnb_frustum_comp, "casters", &casters->cull, error);
}

void cnb_casters_draw(cnb_frame *frame, const cnb_casters *casters, cnb_caster_kind kind, uint32_t list) {
    const cnb_residency *residency = frame->residency;
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        if (!is_of_kind(residency, shape, kind))
            continue;
        cnb_bind_pipeline(frame, kind == CNB_CAST_LEE_OF_GROUND ? casters->backs[shape] : casters->fronts[shape]);
        for (size_t i = 0; i < residency->bank_count; i++) {
            cnb_bind_bank(frame, &residency->banks[i], list, VK_PIPELINE_BIND_POINT_GRAPHICS);
            cnb_draw_list(frame, &residency->banks[i], shape, list);
        }
    }
}

void cnb_casters_destroy(const cnb_device *device, cnb_casters *casters) {
    cnb_destroy_pipelines(device, &casters->cull, 1);
    cnb_destroy_pipelines(device, casters->fronts, CNB_SHAPES);
    cnb_destroy_pipelines(device, casters->backs, CNB_SHAPES);
}
