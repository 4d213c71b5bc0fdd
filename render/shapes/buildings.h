#pragma once

#define CNB_BUILDING_SHAPES(X) X(box) X(prism) X(octagon) X(drum) X(ridge) X(mansard) X(eaves)
