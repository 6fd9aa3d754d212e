/* Limits that hold whether a Timeline is compiled or read. */
#include <glib.h>

#include "timeline/timeline.h"

/* A line is spoken whole and in memory, and this is over twenty minutes of it. */
void skit_check_line_length(const char *text, SkitWhere where, SkitDiags *diags)
{
    const long most_letters = 20000;
    long letters = g_utf8_strlen(text, -1);
    if (letters <= most_letters)
        return;
    skit_error(diags, skit_where_field(diags, where, "text"), "cue.too_long",
               "this line has %ld characters, and the limit is %ld", letters, most_letters);
    skit_hint(diags, "split it into several speeches");
}

bool skit_library_fits(const SkitTimeline *timeline, SkitDiags *diags)
{
    for (size_t i = 0; i < skit_library_record.field_count; i++) {
        const SkitField *field = &skit_library_record.fields[i];
        size_t count = field->list ? skit_field_list(field, &timeline->library).count : 0;
        if (count <= field->max_count)
            continue;
        skit_error(diags, timeline->where, "timeline.too_many",
                   "this film uses %zu %s, and the limit is %zu", count, field->key,
                   field->max_count);
        skit_hint(diags, "split it in two");
        return false;
    }
    return true;
}
