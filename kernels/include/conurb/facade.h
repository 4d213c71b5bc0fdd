/* What a wall or a roof looks like at a point, before any light falls on it. Shaders run this, and C can bake it.
 * Every pattern is filtered to the pixel, and fades to its mean with distance. */
#ifndef CNB_FACADE_H
#define CNB_FACADE_H

#include <conurb/portable.h>
#include <conurb/skin_kinds.h>

/* A skin in words. A colour is the square roots of its linear channels, red lowest, under a byte for something else. */
CNB_SHARED_STRUCT(cnb_cladding) {
    cnb_word wall;  /* one of its colours, and its walling */
    cnb_word kinds; /* bytes: window | door << 4, features, bay_dm, and whether it has colours of its own */
    cnb_word sizes; /* bytes: a window's width and its height, as shares */
    cnb_word glass; /* and its mirror */
    cnb_word trim;
};

CNB_SHARED_STRUCT(cnb_wall) {
    float length_m, height_m, storey_m, floors;
    float bay_m;          /* of the middle, which the other bands keep to multiples of */
    float band_foot_m;    /* where the band in hand begins */
    cnb_word seed, index; /* the building's, and what tells this wall from its others */
    bool is_blank, has_door, is_under_eaves;
};

/* Along a wall and up it, in metres. */
CNB_SHARED_STRUCT(cnb_spot) {
    float x, z, blur_x, blur_z;
    /* How far the line of sight moves for each metre that it goes into the wall, and a sunbeam likewise. With zeros,
     * nothing is recessed. */
    float sight_x, sight_z, sun_x, sun_z;
    float night; /* from 0 to 1, as the lights come on */
};

CNB_SHARED_STRUCT(cnb_surface) {
    cnb_rgb colour;       /* of all but the glass */
    float tilt_x, tilt_z; /* of its normal */
    float sun, sky;       /* the shares that reach it */
    float glazed;         /* the share of the pixel that is glass */
    cnb_rgb glass;
    float mirror, pane; /* `pane` is about 0, and differs from one sheet of glass to the next */
    cnb_rgb glow;       /* of the whole pixel */
};

CNB_SHARED cnb_rgb cnb_coded_colour(cnb_word word) {
    const float r = cnb_byte_share(word, 0), g = cnb_byte_share(word, 1), b = cnb_byte_share(word, 2);
    return CNB_RGB(r * r, g * g, b * b);
}

CNB_SHARED float cnb_fraction(float value) {
    return value - floorf(value);
}

/* 1 while a feature of this size spans some pixels, and 0 once it is smaller than one. */
CNB_SHARED float cnb_sharpness(float size, float blur) {
    return cnb_ramp(1.0f, 0.35f, blur / size);
}

/* How much of a pixel is within `reach` of a line that is `away` from its middle. */
CNB_SHARED float cnb_about(float away, float reach, float blur) {
    return cnb_between(away, -reach, reach, blur);
}

/* Bytes: a course's height in 2 cm, a unit's length in 2 cm, how dark the joints are, and how much the units differ. */
CNB_SHARED cnb_word cnb_bond_of(cnb_word walling) {
    return walling == CNB_WORD(CNB_WALLING_BRICK)      ? 0x70500c04u
           : walling == CNB_WORD(CNB_WALLING_STONE)    ? 0x2c383218u
           : walling == CNB_WORD(CNB_WALLING_PANELS)   ? 0x18409050u
           : walling == CNB_WORD(CNB_WALLING_BOARDS)   ? 0x1060f00au
           : walling == CNB_WORD(CNB_WALLING_RIBS)     ? 0x188018f0u
           : walling == CNB_WORD(CNB_WALLING_TILES)    ? 0x80e00e12u
           : walling == CNB_WORD(CNB_WALLING_SHINGLES) ? 0x7090120cu
           : walling == CNB_WORD(CNB_WALLING_FELT)     ? 0x4020f048u
                                                       : 0x0c00a0a0u;
}

