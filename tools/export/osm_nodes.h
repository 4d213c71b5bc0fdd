/* One number for each node of the street graph, though a border's nodes are stored in every district that they bound.
 * The first of those districts owns the node, and its number is 1 more than the count of node rows before it there. */
#pragma once

#include "scope.h"

typedef struct cnb_node_numbers cnb_node_numbers;

/* One allocation, for free(); NULL if out of memory. */
void *cnb_number_nodes(const cnb_export_scope *scope);

uint64_t cnb_node_number(const cnb_node_numbers *numbers, size_t district, size_t node);
/* Whether the district owns the node, and a road of any district ends at it within the region. */
bool cnb_node_is_due(const cnb_node_numbers *numbers, size_t district, size_t node);
