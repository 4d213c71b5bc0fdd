#version 450
// A small square round each star, at infinity.
#include "frame.glsl"

layout(binding = CNB_BIND_STARS) readonly buffer star_block { cnb_star_data stars[]; };

layout(location = 0) out vec2 offset; // from the star, in radii of its spot
layout(location = 1) flat out vec3 light;
layout(location = 2) flat out float reach; // of its halo, in the same radii

void main() {
    cnb_star_data star = stars[gl_VertexIndex / 6];
    int corner = gl_VertexIndex % 6;
    offset = vec2(0x34 >> corner & 1, 0x1a >> corner & 1) * 2 - 1;

    vec3 way = mat3(frame.sky.from_stars) * star.way;
    // The air dims a low star, and the city's glow drowns it.
    float margin = frame.sky.faintest_star - star.magnitude - 0.2 / (max(way.z, 0) + 0.03);
    bool is_seen = margin > 0 && way.z > 0 && distance(way, frame.sky.moon) > frame.sky.moon_radius;
    float flux = 0.04 * (exp2(1.08 * margin) - 1);

    // A bright star spreads, as on film. Spots keep their share of the picture, unless that is too few pixels.
    vec2 pixel_size = frame.pixel_angle / vec2(length(frame.rays[0].xyz), length(frame.rays[1].xyz));
    float spread = sqrt(1 + 1.1 * sqrt(max(flux, 0))), natural_pixels = 0.0036 * spread / pixel_size.y;
    float radius_pixels = max(natural_pixels, 1.4);
    reach = 1 + 2.5 * smoothstep(0.3, 1.2, flux);
    offset *= reach;
    light = star.colour.rgb * flux * (natural_pixels / radius_pixels);

    vec4 place = frame.view_projection * vec4(way, 0);
    place.xy += offset * pixel_size * radius_pixels * place.w;
    gl_Position = is_seen ? vec4(place.xy, 0, place.w) : vec4(2, 2, 0, 1);
}
