#include "fuzz/fuzz.h"

#include <ftw.h>
#include <stdio.h>

static FuzzRun begin(const void *bytes, size_t size)
{
    SkitArena *arena = skit_arena_new();
    return (FuzzRun){arena, skit_diags_new(), skit_strndup(arena, size ? bytes : "", size), size};
}

static void end(FuzzRun *run)
{
    skit_diags_free(run->diags);
    skit_arena_free(run->arena);
}

void fuzz_broken(const FuzzRun *run, const char *promise)
{
    fprintf(stderr, "A promise is broken: %s\n%s", promise,
            skit_diags_text(run->diags, SKIT_ERROR));
    abort();
}

bool fuzz_read(const FuzzReader *reader, const void *bytes, size_t size)
{
    FuzzRun run = begin(bytes, size);
    bool accepted = false;
    /* skit_read_text lets nothing else through to a reader of text. */
    if (reader->format == FUZZ_GLB || g_utf8_validate_len(run.text, size, NULL)) {
        accepted = reader->read(&run);
        fuzz_promise(&run, accepted || skit_diags_count(run.diags, SKIT_ERROR) > 0);
        skit_free(skit_diags_json(run.diags));
    }
    end(&run);
    return accepted;
}

const char *fuzz_source_text(FuzzRun *run, const char *path)
{
    char *text = NULL;
    fuzz_promise(run, g_file_get_contents(skit_format(run->arena, SKIT_SOURCE_DIR "/%s", path),
                                          &text, NULL, NULL));
    return skit_adopt(run->arena, text);
}

static char *scratch;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return walk->level ? remove(path) : 0;
}

void fuzz_empty_scratch(void)
{
    const int most_open = 8;
    if (scratch)
        nftw(scratch, remove_entry, most_open, FTW_DEPTH | FTW_PHYS);
}

static void remove_scratch(void)
{
    fuzz_empty_scratch();
    remove(scratch);
}

const char *fuzz_scratch_path(FuzzRun *run, const char *name)
{
    if (!scratch) {
        scratch = g_dir_make_tmp("skit-fuzz-XXXXXX", NULL);
        fuzz_promise(run, scratch && atexit(remove_scratch) == 0);
    }
    return skit_format(run->arena, "%s/%s", scratch, name);
}

const char *fuzz_write_scratch(FuzzRun *run, const char *name, const void *bytes, size_t size)
{
    const char *path = fuzz_scratch_path(run, name);
    g_mkdir_with_parents(skit_adopt(run->arena, g_path_get_dirname(path)), 0700);
    remove(path); /* Some versions of GLib would leave the end of a longer file. */
    fuzz_promise(run, g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                               0600, NULL));
    return path;
}

void fuzz_add_text(FuzzStock *stock, const char *text)
{
    g_ptr_array_add(stock->seeds, g_bytes_new(text, strlen(text)));
}

void fuzz_add_word(FuzzStock *stock, const char *key, const char *word)
{
    if (!json_object_get(stock->words, key))
        json_object_set_new(stock->words, key, json_array());
    json_array_append_new(json_object_get(stock->words, key), json_string(word));
}

static void add_words_under(FuzzStock *stock, const char *key, json_t *json)
{
    if (json_is_string(json))
        fuzz_add_word(stock, key, json_string_value(json));
    for (size_t i = 0; i < json_array_size(json); i++)
        add_words_under(stock, key, json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        add_words_under(stock, json_object_iter_key(at), json_object_iter_value(at));
}

void fuzz_add_words(FuzzStock *stock, json_t *json)
{
    add_words_under(stock, "", json);
}

void fuzz_add_json(FuzzStock *stock, json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fuzz_add_text(stock, text);
    fuzz_add_words(stock, json);
    json_decref(json);
}

void fuzz_add_rows(FuzzRun *run, FuzzStock *stock, const char *file)
{
    json_t *rows = json_loads(fuzz_source_text(run, file), 0, NULL);
    fuzz_promise(run, json_array_size(rows) > 0);
    for (size_t i = 0; i < json_array_size(rows); i++)
        fuzz_add_json(stock, json_incref(json_array_get(rows, i)));
    json_decref(rows);
}

void fuzz_add_schema(FuzzStock *stock, json_t *schema)
{
    if (json_object_get(schema, "properties"))
        json_array_append(stock->shapes, schema);
    json_object_update(stock->defs, json_object_get(schema, "$defs"));
    for (size_t i = 0; i < json_array_size(schema); i++)
        fuzz_add_schema(stock, json_incref(json_array_get(schema, i)));
    for (void *at = json_object_iter(schema); at; at = json_object_iter_next(schema, at))
        fuzz_add_schema(stock, json_incref(json_object_iter_value(at)));
    json_decref(schema);
}

FuzzStock fuzz_stock(const FuzzReader *reader)
{
    FuzzStock stock = {g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref), json_array(),
                       json_object(), json_object()};
    FuzzRun run = begin(NULL, 0);
    reader->gather(&run, &stock);
    fuzz_promise(&run, skit_diags_count(run.diags, SKIT_ERROR) == 0);
    end(&run);
    return stock;
}

void fuzz_stock_free(FuzzStock *stock)
{
    g_ptr_array_unref(stock->seeds);
    json_decref(stock->shapes);
    json_decref(stock->defs);
    json_decref(stock->words);
}
