/* The loops over the sixteen blocks have no branches, so that the compiler can vectorize them. */
#include "render/crossing.h"

/* Both builds do the same arithmetic, so they give the same answers. */
#if defined(__x86_64__) && !defined(__clang__)
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define WIDEST_VECTORS
#endif

static const float block_x[SKIT_BLOCK_COUNT] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
static const float block_y[SKIT_BLOCK_COUNT] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
static const SkitBlocks block_bit[SKIT_BLOCK_COUNT] = {
    0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
    0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000,
};

static SkitBlocks bit_if(int block, bool condition)
{
    return block_bit[block] & -(SkitBlocks)condition;
}

static float one_if_positive(float value)
{
    return 0.5f + copysignf(0.5f, value);
}

/* The blocks, in an edge's own axes. */
typedef struct {
    SkitVec2 first, step; /* The first block's centre, and the way to the next in its row. */
    SkitVec2 half;        /* From a block's centre to its rightmost pixels'. */
    float reach_px;       /* And to its corner pixel's. */
    float margin_px;      /* How far outside itself the edge has an effect. */
} Probe;

static SkitVec2 block_centre(const Probe *probe, int i)
{
    return skit_v2(probe->first.x + block_x[i] * probe->step.x - block_y[i] * probe->step.y,
                   probe->first.y + block_x[i] * probe->step.y + block_y[i] * probe->step.x);
}

/* How far a block's pixels reach from its centre along a normal. */
static float extent_along(const Probe *probe, float x, float y)
{
    return fabsf(x * probe->half.x + y * probe->half.y) +
           fabsf(x * probe->half.y - y * probe->half.x);
}

/* Each of these is sure of the blocks that it leaves out of `near`, or puts in any of the rest. */
typedef struct {
    SkitBlocks near, inside;
    SkitBlocks before, after; /* Nearest to a cone's first disc, or to its last. */
    SkitBlocks on_the_right;  /* Beside a cone's +y side. */
} Findings;

static Findings probe_cone(const SkitEdgeShape *shape, Probe probe, float *restrict distances)
{
    const float sine = shape->cone.sine, cosine = shape->cone.cosine, span = shape->cone.span;
    const float radius = shape->cone.radius, reach = probe.reach_px;
    const float right = extent_along(&probe, -sine, cosine);
    const float left = extent_along(&probe, -sine, -cosine);
    const float side_extent = right > left ? right : left;
    Findings found = {0};
    for (int i = 0; i < SKIT_BLOCK_COUNT; i++) {
        SkitVec2 p = block_centre(&probe, i);
        float across = fabsf(p.y), along_side = p.x * cosine + across * sine;
        float past_end = along_side - span * cosine;
        float past = one_if_positive(past_end), beside = one_if_positive(along_side) - past;
        float end = past * span;
        float to_end = sqrtf((p.x - end) * (p.x - end) + p.y * p.y) - end * sine;
        float to_side = across * cosine - p.x * sine;
        float distance = to_side * beside + to_end * (1 - beside) - radius;
        float extent = reach + (side_extent - reach) * beside;
        distances[i] = distance;
        found.near |= bit_if(i, distance - extent < probe.margin_px);
        found.inside |= bit_if(i, distance + reach <= -SKIT_FRINGE_PX);
        found.before |= bit_if(i, along_side < -reach);
        found.after |= bit_if(i, past_end > reach);
        found.on_the_right |= bit_if(i, p.y > reach) & bit_if(i, along_side > reach);
    }
    return found;
}

