// What tile.vert hands to the shaders of blocks, country and water.
layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec2 slope;
layout(location = 2) in vec3 climate; // moisture, degrees Celsius, and the depth of water
layout(location = 3) flat in uint material;
layout(location = 0) out vec4 pixel;
