#pragma once

#define CNB_FURNITURE_SHAPES(X)
