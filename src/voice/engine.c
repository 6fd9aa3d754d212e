/* Left alone, two of Flite's voices speak on nearly one note, the third ignores the pitch that it
 * is asked for, and none asks a question. So Flite is stopped once it has planned a sentence, the
 * tune is rewritten, and its vocoder is run on the result. */
#include "voice/engine.h"

#include <flite/flite_version.h>
#include <glib.h>

#include "base/names.h"
#include "voice/speech.h"

const char skit_engine_version[] = "flite " FLITE_PROJECT_VERSION ", revision 7";

/* Flite installs no headers for its voices. */
cst_voice *register_cmu_us_slt(const char *folder);
cst_voice *register_cmu_us_rms(const char *folder);
cst_voice *register_cmu_us_awb(const char *folder);

/* The numbers even out the speakers' paces, and how far their own tunes move. */
static const struct {
    const char *name;
    cst_voice *(*load)(const char *folder);
    float stretch, tune_scale;
} speakers[] = {
    {"slt", register_cmu_us_slt, 1.06f, 1.8f},
    {"rms", register_cmu_us_rms, 0.92f, 0.9f},
    {"awb", register_cmu_us_awb, 1.01f, 1.4f},
};

static const float accent_semitones = 2, accent_sec = 0.16f;
static const float question_semitones = 6, question_sec = 0.4f;
static const float exclaimed_semitones = 1.5f, exclaimed_lilt = 1.25f;
static const float quaver_semitones = 0.9f, quaver_hz = 6.2f;
static const float widest_semitones = 11;
static const float lowest_hz = 55;
/* The vocoder's samples wrap round where they would clip. */
static const float headroom = 0.5f;

static int stop_at_once(const cst_wave *wave, int start, int size, int last,
                        cst_audio_streaming_info *info)
{
    (void)wave, (void)start, (void)size, (void)last, (void)info;
    return CST_AUDIO_STREAM_STOP;
}

void skit_engine_start(SkitEngine *engine, const SkitVoice *voice, float slowed)
{
    size_t which = 0;
    while (!skit_same(speakers[which].name, voice->name))
        which++;
    flite_init();
    cst_voice *flite = speakers[which].load(NULL);
    *engine = (SkitEngine){*voice, slowed, speakers[which].tune_scale, flite,
                           *val_cg_db(feat_val(flite->features, "cg_db"))};
    engine->model.gain *= headroom;

    cst_audio_streaming_info *streaming = new_audio_streaming_info();
    streaming->asc = stop_at_once;
    feat_set(flite->features, "streaming_info", audio_streaming_info_val(streaming));
    feat_set_float(flite->features, "duration_stretch",
                   speakers[which].stretch / (voice->rate * slowed));
}

bool skit_is_accented(const cst_item *segment)
{
    return skit_same(ffeature_string(segment, "ph_vc"), "+") &&
           skit_same(ffeature_string(segment, "R:SylStructure.parent.stress"), "1") &&
           !skit_same(ffeature_string(segment, "R:SylStructure.parent.accent"), "0");
}

/* A question that wants a yes or a no rises at its end; one that asks who or why does not. */
static bool rises(const char *sentence)
{
    static const char *const asking[] = {"who", "whose", "what", "when", "where",
                                         "why", "which", "how",  NULL};
    if (!strchr(sentence, '?'))
        return false;
    g_autofree char *lower = g_ascii_strdown(sentence, -1);
    g_auto(GStrv) clauses = g_strsplit_set(lower, ",;:.", -1);
    for (char **clause = clauses; *clause; clause++) {
        char *word = g_strchug(*clause);
        size_t length = strspn(word, G_CSET_a_2_z);
        bool alone = word[length] == '?'; /* "What?" */
        word[length] = 0;
        if (!alone && skit_name_index(asking, word) >= 0)
            return false;
    }
    return true;
}

/* The pitch of each of the vocoder's frames, in semitones from the voice's middle. */
typedef struct {
    float *semitones;
    int count;
    int last_voiced;
    float frame_sec; /* As it will be heard. */
} Tune;

