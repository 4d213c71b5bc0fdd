#include "mesh/surfaces.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Empties the mesh and makes room in it. Returns the scratch, or NULL when out of memory. */
static void *reserve(cnb_mesh *mesh, size_t patches, size_t prisms, size_t scratch_bytes) {
    const size_t bytes = patches * sizeof(cnb_patch) + prisms * sizeof(cnb_prism) + scratch_bytes + 1;
    if (bytes > mesh->memory_bytes) {
        cnb_mesh_free(mesh);
        mesh->memory = malloc(2 * bytes);
        if (!mesh->memory)
            return NULL;
        mesh->memory_bytes = 2 * bytes;
    }
    mesh->patch_count = mesh->prism_count = 0;
    mesh->patches = mesh->memory;
    mesh->prisms = (cnb_prism *)(mesh->patches + patches);
    return mesh->prisms + prisms;
}

void cnb_mesh_free(cnb_mesh *mesh) {
    free(mesh->memory);
    *mesh = (cnb_mesh){0};
}

size_t cnb_most_patches(const cnb_tables *city, size_t district) {
    size_t patches = 4 * (size_t)city->districts.rows[CNB_KERBS][district];
    return patches;
}

static float metres_from(int32_t origin_mm, int32_t world_mm) {
    return 0.001f * (float)((int64_t)world_mm - origin_mm);
}

static void add_prisms(const cnb_buildings *buildings, cnb_mesh *mesh) {
    const cnb_position origin = mesh->origin;
    for (size_t row = 0; row < buildings->count; row++) {
        cnb_prism prism = {.base = {metres_from(origin.x_mm, buildings->x_mm[row]),
                                    metres_from(origin.y_mm, buildings->y_mm[row]),
                                    metres_from(origin.z_mm, buildings->z_mm[row])},
                           .height_dm = buildings->height_dm[row],
                           .floors = buildings->floors[row],
                           .style = buildings->style[row],
                           .seed = buildings->seed[row]};
        for (int corner = 0; corner < 4; corner++) {
            prism.corners_cm[corner][0] = buildings->dx_cm[corner][row];
            prism.corners_cm[corner][1] = buildings->dy_cm[corner][row];
        }
        mesh->prisms[mesh->prism_count++] = prism;
    }
}

bool cnb_mesh_district(const cnb_tables *city, size_t district, cnb_mesh *mesh, cnb_error *error) {
    const cnb_tables rows = cnb_district_rows(city, district);
    void *scratch =
        reserve(mesh, cnb_most_patches(city, district), rows.buildings.count, cnb_surface_scratch_bytes(&rows));
    if (!scratch)
        return CNB_OUT_OF_MEMORY(error, "a district's mesh");
    const cnb_districts *districts = &city->districts;
    mesh->origin = (cnb_position){districts->x_mm[district], districts->y_mm[district], districts->z_mm[district]};
    cnb_mesh_surfaces(&rows, scratch, mesh);
    add_prisms(&rows.buildings, mesh);
    return true;
}

enum { COUNTRY_SIDE = 32 };
_Static_assert(COUNTRY_SIDE *COUNTRY_SIDE == CNB_COUNTRY_PATCHES, "the country is a square of patches");

/* Lines are even across the city and spread out beyond it, which keeps the triangles near any camera small. */
static float country_line(int index, double radius_m) {
    const double share = 2.0 * index / COUNTRY_SIDE - 1, squared = share * share, fourth = squared * squared;
    return (float)(share * (2 * radius_m + (3e5 + 60 * radius_m) * fourth * fourth * fourth));
}

bool cnb_mesh_country(const cnb_tables *city, cnb_mesh *mesh, cnb_error *error) {
    if (!reserve(mesh, CNB_COUNTRY_PATCHES, 0, 0))
        return CNB_OUT_OF_MEMORY(error, "the country's mesh");
    const cnb_extent extent = cnb_city_extent(city);
    const double radius_m = fmax(extent.east - extent.west, extent.north - extent.south) / 2;
    mesh->origin = (cnb_position){0, 0, city->districts.z_mm[0]};
    for (int row = 0; row < COUNTRY_SIDE; row++) {
        for (int column = 0; column < COUNTRY_SIDE; column++) {
            const float west = country_line(column, radius_m), east = country_line(column + 1, radius_m);
            const float south = country_line(row, radius_m), north = country_line(row + 1, radius_m);
            mesh->patches[mesh->patch_count++] =
                (cnb_patch){.corners = {{west, south, 0}, {east, south, 0}, {east, north, 0}, {west, north, 0}},
                            .material = CNB_MATERIAL_COUNTRY};
        }
    }
    return true;
}