/* Bare walling, in courses, weathered. Each building has its own shade of the colour. */
CNB_SHARED cnb_surface cnb_walling(cnb_word wall, cnb_word seed, cnb_spot spot) {
    const cnb_word walling = wall >> 24, bond = cnb_bond_of(walling);
    const float course_m = 0.02f * CNB_FLOAT(bond & 0xffu), unit_m = 0.02f * CNB_FLOAT(bond >> 8 & 0xffu);
    const bool is_stacked = walling == CNB_WORD(CNB_WALLING_PANELS) || walling == CNB_WORD(CNB_WALLING_RIBS) ||
                            walling == CNB_WORD(CNB_WALLING_TILES);
    const float row = spot.z / course_m, column = spot.x / unit_m + (is_stacked ? 0.0f : 0.5f * floorf(row));
    const float up = cnb_fraction(row) - 0.5f, along = cnb_fraction(column) - 0.5f;
    const float sharp_z = cnb_sharpness(0.5f * course_m, spot.blur_z),
                sharp_x = cnb_sharpness(0.5f * unit_m, spot.blur_x);
    const float bed = sharp_z * cnb_ramp(0.5f - cnb_most(0.035f, spot.blur_z) / course_m, 0.5f, fabsf(up));
    const float perpend = sharp_x * cnb_ramp(0.5f - cnb_most(0.035f, spot.blur_x) / unit_m, 0.5f, fabsf(along));
    const float depth = cnb_byte_share(bond, 2), joint = cnb_most(bed, perpend * (is_stacked ? 1.0f : sharp_z));
    const cnb_word unit = cnb_stir(seed + CNB_WORD(floorf(column)) + 977u * CNB_WORD(floorf(row)));
    const float varied = (cnb_byte_share(unit, 0) - 0.5f) * cnb_byte_share(bond, 3) *
                         cnb_sharpness(course_m, spot.blur_z) * cnb_sharpness(unit_m, spot.blur_x);

    /* Two slow waves, out of step, stand for stains. */
    const float phase = 9.0f * cnb_byte_share(seed, 3),
                drift = fabsf(cnb_fraction(0.083f * spot.z + 0.031f * spot.x + phase) - 0.5f);
    const float stain = (fabsf(cnb_fraction(0.19f * spot.x + 1.3f * drift - phase) - 0.5f) + drift - 0.5f) *
                        cnb_sharpness(3.0f, spot.blur_x);
    const float shade =
        (0.82f + 0.3f * cnb_byte_share(seed, 2)) * (1.0f + varied + stain * (0.14f + 0.4f * cnb_byte_share(bond, 3)));

    cnb_surface surface;
    surface.colour = cnb_dimmed(cnb_coded_colour(wall), shade * (1.0f - 0.6f * depth * joint));
    surface.tilt_x = depth * along * (is_stacked && unit_m < 1.0f ? 1.6f * sharp_x : perpend);
    surface.tilt_z = 1.5f * depth * up * bed;
    surface.sun = surface.sky = 1.0f;
    surface.glazed = surface.mirror = surface.pane = 0.0f;
    surface.glass = surface.glow = CNB_RGB(0.0f, 0.0f, 0.0f);
    return surface;
}

/* A flat roof's parapet. `inside_m` is how far the spot is from the edge, and `deck_m` how far the place is that the
 * line of sight reaches below the coping. */
CNB_SHARED cnb_surface cnb_add_parapet(cnb_surface surface, cnb_word wall, float inside_m, float deck_m, float blur_m) {
    const float sharp = cnb_sharpness(3.0f, blur_m), coping = sharp * cnb_between(inside_m, -9.0f, 0.35f, blur_m);
    const float upstand = sharp * cnb_between(deck_m, -9.0f, 0.35f, blur_m);
    const cnb_rgb stone = cnb_blend(cnb_coded_colour(wall), CNB_RGB(0.42f, 0.41f, 0.39f), 0.55f);
    surface.colour = cnb_dimmed(surface.colour, 1.0f - 0.3f * sharp * cnb_ramp(1.6f, 0.3f, deck_m));
    surface.colour = cnb_blend(cnb_blend(surface.colour, cnb_dimmed(stone, 0.4f), upstand), stone, coping);
    return surface;
}

/* The cell of one bay and one storey that a spot is in, and its opening. Lengths are metres. */
CNB_SHARED_STRUCT(cnb_cell_view) {
    float bay_m, column, row; /* the last two with their fractions */
    float x, z;               /* from the middle of the opening */
    float half_x, half_z, middle_z;
    float sharp; /* for joinery */
    cnb_word window, door, chance;
};

