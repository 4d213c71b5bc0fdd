// Cuts a tree out of its quad. Lengths are in radii of its crown, from that crown's middle.
#include "surfaces.h"

layout(constant_id = CNB_CONSTANT_OWN) const bool IS_PALM = false;

layout(location = 0) in vec2 place;
// How far the crown reaches up and down the quad, how pointed it looks, and the height of its middle.
layout(location = 1) flat in vec4 outline;
// The quad's rightward direction, and the cosine and sine of its lean.
layout(location = 2) flat in vec4 view;
// From the eye, and the radius in metres.
layout(location = 3) flat in vec4 middle;
// Their colour, and the tree's own chance from 0 to 1.
layout(location = 4) flat in vec4 leaves;
// Snow, lamplight, and 1 for a conifer.
layout(location = 5) flat in vec3 weather;

struct foliage {
    bool is_hit;
    vec3 at, normal;
    float openness; // 0 deep in a hollow
};

// From the quad's axes to the world's.
vec3 unturned(vec3 seen) {
    return vec3(seen.x * view.xy + vec2(view.y, -view.x) * (seen.z * view.z - seen.y * view.w),
                seen.y * view.z + seen.z * view.w);
}

// A cell of a lattice that lies askew. Both parts run from -0.5 to 0.5, and fade as the cells near a pixel.
struct clump {
    vec3 from_middle, luck;
};

clump clump_at(vec3 at, float cells, float blur) {
    const mat3 SKEW = mat3(0.8, 0.36, 0.48, -0.6, 0.48, 0.64, 0, -0.8, 0.6);
    vec3 lattice = SKEW * at * cells + leaves.a * vec3(17, 29, 43), cell = floor(lattice);
    float own = fract(dot(cell, vec3(0.7549, 0.5698, 0.4142))), seen = clamp(1.6 - 1.6 * cells * blur, 0, 1);
    return clump((lattice - cell - 0.5) * SKEW * seen, (fract(own * (1 + own) * vec3(97, 61, 43)) - 0.5) * seen);
}

// Boughs, sprays and leaves are cells of three lattices, each frayed by the finer one. They are fixed in the world, so
// the crown turns as the viewer goes round it.
foliage leafy_crown(float blur) {
    vec2 unit = vec2(place.x, place.y / (place.y > 0 ? outline.x : outline.y));
    float taper = outline.z * max(unit.y, 0), far = mix(length(unit), abs(unit.x) + unit.y, unit.y > 0 ? outline.z : 0);
    float bulge = max(1 - far * far, 0), leaf_size = 0.15 / middle.w;
    vec3 at = unturned(vec3(place, bulge * (1 - taper))), layered = at * vec3(1, 1, 1.15 + 1.5 * weather.z);
    vec3 crinkle = abs(fract(layered.yzx * (0.37 / leaf_size)) - 0.5);
    clump leaf = clump_at(layered + 1.3 * leaf_size * crinkle, 1 / leaf_size, blur);
    clump spray = clump_at(layered + 2.2 * leaf_size * leaf.luck + 0.3 * abs(fract(1.7 * at.zxy) - 0.5), 4.6, blur);
    clump bough = clump_at(layered + 0.3 * spray.luck + 0.15 * spray.from_middle + leaf_size * leaf.luck,
                           1.3 + 0.5 * leaves.a, blur);
    float hollow = 0.9 * dot(bough.from_middle, bough.from_middle) + 0.5 * dot(spray.from_middle, spray.from_middle) +
                   0.45 * bough.luck.x + 0.3 * spray.luck.x + 0.35 * leaf.luck.x;
    vec3 round = unturned(vec3(unit.x * (1 + 2 * taper), unit.y - 0.7 * taper, sqrt(bulge)));
    vec3 normal = round + 1.2 * bough.from_middle + 0.9 * spray.from_middle + leaf.luck.yzx + vec3(0, 0, 0.3);
    vec3 lobes = abs(fract(0.55 * at + leaves.a * vec3(5, 11, 23)) - 0.5) - 0.25; // so that no crown is a ball
    float faded = min(blur, 1), dent = 0.38 * hollow + 0.36 * (1 - weather.z) * (lobes.x + lobes.y + lobes.z);
    return foliage(far < min(1.02 - 0.1 * faded - dent * (1 - 0.6 * taper), CNB_CROWN_MARGIN), at, normalize(normal),
                   clamp(1 - hollow - 0.35 * faded, 0, 1));
}

// Fronds spread from the middle, and droop as the view becomes level.
foliage palm_crown(float blur) {
    const float FRONDS = 13, TURN = 6.2832;
    vec2 bent = vec2(place.x, place.y + 0.5 * view.z * place.x * place.x);
    float turns = (atan(bent.y, bent.x + 1e-6) / TURN + leaves.a) * FRONDS, far = length(bent);
    float own = fract(0.618 * mod(floor(turns), FRONDS) + 7 * leaves.a);
    float along = far / ((0.8 + 0.28 * own) * (1 - 0.28 * view.z * abs(bent.y) / (far + 1e-3)));
    float aside = (fract(turns) - 0.5) * far * TURN / FRONDS;
    float leaflets = abs(fract(15 * (along - abs(aside))) - 0.5) * clamp(1.5 - 30 * blur, 0, 1);
    float half_width = 0.23 * sqrt(max(along * (1 - along), 0)) * (1 - 1.5 * leaflets) + 0.3 * blur;
    vec3 at = unturned(vec3(place, 0.6));
    return foliage(along < 1 && abs(aside) < half_width, at, normalize(0.7 * at + vec3(4 * aside * view.xy, 0.6)),
                   0.3 + 0.4 * along + 0.4 * own);
}

foliage crown(float blur) {
    return IS_PALM ? palm_crown(blur) : leafy_crown(blur);
}

// From -1 to 1 across the trunk, and beyond those beside it.
float across_trunk() {
    float down = -place.y / max(outline.w * view.z, 1e-3), lean = (leaves.a - 0.5) * (1 - down);
    float half_width = IS_PALM ? 0.05 + 0.02 * down : 0.04 + 0.018 * down * down;
    return down > 0 && down < 1.1 ? (place.x - (IS_PALM ? 0.9 : 0.3) * lean * down) / half_width : 9;
}
