/* A clip has no place of its own: it starts where the one before it ends, so silences are gaps and
 * lines that overlap need tracks apart. The film and the stems all start at frame zero, so a clip's
 * range in its file is its place in the cut. */
#include "export/otio.h"

#include <glib.h>

#include "base/json.h"
#include "base/names.h"

typedef struct {
    json_t *children;
    int32_t end_frame;
} Track;
typedef SKIT_LIST(Track) Tracks;

typedef struct {
    SkitArena *arena;
    const SkitOtioDesc *desc;
    const SkitStory *story;
    int32_t frames;
    json_t *tracks;
} Cut;

static json_t *time_of(const Cut *cut, int32_t frames)
{
    return json_pack("{ss sf sf}", "OTIO_SCHEMA", "RationalTime.1", "rate",
                     (double)cut->story->timeline->fps, "value", (double)frames);
}

static json_t *range_of(const Cut *cut, SkitSpan span)
{
    return json_pack("{ss so so}", "OTIO_SCHEMA", "TimeRange.1", "duration",
                     time_of(cut, span.end_frame - span.start_frame), "start_time",
                     time_of(cut, span.start_frame));
}

static json_t *object(const char *schema, const char *name, json_t *ours, json_t *fields)
{
    json_t *all =
        json_pack("{ss ss s{so*}}", "OTIO_SCHEMA", schema, "name", name, "metadata", "skit", ours);
    json_object_update_new(all, fields);
    return all;
}

static json_t *item(const char *schema, const char *name, json_t *ours, json_t *range)
{
    return object(schema, name, ours,
                  json_pack("{so? s[] s[] sb}", "source_range", range, "effects", "markers",
                            "enabled", true));
}

/* A relative one, so that the cut and its files can be moved together. */
static const char *url_of(const Cut *cut, const char *path)
{
    g_autofree char *otio = g_canonicalize_filename(cut->desc->path, NULL);
    g_autofree char *file = g_canonicalize_filename(path, NULL);
    size_t shared = 0;
    for (size_t i = 0; otio[i] && otio[i] == file[i]; i++)
        if (otio[i] == '/')
            shared = i + 1;
    g_autoptr(GString) way = g_string_new(NULL);
    for (const char *slash = otio + shared; (slash = strchr(slash, '/')); slash++)
        g_string_append(way, "../");
    g_string_append(way, file + shared);
    return skit_adopt(cut->arena, g_uri_escape_string(way->str, "/", true));
}

static Track add_track(Cut *cut, const char *name, const char *kind)
{
    Track track = {json_array()};
    json_t *json = item("Track.1", name, NULL, NULL);
    json_object_update_new(json, json_pack("{ss so}", "kind", kind, "children", track.children));
    json_array_append_new(cut->tracks, json);
    return track;
}

static void add_clip(Cut *cut, Track *track, const char *name, SkitSpan span, const char *url,
                     json_t *ours)
{
    SkitSpan gap = {0, span.start_frame - track->end_frame};
    if (gap.end_frame)
        json_array_append_new(track->children, item("Gap.1", "", NULL, range_of(cut, gap)));
    g_autofree char *file = g_path_get_basename(url), *plain = g_uri_unescape_string(file, NULL);
    g_autofree char *shown = g_utf8_make_valid(plain, -1);
    json_t *media = object("ExternalReference.1", shown, NULL,
                           json_pack("{ss so}", "target_url", url, "available_range",
                                     range_of(cut, (SkitSpan){0, cut->frames})));
    json_t *clip = item("Clip.2", name, ours, range_of(cut, span));
    json_object_update_new(clip, json_pack("{s{so} ss}", "media_references", "DEFAULT_MEDIA", media,
                                           "active_media_reference_key", "DEFAULT_MEDIA"));
    json_array_append_new(track->children, clip);
    track->end_frame = span.end_frame;
}

static SkitSpan in_cut(const Cut *cut, const SkitStoryScene *scene, int32_t start, int32_t end)
{
    int32_t offset = scene->timed->start_frame - cut->story->frames.start_frame;
    return (SkitSpan){MIN(offset + start, cut->frames), MIN(offset + end, cut->frames)};
}