CNB_SHARED cnb_cell_view cnb_find_cell(cnb_cladding skin, cnb_wall wall, cnb_spot spot) {
    const float merged = cnb_most(floorf(0.1f * CNB_FLOAT(skin.kinds >> 16 & 0xffu) / wall.bay_m + 0.5f), 1.0f);
    const float bays = cnb_most(floorf(floorf(wall.length_m / wall.bay_m + 0.5f) / merged + 0.4f), 1.0f);
    cnb_cell_view cell;
    cell.bay_m = wall.length_m / bays;
    cell.column = spot.x / cell.bay_m;
    cell.row = spot.z / wall.storey_m;
    cell.chance =
        cnb_stir(wall.seed + 7919u * wall.index + CNB_WORD(floorf(cell.column)) + 131u * CNB_WORD(floorf(cell.row)));
    cell.sharp = cnb_sharpness(0.45f, cnb_most(spot.blur_x, spot.blur_z));
    cell.window = skin.kinds & 15u;

    const cnb_word door = skin.kinds >> 4 & 15u;
    const float door_bay =
        floorf(bays * (door == CNB_WORD(CNB_DOOR_GLAZED) ? 0.5f : 0.99f * cnb_byte_share(wall.seed, 0)));
    const bool is_door_bay =
        floorf(cell.column) == door_bay ||
        (door == CNB_WORD(CNB_DOOR_ROLLER) && cnb_fraction(0.5f * (floorf(cell.column) - door_bay)) == 0.0f);
    cell.door = wall.has_door && is_door_bay && floorf(cell.row) == 0.0f ? door : 0u;

    const float height = cnb_byte_share(skin.sizes, 1);
    const bool is_shop = cell.window == CNB_WORD(CNB_WINDOW_SHOP),
               has_opening = cell.window != 0u && !wall.is_blank && wall.length_m > 1.0f;
    cell.half_x = has_opening ? 0.5f * cell.bay_m * cnb_byte_share(skin.sizes, 0) : 0.0f;
    cell.half_z = 0.5f * height * wall.storey_m;
    cell.middle_z = cell.half_z + (1.0f - height) * wall.storey_m * (is_shop ? 0.25f : 0.62f);
    if (cell.door != 0u) {
        const bool is_single = cell.door == CNB_WORD(CNB_DOOR_PANELLED);
        cell.half_x = cnb_least(is_single ? 0.55f : 2.4f, 0.42f * cell.bay_m);
        cell.half_z = cell.middle_z = is_single ? 1.12f : 0.38f * wall.storey_m;
    }
    cell.x = (cnb_fraction(cell.column) - 0.5f) * cell.bay_m;
    cell.z = cnb_fraction(cell.row) * wall.storey_m - cell.middle_z;
    return cell;
}

/* How far inside its opening a point of a cell is. */
CNB_SHARED float cnb_inside_opening(cnb_cell_view cell, float x, float z) {
    const float radius = cell.window == CNB_WORD(CNB_WINDOW_ARCHED) ? cnb_least(cell.half_x, cell.half_z) : 0.0f;
    const float aside = fabsf(x) - cell.half_x + radius, above = z - cell.half_z + radius;
    const float square = cnb_least(cell.half_x - fabsf(x), cell.half_z - fabsf(z));
    return aside > 0.0f && above > 0.0f ? radius - sqrtf(aside * aside + above * above) : square;
}

CNB_SHARED bool cnb_has(cnb_cladding skin, cnb_word feature) {
    return (skin.kinds >> 8 & feature) != 0u;
}

/* For what covers a share of the pixel, and hides the relief behind it. */
CNB_SHARED cnb_surface cnb_smoothed(cnb_surface surface, float share) {
    surface.tilt_x *= 1.0f - share;
    surface.tilt_z *= 1.0f - share;
    return surface;
}

CNB_SHARED cnb_rgb cnb_paint_colour(cnb_word chance) {
    const cnb_word hue = chance >> 29;
    return hue < 3u    ? CNB_RGB(0.55f, 0.025f, 0.02f)
           : hue < 4u  ? CNB_RGB(0.7f, 0.42f, 0.03f)
           : hue < 5u  ? CNB_RGB(0.015f, 0.2f, 0.09f)
           : hue < 6u  ? CNB_RGB(0.02f, 0.11f, 0.36f)
           : hue == 6u ? CNB_RGB(0.55f, 0.53f, 0.48f)
                       : CNB_RGB(0.03f, 0.03f, 0.035f);
}

