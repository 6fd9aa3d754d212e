#include <assert.h>
#include <string.h>
#include <xxhash.h>

#include "draw/contents.h"

/* Beyond this a float cannot place an edge within a pixel. */
static const float farthest_px = 1e6f;

SkitDrawList *skit_draw_list_new(int width, int height)
{
    assert(width > 0 && height > 0);
    SkitDrawList *list = g_new0(SkitDrawList, 1);
    list->width = width;
    list->height = height;
    for (int i = 0; i < SKIT_LAYER_COUNT; i++)
        list->layers[i] = g_array_new(false, false, sizeof(SkitVertex));
    list->panels = g_array_new(false, false, sizeof(SkitListedPanel));
    list->moving = skit_arena_new();
    list->parts = g_array_new(false, false, sizeof(SkitListedPart));
    return list;
}

void skit_draw_list_free(SkitDrawList *list)
{
    if (!list)
        return;
    for (int i = 0; i < SKIT_LAYER_COUNT; i++)
        g_array_unref(list->layers[i]);
    g_array_unref(list->panels);
    skit_arena_free(list->moving);
    g_array_unref(list->parts);
    g_free(list);
}

SkitVec2 skit_draw_list_size(const SkitDrawList *list)
{
    return skit_v2((float)list->width, (float)list->height);
}

void skit_draw_list_flatten(SkitDrawList *list)
{
    list->flat = true;
}

void skit_draw_begin_still(SkitDrawList *list, const SkitCamera *camera)
{
    list->camera = *camera;
    list->vignette = (SkitColor){0};
    g_array_set_size(list->panels, 0);
    for (int i = 0; i < SKIT_LAYER_COUNT; i++)
        g_array_set_size(list->layers[i], 0);
}

void skit_draw_begin_moving(SkitDrawList *list)
{
    skit_arena_free(list->moving);
    list->moving = skit_arena_new();
    g_array_set_size(list->parts, 0);
    memset(&list->texts, 0, sizeof list->texts);
}

void skit_draw_triangle(SkitDrawList *list, SkitLayer layer, SkitVertex a, SkitVertex b,
                        SkitVertex c)
{
    const SkitVertex corners[] = {a, b, c};
    g_array_append_vals(list->layers[layer], corners, SKIT_COUNT(corners));
}

void skit_draw_begin_panel(SkitDrawList *list, SkitLayer layer, const SkitPanel *panel)
{
    SkitListedPanel listed = {*panel, layer, list->layers[layer]->len};
    g_array_append_val(list->panels, listed);
}

void skit_draw_end_panel(SkitDrawList *list)
{
    SkitListedPanel *listed = &g_array_index(list->panels, SkitListedPanel, list->panels->len - 1);
    listed->end = list->layers[listed->layer]->len;
    if (listed->end == listed->first)
        g_array_set_size(list->panels, list->panels->len - 1);
}

void skit_draw_vignette(SkitDrawList *list, SkitColor color)
{
    list->vignette = color;
}

/* False for a form that arithmetic has lost: not a number, or absurdly far away. */
static bool is_drawable(const SkitForm *form)
{
    float sum = fabsf(form->angle_deg) + form->radii[0] + form->radii[1] + form->radii[2];
    for (int i = 0; i < form->count; i++)
        sum += fabsf(form->points[i].x) + fabsf(form->points[i].y);
    return sum < farthest_px;
}

static SkitShape copy_shape(SkitDrawList *list, SkitShape shape, uint64_t *hash)
{
    assert(shape.count <= SKIT_MAX_FORMS);
    SkitForm *forms = shape.count ? SKIT_NEW_ARRAY(list->moving, SkitForm, shape.count) : NULL;
    size_t count = 0;
    for (size_t i = 0; i < shape.count; i++)
        if (is_drawable(&shape.forms[i]))
            forms[count++] = shape.forms[i];
    *hash = XXH3_64bits_withSeed(forms, count * sizeof *forms, *hash);
    return (SkitShape){forms, count};
}

/* What `bounds` shares with the box round a shape that is grown by `margin_px`. */
static SkitBounds narrowed(SkitBounds bounds, SkitShape shape, float margin_px)
{
    SkitBounds box = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}};
    for (size_t i = 0; i < shape.count; i++) {
        SkitBounds own = skit_form_bounds(&shape.forms[i]);
        box = (SkitBounds){glms_vec2_minv(box.low, own.low), glms_vec2_maxv(box.high, own.high)};
    }
    return (SkitBounds){glms_vec2_maxv(bounds.low, glms_vec2_subs(box.low, margin_px)),
                        glms_vec2_minv(bounds.high, glms_vec2_adds(box.high, margin_px))};
}

