/* The kinds of value that a parameter can take, each with its syntax. */
#pragma once

#include <conurb/params.h>

/* All three run in the C locale, and text has CNB_VALUE_CAPACITY bytes. */
struct cnb_value_type {
    /* False for bad syntax or a value out of range, perhaps with a note in `hint`. */
    bool (*parse)(const cnb_param *param, const char *text, void *field, cnb_error *hint);
    void (*format)(const cnb_param *param, const void *field, char *text);
    void (*describe)(const cnb_param *param, char *text);
    char separator;
};

extern const cnb_value_type cnb_seed_type, cnb_count_type, cnb_real_type, cnb_choice_type, cnb_extent_type,
    cnb_mix_type, cnb_point_type, cnb_resolution_type, cnb_text_type;
extern const cnb_value_type cnb_quantity_type, cnb_optional_type, cnb_bearing_type, cnb_pair_type, cnb_label_type,
    cnb_file_type;
extern const cnb_value_type cnb_moment_type, cnb_switch_type, cnb_lengths_type, cnb_randomised_type;
/* Those of a catalogue's entries. A span is two floats, and a palette is a count and then colours. */
extern const cnb_value_type cnb_float_type, cnb_span_type, cnb_int_type, cnb_truth_type, cnb_colour_type,
    cnb_palette_type, cnb_flags_type, cnb_choices_type;

extern const cnb_override cnb_real_ground_overrides[];