/* Bands, sills, shutters and cornices: all that lies on the wall's own plane. */
CNB_SHARED cnb_surface cnb_dress_wall(cnb_surface surface, cnb_cladding skin, cnb_wall wall, cnb_cell_view cell,
                                      cnb_spot spot) {
    const cnb_rgb trim = cnb_coded_colour(skin.trim);
    const float blur_row = spot.blur_z / wall.storey_m;
    const float band =
        cnb_has(skin, CNB_HAS_BANDS) && !wall.is_blank ? cnb_stripes(cell.row + 0.52f, 0.09f, blur_row) : 0.0f;

    const bool has_sill =
        (cell.window == CNB_WORD(CNB_WINDOW_SASH) || cell.window == CNB_WORD(CNB_WINDOW_ARCHED)) && cell.half_x > 0.0f;
    const float beside = has_sill ? cell.sharp * cnb_about(cell.x, cell.half_x + 0.12f, spot.blur_x) : 0.0f;
    const float ledge = beside * cnb_about(cell.z, cell.half_z + (cell.z > 0.0f ? 0.22f : 0.1f), spot.blur_z);
    const float drip = beside * cnb_ramp(-0.45f, -0.1f, cell.z + cell.half_z) * (cell.z < 0.0f ? 1.0f - ledge : 0.0f);
    const float surround = beside * cnb_between(cnb_inside_opening(cell, cell.x, cell.z), -0.14f, 9.0f, spot.blur_x);
    const float opening_m2 = 4.0f * cell.half_x * cell.half_z,
                solid_m2 = cell.bay_m * wall.storey_m - 0.99f * opening_m2;
    const float mean_stone = has_sill ? cnb_least((0.64f * cell.half_x + 0.48f * cell.half_z) / solid_m2, 1.0f) : 0.0f;
    const float stone =
        (cell.window == CNB_WORD(CNB_WINDOW_ARCHED) ? surround : ledge) + (1.0f - cell.sharp) * mean_stone;

    const float below_top_m = wall.height_m - spot.z;
    const bool has_cornice = cnb_has(skin, CNB_HAS_CORNICE) && !wall.is_blank;
    const float cornice =
        cnb_between(below_top_m, -9.0f, has_cornice ? 0.6f : 0.15f, spot.blur_z) * (has_cornice ? 1.0f : 0.5f);
    const float overhung =
        has_cornice || wall.is_under_eaves
            ? cnb_between(below_top_m, has_cornice ? 0.6f : -9.0f, has_cornice ? 0.95f : 0.4f, spot.blur_z + 0.1f)
            : 0.0f;
    const float trimmed = cnb_most(cnb_most(band, stone), cornice);
    surface = cnb_smoothed(surface, trimmed);
    surface.colour = cnb_blend(surface.colour, trim, trimmed);
    surface.tilt_z +=
        cornice * cell.sharp * (cnb_fraction(below_top_m * 4.0f) - 0.6f) + ledge * (cell.z < 0.0f ? 0.7f : 0.0f);
    surface.sun *= 1.0f - 0.85f * overhung;
    surface.sky *= 1.0f - 0.35f * overhung - 0.3f * drip;
    surface.colour =
        cnb_dimmed(surface.colour, 1.0f - 0.12f * drip -
                                       0.35f * cnb_between(spot.z, -99.0f, wall.has_door ? 0.25f : 0.0f, spot.blur_z));

    const float open = cnb_has(skin, CNB_HAS_SHUTTERS) && cell.door == 0u && cell.row < wall.floors ? 1.0f : 0.0f;
    const float leaves =
        cnb_about(cell.x, 1.9f * cell.half_x, spot.blur_x) * cnb_about(cell.z, cell.half_z, spot.blur_z);
    const float shutter =
        open * cnb_lerp(cnb_least(0.9f * opening_m2 / solid_m2, 1.0f), leaves, cnb_sharpness(1.0f, spot.blur_x));
    const cnb_rgb paint = cnb_blend(cnb_paint_colour(wall.seed << 9 | 0x80000000u), CNB_RGB(0.12f, 0.1f, 0.07f), 0.65f);
    surface.colour = cnb_blend(surface.colour, paint, shutter);
    surface.tilt_z += shutter * cnb_sharpness(0.06f, spot.blur_z) * (cnb_fraction(spot.z * 12.0f) - 0.5f);
    return surface;
}

/* The light in a room. Floors of offices are lit in runs, and homes room by room. As rooms grow too small to see, they
 * merge into their run, and runs into the building's mean. */
CNB_SHARED cnb_rgb cnb_room_light(cnb_cladding skin, cnb_wall wall, cnb_cell_view cell, cnb_spot spot) {
    const bool is_office = cnb_has(skin, CNB_HAS_OFFICES), is_shop = cell.window == CNB_WORD(CNB_WINDOW_SHOP);
    const float run_rows = is_office ? 1.0f : 2.0f;
    const cnb_word building = cnb_stir(wall.seed ^ 0x51u);
    const cnb_word storey = cnb_stir(building + CNB_WORD(floorf(cell.row / run_rows)));
    const float run_m = is_office ? 7.0f + 22.0f * cnb_byte_share(storey, 0) : 6.5f;
    const float runs_along = (floorf(cell.column) + 0.5f) / cnb_most(floorf(run_m / cell.bay_m), 1.0f);
    const cnb_word run =
        cnb_stir(storey + 613u * wall.index + CNB_WORD(floorf(runs_along + cnb_byte_share(storey, 1))));

    /* The shares of rooms that are lit in the building and in the run. On some office floors, all the runs agree. */
    const float busy = cnb_byte_share(building, 0), working = 0.04f + 0.55f * busy * busy;
    const float usual = spot.night * (is_shop ? 0.85f : is_office ? working : 0.14f + 0.2f * busy);
    const float lure = cnb_byte_share(is_office && storey < 0x48000000u ? storey : run, 2);
    const float stray = 0.04f * spot.night, office_share = stray + 0.85f * (lure < usual ? 1.0f : 0.0f);
    const float run_share = is_shop ? usual : is_office ? office_share : 2.0f * usual * lure;
    const float mean_share = is_office && !is_shop ? stray + 0.85f * usual : usual;

    const float power = 0.55f + 1.5f * cnb_byte_share(run, 1), bulb = 0.3f + 1.4f * cnb_byte_share(cell.chance, 2);
    const float room =
        cnb_byte_share(cell.chance, 1) < run_share ? power * cnb_lerp(bulb, 1.0f, is_office ? 0.6f : 0.0f) : 0.0f;
    const float blur_row = spot.blur_z / wall.storey_m;
    const float rooms = cnb_sharpness(1.3f, cnb_most(spot.blur_x / cell.bay_m, blur_row));
    const float runs = cnb_sharpness(1.5f, cnb_most(spot.blur_x / run_m, blur_row / run_rows));
    const float level = cnb_lerp(cnb_lerp(1.3f * mean_share, power * run_share, runs), room, rooms);

    const float own = cnb_lerp(0.35f, cnb_byte_share(is_office ? run : cell.chance, 3), is_office ? runs : rooms);
    const float coolness = is_office ? 0.8f * cnb_byte_share(building, 1) + 0.3f * own : 0.1f + 0.8f * own * own * own;
    const cnb_rgb warm =
        cnb_blend(CNB_RGB(1.0f, 0.46f, 0.14f), CNB_RGB(1.0f, 0.8f, 0.48f), cnb_ramp(0.0f, 0.5f, coolness));
    return cnb_dimmed(cnb_blend(warm, CNB_RGB(0.6f, 0.85f, 1.0f), cnb_ramp(0.5f, 1.0f, coolness)), level);
}