/* So that the renderer need ask only one question about the ink, and one about the shade. */
static SkitPart without_what_is_unseen(SkitPart part, bool flat)
{
    if (flat && part.fill.a == UINT8_MAX)
        part.shade.a = 0;
    if (!part.ink.a || !(part.ink_px > 0 && part.ink_px < farthest_px)) {
        part.ink = (SkitColor){0};
        part.ink_px = 0;
        part.ink_without.count = 0;
    }
    float light_px = glms_vec2_norm(part.light_px);
    if (!part.shade.a || !(light_px > 0 && light_px < farthest_px)) {
        part.shade = (SkitColor){0};
        part.light_px = skit_v2(0, 0);
    }
    return part;
}

static uint64_t hash_paint(const SkitPart *part)
{
    const SkitColor colors[] = {part->fill, part->shade, part->ink};
    const float measures[] = {part->light_px.x, part->light_px.y, part->ink_px, part->depth_m};
    return XXH3_64bits_withSeed(measures, sizeof measures, XXH3_64bits(colors, sizeof colors));
}

void skit_draw_part(SkitDrawList *list, const SkitPart *part)
{
    SkitListedPart listed = {.part = without_what_is_unseen(*part, list->flat)};
    SkitPart *own = &listed.part;
    if (!own->fill.a && !own->shade.a && !own->ink.a)
        return;

    listed.hash = hash_paint(own);
    own->shape = copy_shape(list, own->shape, &listed.hash);
    own->within = copy_shape(list, own->within, &listed.hash);
    own->without = copy_shape(list, own->without, &listed.hash);
    own->ink_without = copy_shape(list, own->ink_without, &listed.hash);

    SkitBounds frame = {.high = skit_draw_list_size(list)};
    listed.bounds = narrowed(frame, own->shape, own->ink_px + SKIT_FRINGE_PX);
    if (part->within.count)
        listed.bounds = narrowed(listed.bounds, own->within, SKIT_FRINGE_PX);
    if (listed.bounds.low.x < listed.bounds.high.x && listed.bounds.low.y < listed.bounds.high.y)
        g_array_append_val(list->parts, listed);
}

void skit_draw_cutout(SkitDrawList *list, const SkitCutout *cutout)
{
    SkitVec2 right = glms_vec2_add(cutout->corner, cutout->across);
    SkitForm outline = {SKIT_FORM_POLYGON,
                        4,
                        {cutout->corner, right, glms_vec2_add(right, cutout->down),
                         glms_vec2_add(cutout->corner, cutout->down)}};
    if (!is_drawable(&outline))
        return;
    SkitBounds frame = {.high = skit_draw_list_size(list)};
    SkitListedPart listed = {{.depth_m = cutout->depth_m, .order_m = cutout->order_m},
                             narrowed(frame, (SkitShape){&outline, 1}, SKIT_FRINGE_PX)};
    if (listed.bounds.low.x >= listed.bounds.high.x || listed.bounds.low.y >= listed.bounds.high.y)
        return;
    const char *name = cutout->artwork.name;
    listed.hash = XXH3_64bits_withSeed(name, strlen(name), hash_paint(&listed.part));
    listed.hash = XXH3_64bits_withSeed(&outline, sizeof outline, listed.hash);
    SkitCutout *own = SKIT_NEW(list->moving, SkitCutout);
    *own = *cutout;
    listed.cutout = own;
    g_array_append_val(list->parts, listed);
}

void skit_draw_text(SkitDrawList *list, const SkitText *text)
{
    if (!text->text || !*text->text || !(text->size_px > 0))
        return;
    SkitText own = *text;
    own.text = skit_adopt(list->moving, g_utf8_make_valid(text->text, -1));
    SKIT_PUSH(list->moving, list->texts, own);
}

SkitRect skit_pixels_in(SkitBounds bounds)
{
    int x = (int)(bounds.low.x + 0.5f), y = (int)(bounds.low.y + 0.5f);
    return (SkitRect){x, y, (int)(bounds.high.x + 0.5f) - x, (int)(bounds.high.y + 0.5f) - y};
}

static int farthest_first(const void *a, const void *b)
{
    float a_m = ((const SkitListedPart *)a)->part.order_m;
    float b_m = ((const SkitListedPart *)b)->part.order_m;
    return (a_m < b_m) - (a_m > b_m);
}

void skit_draw_sort(SkitDrawList *list)
{
    g_array_sort(list->parts, farthest_first); /* GLib's sort is stable. */
}
