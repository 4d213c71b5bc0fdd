/* The kinds of thing that a skin is made of. Shaders include this too. */
#ifndef CNB_SKIN_KINDS_H
#define CNB_SKIN_KINDS_H

#define CNB_WALLING_STUCCO 0
#define CNB_WALLING_BRICK 1
#define CNB_WALLING_STONE 2
#define CNB_WALLING_PANELS 3
#define CNB_WALLING_BOARDS 4
#define CNB_WALLING_RIBS 5
#define CNB_WALLING_TILES 6
#define CNB_WALLING_SHINGLES 7
#define CNB_WALLING_FELT 8
#define CNB_WALLINGS 9

#define CNB_WINDOW_NONE 0
#define CNB_WINDOW_PLAIN 1
#define CNB_WINDOW_SASH 2
#define CNB_WINDOW_ARCHED 3
#define CNB_WINDOW_CURTAIN 4
#define CNB_WINDOW_SHOP 5
#define CNB_WINDOW_LOUVRE 6
#define CNB_WINDOWS 7

#define CNB_DOOR_NONE 0
#define CNB_DOOR_PANELLED 1
#define CNB_DOOR_GLAZED 2
#define CNB_DOOR_ROLLER 3
#define CNB_DOORS 4

#define CNB_HAS_OFFICES 1u /* which are lit in runs */
#define CNB_HAS_PIERS 2u
#define CNB_HAS_BANDS 4u
#define CNB_HAS_BALCONIES 8u
#define CNB_HAS_SHUTTERS 16u
#define CNB_HAS_SIGNS 32u
#define CNB_HAS_CORNICE 64u
#define CNB_HAS_FLOODLIGHTS 128u
#define CNB_FEATURES 8

#endif