/* What is behind a pane, as a share of its room's light: a ceiling with lamps, a floor, walls and furniture. */
CNB_SHARED float cnb_room_shade(cnb_cladding skin, cnb_cell_view cell, cnb_spot spot, float x, float z) {
    const bool is_open_plan = cnb_has(skin, CNB_HAS_OFFICES) || cell.window == CNB_WORD(CNB_WINDOW_SHOP);
    const float above_m = z + cell.middle_z, ceiling_m = cell.middle_z + cell.half_z + 0.2f,
                room_m = is_open_plan ? 8.0f : 3.5f;
    const float level_m = (spot.sight_z > 0.0f ? ceiling_m - above_m : above_m) / (fabsf(spot.sight_z) + 1e-3f);
    const float side_m =
        ((is_open_plan ? 6.0f : 0.5f * cell.bay_m) - (spot.sight_x > 0.0f ? x : -x)) / (fabsf(spot.sight_x) + 1e-3f);
    const float depth_m = cnb_least(cnb_least(level_m, side_m), room_m), along_m = spot.x + depth_m * spot.sight_x;
    const float lamps = cnb_stripes(depth_m / 2.2f, 0.16f, spot.blur_z / (fabsf(spot.sight_z) + 0.02f)) *
                        cnb_stripes(along_m / 2.4f, 0.55f, spot.blur_x);
    const float wall = (depth_m == room_m ? 0.2f : 0.3f) + 0.6f * (above_m + depth_m * spot.sight_z) / ceiling_m;
    const float shell = depth_m < level_m     ? wall
                        : spot.sight_z < 0.0f ? 0.6f
                        : is_open_plan        ? 0.5f + 4.5f * lamps
                                              : 1.3f - 0.15f * depth_m;

    const cnb_word piece = cnb_stir(cell.chance + CNB_WORD(floorf(1.3f * (x + 1.2f * spot.sight_x) + 9.0f)));
    const float tall_m = 0.5f + 1.5f * cnb_byte_share(piece, 0) * cnb_byte_share(piece, 1);
    const float furniture =
        level_m > 1.2f ? cnb_between(above_m + 1.2f * spot.sight_z, -99.0f, tall_m, spot.blur_z) : 0.0f;
    return cnb_lerp(0.47f, cnb_lerp(shell, 0.04f + 0.3f * cnb_byte_share(piece, 2), furniture),
                    cnb_sharpness(0.8f, spot.blur_z));
}

/* What the line of sight finds at the back of an opening. */
CNB_SHARED_STRUCT(cnb_recess) {
    float x, z, inside_m; /* where it arrives, and how far that is from the opening's edge */
    float back, reveal;   /* the shares of the pixel that show the back and the sides */
};

CNB_SHARED float cnb_recess_m(cnb_cell_view cell) {
    return cell.window == CNB_WORD(CNB_WINDOW_CURTAIN) ? 0.07f : 0.24f;
}

CNB_SHARED cnb_recess cnb_look_in(cnb_wall wall, cnb_cell_view cell, cnb_spot spot) {
    const float blur = 0.5f * (spot.blur_x + spot.blur_z), blur_row = spot.blur_z / wall.storey_m;
    const float across = cnb_stripes(cell.column, 2.0f * cell.half_x / cell.bay_m, spot.blur_x / cell.bay_m);
    const float up =
        cnb_stripes(cell.row + 0.5f - cell.middle_z / wall.storey_m, 2.0f * cell.half_z / wall.storey_m, blur_row);
    const float inside_m = cnb_inside_opening(cell, cell.x, cell.z);
    const float arch = cell.window == CNB_WORD(CNB_WINDOW_ARCHED)
                           ? cnb_lerp(1.0f, cnb_ramp(-0.5f, 0.5f, inside_m / blur), cell.sharp)
                           : 1.0f;
    const float opening = cnb_between(cell.row, -99.0f, wall.floors, blur_row) * cnb_least(across * up, arch);
    cnb_recess recess;
    recess.x = cell.x + cnb_recess_m(cell) * spot.sight_x;
    recess.z = cell.z + cnb_recess_m(cell) * spot.sight_z;
    recess.inside_m = cnb_inside_opening(cell, recess.x, recess.z);
    recess.reveal =
        opening * cell.sharp * cnb_ramp(0.0f, 1.0f, (cnb_least(inside_m, 0.5f * blur) - recess.inside_m) / blur);
    recess.back = opening - recess.reveal;
    return recess;
}