static Findings probe_ellipse(const SkitEdgeShape *shape, Probe probe, float *restrict distances)
{
    const float xx = -shape->ellipse.minus_xx, yy = shape->ellipse.yy;
    const float guess_x = shape->ellipse.guess_x, guess_y = shape->ellipse.guess_y;
    /* Inside, the distance to a tangent may be too deep, so a block's corners are asked instead. */
    const float scale = 1 - SKIT_FRINGE_PX / sqrtf(xx < yy ? xx : yy);
    const float limit = scale * fabsf(scale) * xx * yy;
    const float a = probe.half.x - probe.half.y, b = probe.half.x + probe.half.y;
    Findings found = {0};
    for (int i = 0; i < SKIT_BLOCK_COUNT; i++) {
        SkitVec2 p = block_centre(&probe, i);
        float x = p.x * guess_x, y = p.y * guess_y + copysignf(1e-3f, p.y);
        float shrink = 1 / sqrtf(x * x + y * y);
        float distance = (x * p.x + y * p.y - sqrtf(x * x * xx + y * y * yy)) * shrink;
        distances[i] = distance;
        found.near |= bit_if(i, distance - extent_along(&probe, x, y) * shrink < probe.margin_px);

        float middle = p.x * p.x * yy + p.y * p.y * xx;
        float one_way = 2 * fabsf(p.x * a * yy + p.y * b * xx) + a * a * yy + b * b * xx;
        float other_way = 2 * fabsf(p.y * a * xx - p.x * b * yy) + b * b * yy + a * a * xx;
        found.inside |= bit_if(i, middle + one_way < limit) & bit_if(i, middle + other_way < limit);
    }
    return found;
}

static Findings probe_edge(SkitContact *contact, SkitSquare square, float margin_px)
{
    const SkitEdgeShape *shape = &contact->edge->shape;
    float block_px = (float)square.size / SKIT_BLOCKS_A_SIDE, half_px = (block_px - 1) / 2;
    SkitVec2 offset = skit_v2((float)square.x + block_px / 2 - shape->origin.x,
                              (float)square.y + block_px / 2 - shape->origin.y);
    SkitVec2 rightward = skit_v2(shape->axis.x, -shape->axis.y);
    Probe probe = {
        .first = {{glms_vec2_dot(offset, shape->axis), glms_vec2_cross(shape->axis, offset)}},
        .step = glms_vec2_scale(rightward, block_px),
        .half = glms_vec2_scale(rightward, half_px),
        .reach_px = half_px * GLM_SQRT2f,
        .margin_px = margin_px,
    };
    return skit_edge_is_ellipse(contact->edge) ? probe_ellipse(shape, probe, contact->distances)
                                               : probe_cone(shape, probe, contact->distances);
}

static size_t form_length(const SkitContact *first, const SkitContact *end)
{
    const SkitContact *next = first + 1;
    while (next < end && next->edge->form == first->edge->form)
        next++;
    return (size_t)(next - first);
}

/* A polygon is near a block if all its corners' cones are, and covers it if they all do. */
static void join_corners(SkitContact *contact, const SkitContact *end)
{
    for (size_t length; contact < end; contact += length) {
        length = form_length(contact, end);
        for (size_t i = 1; i < length; i++) {
            contact->form_near &= contact[i].form_near;
            contact->form_covering &= contact[i].form_covering;
        }
    }
}

static void leave_out(SkitContact *contact, SkitBlocks blocks)
{
    contact->form_near &= ~blocks;
    contact->form_covering &= ~blocks;
}

static void survey_role(SkitContact *first, SkitContact *end, SkitSquare square, float margin_px)
{
    SkitBlocks after_the_last = 0;
    for (SkitContact *contact = first; contact < end; contact++) {
        Findings found = probe_edge(contact, square, margin_px);
        /* Each side of a polygon is in two corners' cones, and the earlier will do for both. */
        if (contact->edge->is_corner)
            found.inside |= found.on_the_right;
        contact->bounds = SKIT_ALL_BLOCKS & ~found.inside;
        contact->form_near = found.near;
        contact->form_covering = found.inside;
        /* Two links share a disc, and beyond it each leaves the work to the other. */
        if (contact > first && contact->edge->is_next_link &&
            contact[-1].edge == contact->edge - 1) {
            leave_out(contact, found.before);
            leave_out(contact - 1, after_the_last & ~found.before);
        }
        after_the_last = found.after;
    }
    join_corners(first, end);
}

