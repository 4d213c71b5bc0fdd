/* From the entries that a scene writes to its catalogue. */
#include "scene_entries.h"

#include <string.h>

typedef struct {
    cnb_catalogue *catalogue;
    cnb_entry_kind kind;
    const cnb_written_entries *list;
    size_t *line;
} extension;

/* The first item with the name, or NULL. */
static const cnb_written_entry *find_written(const cnb_written_entries *list, const char *name) {
    const cnb_names names = {(const char *const *)&list->items[0].values[CNB_NAME_KEY].text, list->count,
                             sizeof list->items[0]};
    const int found = cnb_names_find(names, name);
    return found < 0 ? NULL : &list->items[found];
}

static bool find_place(extension job, const cnb_written_entry *written, size_t *id, cnb_error *error) {
    const cnb_written_value *name = &written->values[CNB_NAME_KEY];
    const cnb_names names = cnb_entry_names(job.catalogue, job.kind);
    const cnb_written_entry *first = find_written(job.list, name->text);
    const int found = cnb_names_find(names, name->text);
    *id = found < 0 ? names.count : (size_t)found;
    *job.line = name->line;
    if (first && first != written)
        return CNB_FAIL(error, CNB_BAD_INPUT, "line %zu has a %s named \"%.80s\" too; rename one", first->line,
                        cnb_entry_forms[job.kind].noun, name->text);
    return cnb_entry_name_check(name->text, error) &&
           (*id < cnb_entry_forms[job.kind].most || cnb_refuse_more_entries(job.kind, error));
}

static bool find_start(extension job, const cnb_written_entry *written, size_t id, cnb_entry *entry, cnb_error *error) {
    const cnb_written_value *like = &written->values[CNB_LIKE_KEY];
    const cnb_names names = cnb_entry_names(job.catalogue, job.kind);
    int start = (int)id;
    *job.line = like->line;
    if (like->text && !cnb_names_choose(names, cnb_entry_forms[job.kind].noun, like->text, &start, error))
        return find_written(job.list, like->text) &&
               CNB_FAIL(error, CNB_BAD_INPUT, "\"like\" is %.80s; it must be built in, or come earlier in the list",
                        like->text);
    *entry =
        (size_t)start < names.count ? cnb_entry_at(job.catalogue, job.kind, (size_t)start) : cnb_plain_entry(job.kind);
    return true;
}

/* Where `built` has changed, what the entry started from has too few fields, or too many. */
static void suit_to_use(cnb_entry_kind kind, const cnb_entry *start, const cnb_written_value *values,
                        cnb_entry *entry) {
    const cnb_entry plain = cnb_plain_entry(kind);
    for (size_t i = 0; i < cnb_entry_forms[kind].field_count; i++) {
        const cnb_param *field = &cnb_entry_forms[kind].fields[i];
        if (!values[i].text && !cnb_field_applies(kind, entry, field))
            memcpy((char *)entry + field->offset, (const char *)&cnb_district_types[CNB_PARK] + field->offset,
                   field->size);
        else if (!values[i].text && !cnb_field_applies(kind, start, field))
            memcpy((char *)entry + field->offset, (const char *)&plain + field->offset, field->size);
    }
}

static bool add_entry(extension job, const cnb_written_entry *written, cnb_error *error) {
    size_t id;
    cnb_entry start;
    if (!find_place(job, written, &id, error) || !find_start(job, written, id, &start, error))
        return false;
    const cnb_written_value *values = written->values + CNB_FIRST_FIELD_KEY;
    const size_t count = cnb_entry_forms[job.kind].field_count;
    cnb_entry entry = start;
    entry.name = written->values[CNB_NAME_KEY].text;
    for (size_t i = 0; i < count; i++) {
        const cnb_param field = cnb_entry_field(job.catalogue, job.kind, i);
        *job.line = values[i].line;
        if (values[i].text && !cnb_field_parse(&field, values[i].text, &entry, error))
            return false;
    }
    if (written->values[CNB_RULES_KEY].line) {
        entry.style.rule_count = written->ruled.rule_count;
        memcpy(entry.style.rules, written->ruled.rules, sizeof entry.style.rules);
    }
    suit_to_use(job.kind, &start, values, &entry);
    for (size_t i = 0; i < count; i++) {
        *job.line = values[i].text ? values[i].line : written->line;
        if (!cnb_field_check(job.catalogue, job.kind, id, &entry, i, error))
            return false;
    }
    cnb_entry_put(job.catalogue, job.kind, id, &entry);
    return true;
}

enum { PICK_KEY = CNB_FIRST_FIELD_KEY, NOBODY = -1 };

/* Of the types that have no place yet, the one that comes first. A new type follows the one that it is like. */
static int next_in_line(const cnb_catalogue *catalogue, const bool *is_placed) {
    int next = NOBODY;
    for (int id = 0; id < (int)catalogue->type_count; id++)
        if (!is_placed[id] && (next == NOBODY || catalogue->types[id].pick < catalogue->types[next].pick))
            next = id;
    return next;
}

/* A type that gives its `pick` has just that place. The others fill the rest in the order that they had. */
static bool order_picks(extension job, cnb_error *error) {
    const cnb_catalogue *catalogue = job.catalogue;
    int holders[CNB_MAX_DISTRICT_TYPES];
    bool is_placed[CNB_MAX_DISTRICT_TYPES] = {0};
    for (size_t pick = 0; pick < CNB_MAX_DISTRICT_TYPES; pick++)
        holders[pick] = NOBODY;
    for (int id = 0; id < (int)catalogue->type_count; id++) {
        const cnb_written_entry *written = find_written(job.list, catalogue->types[id].name);
        const int pick = catalogue->types[id].pick;
        if (!written || !written->values[PICK_KEY].text)
            continue;
        *job.line = written->values[PICK_KEY].line;
        if (pick >= (int)catalogue->type_count)
            return CNB_FAIL(error, CNB_BAD_INPUT, "\"pick\" is %d; with %zu district types it must be 0 to %zu", pick,
                            catalogue->type_count, catalogue->type_count - 1);
        if (holders[pick] != NOBODY)
            return CNB_FAIL(error, CNB_BAD_INPUT, "\"pick\" is %d, as it is for \"%s\"; change one, or leave it out",
                            pick, catalogue->types[holders[pick]].name);
        holders[pick] = id;
        is_placed[id] = true;
    }
    for (int pick = 0; pick < (int)catalogue->type_count; pick++) {
        const size_t id = (size_t)(holders[pick] == NOBODY ? next_in_line(catalogue, is_placed) : holders[pick]);
        cnb_entry entry = cnb_entry_at(catalogue, CNB_TYPE_ENTRY, id);
        entry.type.pick = pick;
        cnb_entry_put(job.catalogue, CNB_TYPE_ENTRY, id, &entry);
        is_placed[id] = true;
    }
    return true;
}

bool cnb_catalogue_extend(cnb_catalogue *copy, const cnb_written_entries lists[CNB_ENTRY_KIND_COUNT], size_t *line,
                          cnb_error *error) {
    for (cnb_entry_kind kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++)
        for (size_t i = 0; i < lists[kind].count; i++)
            if (!add_entry((extension){copy, kind, &lists[kind], line}, &lists[kind].items[i], error))
                return false;
    return lists[CNB_TYPE_ENTRY].count == 0 ||
           order_picks((extension){copy, CNB_TYPE_ENTRY, &lists[CNB_TYPE_ENTRY], line}, error);
}