/* Between piers, the wall above and below each window is darker. */
CNB_SHARED cnb_surface cnb_darken_spandrels(cnb_surface surface, cnb_cladding skin, cnb_cell_view cell,
                                            cnb_recess recess, cnb_spot spot) {
    const float column = cnb_stripes(cell.column, 2.0f * cell.half_x / cell.bay_m, spot.blur_x / cell.bay_m);
    const float opening = recess.back + recess.reveal, share = cnb_most(column - opening, 0.0f) / (1.001f - opening);
    const cnb_rgb dark = cnb_dimmed(cnb_blend(surface.colour, cnb_coded_colour(skin.trim), 0.5f), 0.5f);
    surface.colour = cnb_blend(surface.colour, dark, cnb_has(skin, CNB_HAS_PIERS) ? share : 0.0f);
    return surface;
}

/* The normals of an opening's edge and sides, and the shadow that it casts on its back. */
CNB_SHARED cnb_surface cnb_shade_recess(cnb_surface surface, cnb_wall wall, cnb_cell_view cell, cnb_recess recess,
                                        cnb_spot spot) {
    const float blur = 0.5f * (spot.blur_x + spot.blur_z), depth_m = cnb_recess_m(cell);
    const float edge = cell.half_x > 0.0f && cell.row < wall.floors
                           ? cnb_about(cnb_inside_opening(cell, cell.x, cell.z), 0.06f, blur)
                           : 0.0f;
    const float turn = 6.0f * recess.reveal + 6.0f * depth_m * cell.sharp * edge;
    const bool is_jamb = cell.half_x - fabsf(recess.x) < cell.half_z - fabsf(recess.z);
    surface = cnb_smoothed(surface, recess.back);
    surface.tilt_x += is_jamb ? (recess.x > 0.0f ? -turn : turn) : 0.0f;
    surface.tilt_z += is_jamb ? 0.0f : recess.z > 0.0f ? -turn : turn;
    const float beam_m = cnb_inside_opening(cell, recess.x - depth_m * spot.sun_x, recess.z - depth_m * spot.sun_z);
    surface.sun *= 1.0f - recess.back * cell.sharp * cnb_ramp(0.5f, -0.5f, beam_m / (blur + 0.03f));
    surface.sky *= 1.0f - 0.1f * recess.back - 0.35f * recess.reveal;
    return surface;
}

/* The share of an opening's back that is frame and bars. */
CNB_SHARED float cnb_joinery(cnb_cell_view cell, cnb_recess recess, cnb_spot spot) {
    const bool has_bars = cell.window == CNB_WORD(CNB_WINDOW_SASH) || cell.window == CNB_WORD(CNB_WINDOW_ARCHED);
    const float panes = cnb_most(floorf(cell.half_x * (has_bars ? 3.4f : 1.4f) + 0.5f), 1.0f);
    const float pane_m = cnb_most(2.0f * cell.half_x / panes, 0.01f), frame_m = 0.25f * cnb_recess_m(cell);
    const float mullion =
        cnb_about((cnb_fraction((recess.x + cell.half_x) / pane_m + 0.5f) - 0.5f) * pane_m, 0.025f, spot.blur_x);
    const float transom = has_bars ? cnb_about(recess.z - 0.15f * cell.half_z, 0.03f, spot.blur_z) : 0.0f;
    const float frame = cnb_between(recess.inside_m, -9.0f, frame_m, 0.5f * (spot.blur_x + spot.blur_z));
    const float mean = (has_bars ? 0.06f : 0.01f) + 0.9f * frame_m / cnb_most(cell.half_x, 0.3f) +
                       frame_m / cnb_most(cell.half_z, 0.3f);
    return cnb_lerp(mean, cnb_most(cnb_most(mullion, transom), frame), cell.sharp);
}

/* A door's leaf or a louvre. */
CNB_SHARED cnb_surface cnb_close_opening(cnb_surface surface, cnb_cladding skin, cnb_wall wall, cnb_cell_view cell,
                                         cnb_recess recess, cnb_spot spot) {
    const bool is_panelled = cell.door == CNB_WORD(CNB_DOOR_PANELLED);
    const cnb_rgb slat = cnb_coded_colour(cell.door == 0u ? skin.glass : skin.trim);
    const float slope =
        cnb_sharpness(0.15f, spot.blur_z) * (cnb_fraction(recess.z * (is_panelled ? 1.4f : 4.0f)) - 0.5f);
    const cnb_rgb leaf = is_panelled ? cnb_dimmed(cnb_paint_colour(wall.seed << 5), 0.45f) : slat;
    surface.colour = cnb_blend(surface.colour, cnb_dimmed(leaf, 0.8f + 0.4f * slope), recess.back);
    surface.tilt_z += recess.back * slope;
    return surface;
}

