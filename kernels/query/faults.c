#include "query/faults.h"

const cnb_fault_description cnb_fault_descriptions[CNB_FAULT_KIND_COUNT] = {
    [CNB_MISSHAPEN_PLOT] = {"misshapen_plots", "lots or buildings that are not convex"},
    [CNB_OVERLAPPING_LOTS] = {"overlapping_lots", "lots that overlap", "m"},
    [CNB_OVERLAPPING_BUILDINGS] = {"overlapping_buildings", "buildings that overlap", "m"},
    [CNB_ROAD_THROUGH_BUILDING] = {"roads_through_buildings", "roads through buildings", "m"},
    [CNB_ROAD_IN_WATER] = {"roads_in_water", "roads in water", "m"},
    [CNB_BUILDING_IN_WATER] = {"buildings_in_water", "buildings in water", "m"},
    [CNB_CROSSING_WITHOUT_JUNCTION] = {"crossings_without_junctions", "crossings with no junction"},
    [CNB_DOUBLED_ROAD] = {"doubled_roads", "doubled roads", "m"},
    [CNB_UNREACHABLE_NETWORK] = {"unreachable_networks", "networks cut off from the main one", "m"},
    [CNB_STEEP_ROAD] = {"steep_roads", "roads that are too steep", ""},
    [CNB_FLOATING_BUILDING] = {"floating_buildings", "floating buildings", "m"},
    [CNB_BURIED_BUILDING] = {"buried_buildings", "buried buildings", "m"},
    [CNB_REMOTE_BUILDING] = {"remote_buildings", "buildings over 80 m from a road"}};

static bool comes_before(cnb_fault a, cnb_fault b) {
    if (a.size != b.size)
        return a.size > b.size;
    return a.x_m != b.x_m ? a.x_m < b.x_m : a.y_m < b.y_m;
}

void cnb_note_fault(cnb_faults *faults, cnb_fault fault) {
    size_t place = cnb_faults_kept(faults);
    for (; place > 0 && comes_before(fault, faults->worst[place - 1]); place--)
        if (place < CNB_FAULTS_KEPT)
            faults->worst[place] = faults->worst[place - 1];
    if (place < CNB_FAULTS_KEPT)
        faults->worst[place] = fault;
    faults->count++;
}

void cnb_merge_faults(cnb_faults *into, const cnb_faults *from) {
    const size_t kept = cnb_faults_kept(from);
    for (size_t i = 0; i < kept; i++)
        cnb_note_fault(into, from->worst[i]);
    into->count += from->count - kept;
}
