#pragma once

#define CNB_SURFACE_SHAPES(X) X(patch) X(half_road) X(blocks) X(country) X(water)