/* A window: its frame, its blind, and the room behind. */
CNB_SHARED cnb_surface cnb_glaze_opening(cnb_surface surface, cnb_cladding skin, cnb_wall wall, cnb_cell_view cell,
                                         cnb_recess recess, cnb_spot spot) {
    const float framed = recess.back * cnb_joinery(cell, recess, spot);
    surface.glazed = recess.back - framed;
    surface.colour = cnb_blend(surface.colour, cnb_coded_colour(skin.trim), framed / (1.001f - surface.glazed));

    const float rooms = cnb_sharpness(1.0f, cnb_most(spot.blur_x / cell.bay_m, spot.blur_z / wall.storey_m));
    const float drawn = cnb_byte_share(cell.chance, 0), hem_m = cell.half_z * (1.0f - 2.4f * drawn * drawn * drawn);
    const float blind = cell.window == CNB_WORD(CNB_WINDOW_SHOP)
                            ? 0.0f
                            : cnb_lerp(0.28f, cnb_between(recess.z, hem_m, 99.0f, spot.blur_z), rooms);
    const float shade = cnb_lerp(cnb_room_shade(skin, cell, spot, recess.x, recess.z), 0.7f, blind);
    surface.mirror = cnb_byte_share(skin.glass, 3);
    surface.glass = cnb_blend(cnb_dimmed(cnb_coded_colour(skin.glass), shade), CNB_RGB(0.42f, 0.4f, 0.35f),
                              blind * cnb_ramp(0.6f, -0.3f, surface.mirror));
    surface.pane = rooms * (cnb_byte_share(cell.chance, 3) - 0.5f);
    surface.glow = cnb_dimmed(cnb_room_light(skin, wall, cell, spot), surface.glazed * shade + 0.3f * recess.reveal);
    return surface;
}

/* On every other bay. */
CNB_SHARED cnb_surface cnb_hang_balconies(cnb_surface surface, cnb_cladding skin, cnb_wall wall, cnb_cell_view cell,
                                          cnb_spot spot) {
    const float blur_row = spot.blur_z / wall.storey_m, blur_column = spot.blur_x / cell.bay_m;
    const float stack = cnb_has(skin, CNB_HAS_BALCONIES) && !wall.is_blank && cell.row < wall.floors
                            ? cnb_stripes(0.5f * cell.column + 0.25f, 0.46f, 0.5f * blur_column)
                            : 0.0f;
    const float rail =
        stack * cnb_stripes(cell.row + 0.33f - 0.5f * spot.sight_z / (wall.storey_m * (1.0f + fabsf(spot.sight_z))),
                            0.36f, blur_row);
    const float behind_rail = cnb_ramp(-1.0f, 1.0f, (0.35f * wall.storey_m - cell.middle_z) / (cell.half_z + 0.01f));
    const float hidden = cnb_lerp(stack * behind_rail, rail, cnb_sharpness(0.7f, blur_row));
    surface = cnb_smoothed(surface, rail);
    surface.glazed *= 1.0f - hidden;
    surface.glow = cnb_dimmed(surface.glow, 1.0f - hidden);
    surface.colour =
        cnb_blend(surface.colour, cnb_coded_colour(skin.trim), cnb_least(rail / (1.001f - surface.glazed), 1.0f));
    surface.sun = cnb_lerp(surface.sun * (1.0f - 0.75f * stack), 1.0f, rail);
    surface.sky = cnb_lerp(surface.sky * (1.0f - 0.4f * stack), 1.0f, rail);
    return surface;
}

/* Whether a point of the unit square is on a made-up letter, of upright and level strokes. */
CNB_SHARED bool cnb_is_inked(cnb_word letter, float x, float z) {
    const cnb_word column = CNB_WORD(floorf(4.0f * x)) & 3u, row = CNB_WORD(4.99f * cnb_ramp(0.0f, 1.0f, z));
    const cnb_word strokes = letter | (letter >> 8 & letter >> 16) | ((letter & 0x1000000u) != 0u ? 3u : 0x10u);
    const bool is_upright =
        (strokes >> (2u * column + (z < 0.5f ? 0u : 1u)) & 1u) != 0u && (column != 1u || (letter & 0xc0u) == 0u);
    const bool is_level = (row & 1u) == 0u && (letter >> (26u + row) & 1u) != 0u;
    return x > 0.0f && x < 0.75f && z > 0.0f && z < 1.0f && (is_upright || is_level);
}