static void add_shots(Cut *cut)
{
    Track track = add_track(cut, "Shots", "Video");
    const char *url = url_of(cut, cut->desc->film);
    SKIT_EACH (const SkitStoryScene, scene, cut->story->scenes) {
        SKIT_EACH (const SkitShot, shot, scene->timed->shots) {
            const char *size = skit_shot_size_names[shot->size];
            char *name =
                skit_format(cut->arena, "%s %s %s", skit_shot_number(cut->arena, scene, shot), size,
                            skit_shot_subjects(cut->arena, cut->story, shot));
            add_clip(
                cut, &track, g_strchomp(name),
                in_cut(cut, scene, shot->start_frame, shot->end_frame), url,
                json_pack("{ss ss ss}", "scene", scene->timed->id, "shot", shot->id, "size", size));
        }
    }
}

/* Somebody who talks over their own line gets another track. */
static Track *free_track(Cut *cut, Tracks *tracks, const char *label, int32_t frame)
{
    SKIT_EACH (Track, track, *tracks)
        if (track->end_frame <= frame)
            return track;
    const char *name =
        tracks->count ? skit_format(cut->arena, "%s %zu", label, tracks->count + 1) : label;
    SKIT_PUSH(cut->arena, *tracks, add_track(cut, name, "Audio"));
    return SKIT_LAST(*tracks);
}

static void add_lines(Cut *cut, const SkitStemFile *stem, const char *url)
{
    Tracks tracks = {0};
    SKIT_EACH (const SkitStoryScene, scene, cut->story->scenes) {
        SKIT_EACH (const SkitLine, line, scene->timed->lines) {
            if (!skit_same(line->character, stem->stem.speaker))
                continue;
            SkitSpan span = in_cut(cut, scene, line->start_frame, line->end_frame);
            add_clip(cut, free_track(cut, &tracks, stem->label, span.start_frame),
                     g_strdelimit(skit_strdup(cut->arena, line->text), "\n\r\t", ' '), span, url,
                     json_pack("{ss ss ss ss}", "scene", scene->timed->id, "line", line->id,
                               "character", line->character, "text", line->text));
        }
    }
}

static void add_sound(Cut *cut)
{
    SKIT_EACH (const SkitStemFile, stem, cut->desc->stems) {
        const char *url =
            url_of(cut, skit_format(cut->arena, "%s/%s", cut->desc->stems_folder, stem->file));
        if (stem->stem.speaker) {
            add_lines(cut, stem, url);
        } else if (!stem->stem.music || cut->story->timeline->library.music.count) {
            Track track = add_track(cut, stem->label, "Audio");
            add_clip(cut, &track, stem->label, (SkitSpan){0, cut->frames}, url, NULL);
        }
    }
}

static void add_markers(const Cut *cut, json_t *markers)
{
    SKIT_EACH (const SkitStoryScene, scene, cut->story->scenes) {
        int32_t length = scene->timed->end_frame - scene->timed->start_frame;
        json_t *ours = json_pack("{ss si}", "scene", scene->timed->id, "number", scene->number);
        json_t *fields = json_pack("{ss so}", "color", "GREEN", "marked_range",
                                   range_of(cut, in_cut(cut, scene, 0, length)));
        json_array_append_new(markers, object("Marker.2", scene->heading, ours, fields));
    }
}

const char *skit_otio_text(SkitArena *arena, const SkitOtioDesc *desc)
{
    const SkitStory *story = desc->story;
    Cut cut = {arena, desc, story, story->frames.end_frame - story->frames.start_frame,
               json_array()};
    add_shots(&cut);
    add_sound(&cut);
    json_t *stack = item("Stack.1", "tracks", NULL, NULL);
    add_markers(&cut, json_object_get(stack, "markers"));
    json_object_set_new(stack, "children", cut.tracks);
    json_t *timeline =
        object("Timeline.1", skit_story_title(story), NULL,
               json_pack("{so so}", "global_start_time", time_of(&cut, 0), "tracks", stack));
    return skit_adopt(arena, skit_json_text(timeline));
}
