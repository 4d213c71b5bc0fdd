// Cuts a tree out of its quad. Lengths are in radii of its crown, from that crown's middle.
#include "noise.glsl"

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
    return vec3(seen.x * view.xy + vec2(view.y, -view.x) * (seen.z * view.z - seen.y * view.w), seen.y * view.z + seen.z * view.w);
}

// From the middle of the cell that holds a point, in a lattice that lies askew; less as its cells near a pixel.
vec3 in_cell(vec3 at, float cells, float blur) {
    const mat3 SKEW = mat3(0.8, 0.36, 0.48, -0.6, 0.48, 0.64, 0, -0.8, 0.6);
    return (fract(SKEW * at * cells + leaves.a * vec3(17, 29, 43)) - 0.5) * SKEW * clamp(1.5 - 2 * cells * blur, 0, 1);
}

// Boughs, sprays and leaves are balls in three lattices, each bent by the finer one. They are fixed in the world, so the
// crown turns as the viewer goes round it.
foliage leafy_crown(float blur) {
    vec2 unit = vec2(place.x, place.y / (place.y > 0 ? outline.x : outline.y));
    float taper = outline.z * max(unit.y, 0), far = mix(length(unit), abs(unit.x) + unit.y, unit.y > 0 ? outline.z : 0);
    float bulge = sqrt(max(1 - far * far, 0));
    vec3 at = unturned(vec3(place, bulge * (1 - taper))), layered = at * vec3(1, 1, 1.2 + 1.3 * weather.z);
    vec3 leaf = in_cell(layered + 0.06 * abs(fract(3.1 * at.yzx) - 0.5), 3.9 * middle.w, blur);
    vec3 spray = in_cell(layered + 0.4 / middle.w * leaf + 0.2 * abs(fract(1.3 * at.zxy) - 0.5), 4.3, blur);
    vec3 bough = in_cell(layered + 0.26 * spray, 1.25 + 0.5 * leaves.a, blur);
    float hollow = 0.95 * dot(bough, bough) + 0.6 * dot(spray, spray) + 0.5 * dot(leaf, leaf);
    vec3 round = unturned(vec3(unit.x * (1 + 2 * taper), unit.y - 0.7 * taper, bulge));
    float fullness = 1.09 - 0.13 * min(blur, 1) - 0.36 * hollow * (1 - 0.6 * taper);
    return foliage(far < fullness, at, normalize(round + bough + 0.8 * spray + 0.9 * leaf + vec3(0, 0, 0.3)),
                   clamp(1.15 - hollow - 0.25 * min(2 * blur, 1), 0, 1));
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
    float half_width = IS_PALM ? 0.05 + 0.02 * down : 0.05 + 0.025 * down * down;
    return down > 0 && down < 1.1 ? (place.x - (IS_PALM ? 0.9 : 0.3) * lean * down) / half_width : 9;
}