WIDEST_VECTORS static void survey_blocks(SkitSurvey *survey, const SkitCrossing *outer,
                                         SkitSquare square, float ink_px)
{
    SkitBlocks *near = survey->near, *covering = survey->covering;
    size_t next = 0;
    for (SkitRole role = 0; role < SKIT_ROLE_COUNT; role++) {
        SkitContact *contact = survey->contacts + next;
        for (; next < outer->count && outer->edges[next]->role == role; next++)
            survey->contacts[next].edge = outer->edges[next];
        survey->ends[role] = next;
        SkitContact *end = survey->contacts + next;
        survey_role(contact, end, square, SKIT_FRINGE_PX + (role == SKIT_ROLE_SHAPE ? ink_px : 0));

        near[role] = covering[role] = outer->covering >> role & 1 ? SKIT_ALL_BLOCKS : 0;
        for (; contact < end; contact += form_length(contact, end)) {
            near[role] |= contact->form_near;
            covering[role] |= contact->form_covering;
        }
    }
    survey->shown = near[SKIT_ROLE_SHAPE] & near[SKIT_ROLE_WITHIN] & ~covering[SKIT_ROLE_WITHOUT];
    survey->filled =
        covering[SKIT_ROLE_SHAPE] & covering[SKIT_ROLE_WITHIN] & ~near[SKIT_ROLE_WITHOUT];
    survey->plain = survey->filled & (covering[SKIT_ROLE_LIT] | ~near[SKIT_ROLE_LIT]);
}

/* GCC exports a cloned function from a shared library unless it is static. */
void skit_survey(SkitSurvey *survey, const SkitCrossing *outer, SkitSquare square, float ink_px)
{
    survey_blocks(survey, outer, square, ink_px);
}

static const SkitContact *role_start(const SkitSurvey *survey, SkitRole role)
{
    return survey->contacts + (role ? survey->ends[role - 1] : 0);
}

/* A role needs the forms that come near a block that is not covered, and enough of the rest to
 * cover the blocks that are. */
static void select_role(const SkitSurvey *survey, SkitRole role, SkitBlocks blocks,
                        SkitCrossing *crossing)
{
    SkitBlocks crossed = blocks & ~survey->covering[role];
    if (!crossed) {
        crossing->covering |= 1u << role;
        return;
    }
    const SkitContact *first = role_start(survey, role),
                      *end = survey->contacts + survey->ends[role];
    SkitBlocks to_cover = blocks & survey->covering[role];
    for (const SkitContact *form = first; to_cover && form < end; form += form_length(form, end))
        if (form->form_near & crossed)
            to_cover &= ~form->form_covering;

    size_t length;
    for (const SkitContact *form = first; form < end; form += length) {
        length = form_length(form, end);
        if (!(form->form_near & crossed) && !(form->form_covering & to_cover))
            continue;
        to_cover &= ~form->form_covering;
        for (size_t i = 0; i < length; i++)
            if (length == 1 || form[i].bounds & crossed)
                crossing->edges[crossing->count++] = form[i].edge;
    }
}

void skit_survey_select(const SkitSurvey *survey, SkitBlocks blocks, SkitCrossing *crossing)
{
    SkitBlocks on_shape = blocks & survey->near[SKIT_ROLE_SHAPE], shown = blocks & survey->shown;
    crossing->count = 0;
    crossing->covering = 0;
    select_role(survey, SKIT_ROLE_WITHIN, on_shape, crossing);
    select_role(survey, SKIT_ROLE_WITHOUT, on_shape, crossing);
    select_role(survey, SKIT_ROLE_SHAPE, blocks, crossing);
    select_role(survey, SKIT_ROLE_LIT, shown, crossing);
    select_role(survey, SKIT_ROLE_INK_WITHOUT, shown & ~survey->covering[SKIT_ROLE_SHAPE],
                crossing);
}

void skit_survey_select_pixel(const SkitSurvey *survey, int block, SkitCrossing *crossing)
{
    crossing->count = 0;
    crossing->covering = 0;
    for (SkitRole role = 0; role < SKIT_ROLE_COUNT; role++) {
        if (survey->covering[role] & block_bit[block]) {
            crossing->covering |= 1u << role;
            continue;
        }
        const SkitContact *nearest = NULL, *end = survey->contacts + survey->ends[role];
        for (const SkitContact *next = role_start(survey, role); next < end;) {
            const SkitContact *outermost = next, *form_end = next + form_length(next, end);
            for (; next < form_end; next++)
                if (next->distances[block] > outermost->distances[block])
                    outermost = next;
            if (!nearest || outermost->distances[block] < nearest->distances[block])
                nearest = outermost;
        }
        if (nearest)
            crossing->edges[crossing->count++] = nearest->edge;
    }
}