/* A board over each shop. A skin with no windows is all sign, with a letter for each storey. */
CNB_SHARED cnb_surface cnb_paint_signs(cnb_surface surface, cnb_cladding skin, cnb_wall wall, cnb_cell_view cell,
                                       cnb_spot spot) {
    const bool is_upright = cell.window == 0u;
    const float shops = cnb_most(floorf(wall.length_m / 7.0f), 1.0f), shop_m = wall.length_m / shops,
                along = spot.x / shop_m;
    const cnb_word shop = cnb_stir(wall.seed + (is_upright ? 0u : 31u * wall.index) + CNB_WORD(floorf(along)));
    const float fascia = cnb_between(cell.row, 0.8f, 0.98f, spot.blur_z / wall.storey_m) *
                         cnb_stripes(along, 0.95f, spot.blur_x / shop_m);
    const float sign = !cnb_has(skin, CNB_HAS_SIGNS) || wall.is_blank ? 0.0f : is_upright ? 1.0f : fascia;

    const float letter = is_upright ? 1.15f * along - 0.2f : (cnb_fraction(along) - 0.5f) * shop_m * 3.0f;
    const float line = is_upright ? 1.4f * cnb_fraction(cell.row) - 0.2f : 10.0f * (cell.row - 0.84f);
    const bool is_in_name =
        is_upright || fabsf(floorf(letter) + 0.5f) < cnb_least(2.0f + 5.0f * cnb_byte_share(shop, 0), 1.3f * shop_m);
    const cnb_word glyph = cnb_stir(shop + CNB_WORD(floorf(is_upright ? cell.row : letter)));
    const float ink = cnb_lerp(0.15f, is_in_name && cnb_is_inked(glyph, cnb_fraction(letter), line) ? 1.0f : 0.0f,
                               cnb_sharpness(0.16f, spot.blur_x));
    const cnb_rgb letters =
        (shop >> 29) % 3u == 0u && shop >> 30 != 0u ? CNB_RGB(0.2f, 0.015f, 0.01f) : CNB_RGB(0.8f, 0.74f, 0.55f);
    const cnb_rgb board = cnb_blend(cnb_dimmed(cnb_paint_colour(shop), 0.55f), letters, ink);
    surface.colour = cnb_blend(surface.colour, board, sign);
    surface.glazed *= 1.0f - sign;
    surface = cnb_smoothed(surface, sign);
    surface.glow = cnb_blend(surface.glow, cnb_dimmed(board, 2.4f * spot.night), sign);
    return surface;
}

CNB_SHARED cnb_surface cnb_floodlight(cnb_surface surface, cnb_cladding skin, cnb_wall wall, cnb_spot spot) {
    const cnb_word lamp = cnb_stir(wall.seed ^ 0x77u);
    const cnb_rgb beam =
        (lamp & 3u) == 0u
            ? cnb_blend(cnb_paint_colour(lamp), CNB_RGB(0.1f, 0.35f, 0.9f), (lamp & 4u) == 0u ? 0.8f : 0.15f)
            : cnb_blend(CNB_RGB(0.9f, 0.58f, 0.24f), CNB_RGB(0.62f, 0.72f, 0.8f), cnb_byte_share(lamp, 1));
    const float rise =
        cnb_ramp(0.0f, 1.0f, (spot.z - wall.band_foot_m) / cnb_most(wall.height_m - wall.band_foot_m, 1.0f));
    const float flood = cnb_has(skin, CNB_HAS_FLOODLIGHTS)
                            ? spot.night * (1.0f - surface.glazed) * cnb_lerp(0.75f, 0.1f, sqrtf(rise))
                            : 0.0f;
    surface.glow = cnb_blend(surface.glow, cnb_dimmed(beam, 0.35f + 1.5f * surface.colour.g), flood);
    return surface;
}

/* Everything on a wall, given its bare walling. */
CNB_SHARED cnb_surface cnb_facade(cnb_surface walling, cnb_cladding skin, cnb_wall wall, cnb_spot spot) {
    const cnb_cell_view cell = cnb_find_cell(skin, wall, spot);
    const cnb_recess recess = cnb_look_in(wall, cell, spot);
    cnb_surface surface =
        cnb_dress_wall(cnb_darken_spandrels(walling, skin, cell, recess, spot), skin, wall, cell, spot);
    surface = cnb_shade_recess(surface, wall, cell, recess, spot);
    if (cell.door == 0u ? cell.window == CNB_WORD(CNB_WINDOW_LOUVRE) : cell.door != CNB_WORD(CNB_DOOR_GLAZED))
        surface = cnb_close_opening(surface, skin, wall, cell, recess, spot);
    else
        surface = cnb_glaze_opening(surface, skin, wall, cell, recess, spot);
    surface = cnb_paint_signs(cnb_hang_balconies(surface, skin, wall, cell, spot), skin, wall, cell, spot);
    return cnb_floodlight(surface, skin, wall, spot);
}

#endif
