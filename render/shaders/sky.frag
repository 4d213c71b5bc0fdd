#version 450
// The sky itself, with what mirrors do not show: clouds, and the discs of the Sun and the Moon.
#include "air.glsl"
#include "noise.glsl"

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 pixel;

const float CLOUD_HEIGHT_KM = 6;

// How much of a pixel a disc covers, `apart` radians from its centre.
float disc_cover(float apart, float radius) {
    return clamp(0.5 + (radius - apart) / frame.pixel_angle, 0, 1);
}

vec3 sun(vec3 way) {
    float apart = distance(way, frame.sky.sun), radii = apart / frame.sky.sun_radius;
    return frame.sky.sun_disc * (disc_cover(apart, frame.sky.sun_radius) + 0.3 / (1 + radii * radii));
}

// A ball lit from where the Sun is, which gives its phase. Its dark side has a little light from the Earth.
vec3 moon(vec3 way) {
    vec3 across = (way - frame.sky.moon) / frame.sky.moon_radius;
    float radii = length(across), blur = frame.pixel_angle / frame.sky.moon_radius;
    vec3 normal = across / max(radii, 1) - frame.sky.moon * sqrt(max(1 - radii * radii, 0));
    float lit = smoothstep(-0.3 * blur, 0.2 + 0.3 * blur, dot(normal, frame.sky.sun));
    vec2 face = (across * mat3(frame.sky.from_stars)).yz;
    vec2 from_west_sea = face - vec2(0.4, 0.25), from_east_sea = face - vec2(-0.35, 0.3);
    float seas = 0.5 + 0.5 * min(min(3 * dot(from_west_sea, from_west_sea), 7 * dot(from_east_sea, from_east_sea)), 1);
    float cover = disc_cover(radii * frame.sky.moon_radius, frame.sky.moon_radius);
    float disc = cover * seas * (lit + 0.012 * frame.sky.night);
    return frame.sky.moon_disc.rgb * (disc + frame.sky.moon_halo * 0.05 / (1 + radii * (0.3 + 0.12 * radii)));
}

// One thin, high layer, drawn out by the wind. It curves down to the horizon, as the Earth does.
vec3 behind_clouds(vec3 clear, vec3 way) {
    float rise = max(way.z, 0), range_km = CLOUD_HEIGHT_KM / (rise + 0.09);
    float blur_km = frame.pixel_angle * range_km / (rise + 0.09);
    vec2 at = (mat2(0.87, -0.5, 0.5, 0.87) * (way.xy * range_km) + frame.sky.cloud_shift_km.xy) * vec2(0.6, 1);
    float density = 0, weight = 1, finest_km = frame.sky.cloud_opacity > 0 ? max(0.2, blur_km) : 1e3;
    for (float size_km = 6.5; size_km > finest_km; size_km *= 0.33) {
        float noise = mottle(at, size_km, blur_km);
        density += weight * noise;
        at = mat2(0.9, 0.44, -0.44, 0.9) * at + vec2(0.3, 0.45) * size_km * noise;
        weight *= 0.58;
    }
    float cover = smoothstep(0.03, 0.7, density);
    vec3 lit = frame.sky.cloud_light * (0.55 + 0.75 * towards_light(way)) + 0.3 * clear;
    return mix(clear, lit, 0.7 * cover * frame.sky.cloud_opacity * smoothstep(0.005, 0.14, rise));
}

// Up to half a step of the picture's 8-bit sRGB either way, which hides the bands in a slow gradient.
vec3 dithered(vec3 colour) {
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))); // Jimenez, 2014
    return colour + (noise - 0.5) * 0.0085 * sqrt(colour);
}

void main() {
    vec3 way = normalize(ray);
    // Nothing but haze reaches the horizon, so that the far land meets the sky with no seam.
    vec3 discs = (sun(way) + moon(way)) * smoothstep(0, 0.006, way.z);
    pixel = vec4(dithered(tone_mapped(behind_clouds(sky_colour(way), way) + discs)), 1);
}
