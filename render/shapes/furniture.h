#pragma once

#define CNB_FURNITURE_SHAPES(X) X(tree) X(palm) X(lamp) X(car) X(yard) X(light)
