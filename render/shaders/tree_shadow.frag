#version 450
#include "interface.h"
#include "crown.glsl"

void main() {
    if (!crown(max(fwidth(place.x), 0.12)).is_hit && abs(across_trunk()) > 1)
        discard;
}
