#pragma once

#define CNB_BUILDING_SHAPES(X) X(box) X(prism)