/* A frame's first channel is its pitch in hertz, or 0 where it is unvoiced. */
static void read_tune(Tune *tune, const cst_track *track, float scale)
{
    float sum = 0, voiced = 0;
    for (int i = 0; i < tune->count; i++) {
        if (track->frames[i][0] <= 0)
            continue;
        tune->semitones[i] = 12 * log2f(track->frames[i][0]);
        tune->last_voiced = i;
        sum += tune->semitones[i];
        voiced++;
    }
    for (int i = 0; i < tune->count; i++)
        if (track->frames[i][0] > 0)
            tune->semitones[i] = (tune->semitones[i] - sum / voiced) * scale;
}

static void lift_accents(Tune *tune, cst_utterance *utterance, float advance_sec)
{
    /* The rest of the sentence sinks by as much as the accents raise it on average. */
    const float accented_share = 0.3f;
    for (int i = 0; i < tune->count; i++)
        tune->semitones[i] -= accent_semitones * accented_share;

    int reach = (int)(accent_sec / tune->frame_sec);
    for (const cst_item *segment = relation_head(utt_relation(utterance, "Segment")); segment;
         segment = item_next(segment)) {
        if (!skit_is_accented(segment))
            continue;
        float middle_sec = (ffeature_float(segment, "p.end") + item_feat_float(segment, "end")) / 2;
        int peak = (int)(middle_sec / advance_sec);
        for (int i = MAX(peak - reach, 0); i < MIN(peak + reach, tune->count); i++)
            tune->semitones[i] +=
                accent_semitones * (1 + cosf(GLM_PIf * (float)(i - peak) / (float)reach)) / 2;
    }
}

static void raise_ending(Tune *tune)
{
    for (int i = 0; i <= tune->last_voiced; i++) {
        float left_sec = (float)(tune->last_voiced - i) * tune->frame_sec;
        float risen = glm_smoothstep(0, 1, 1 - left_sec / question_sec);
        tune->semitones[i] = glm_lerp(tune->semitones[i], question_semitones, risen);
    }
}

static void rewrite_tune(const SkitEngine *engine, cst_utterance *utterance, const char *sentence,
                         cst_track *track)
{
    const SkitVoice *voice = &engine->voice;
    g_autofree float *semitones = g_new0(float, (size_t)track->num_frames);
    Tune tune = {semitones, track->num_frames, 0, engine->model.frame_advance * engine->slowed};
    read_tune(&tune, track, engine->tune_scale);
    lift_accents(&tune, utterance, engine->model.frame_advance);
    if (rises(sentence))
        raise_ending(&tune);

    bool exclaimed = strchr(sentence, '!');
    for (int i = 0; i < tune.count; i++) {
        if (track->frames[i][0] <= 0)
            continue;
        float moved =
            exclaimed ? semitones[i] * exclaimed_lilt + exclaimed_semitones : semitones[i];
        moved = widest_semitones * tanhf(moved * voice->lilt / widest_semitones);
        moved += voice->quaver * quaver_semitones *
                 sinf(2 * GLM_PIf * quaver_hz * (float)i * tune.frame_sec);
        track->frames[i][0] =
            fmaxf(voice->pitch_hz * exp2f(moved / 12), lowest_hz) * engine->slowed;
    }
}

cst_utterance *skit_engine_say(SkitEngine *engine, const char *sentence)
{
    cst_utterance *utterance = new_utterance();
    utt_set_input_text(utterance, sentence);
    if (!utt_synth(utt_init(utterance, engine->flite)))
        cst_error();

    cst_track *track = mlpg(val_track(utt_feat_val(utterance, "param_track")), &engine->model);
    rewrite_tune(engine, utterance, sentence, track);
    const cst_track *breathiness = val_track(utt_feat_val(utterance, "str_track"));
    utt_set_wave(utterance, mlsa_resynthesis(track, breathiness, &engine->model, NULL, 0));
    delete_track(track);
    return utterance;
}
