/* MCP messages, through the protocol and the tools, on a root that is made afresh for each input.
 * An input is an array of messages. This file stands in for mcp/jobs.c, and runs each call at once
 * in this process, where its faults and its coverage can be seen. Nothing is spoken or drawn. */
#include <unistd.h>

#include "base/json.h"
#include "fuzz/fuzz.h"
#include "mcp/protocol.h"

struct McpJobs {
    FuzzRun *run;
    const SkitProjectDesc *settings;
};

void mcp_jobs_add(McpJobs *jobs, const McpJobDesc *desc)
{
    McpCall call = {
        .settings = *jobs->settings,
        .args = desc->args,
        .scratch = fuzz_scratch_path(jobs->run, "root/" SKIT_ROOT_CACHE "/call"),
    };
    json_t *result = mcp_run_tool(desc->tool, &call);
    fuzz_promise(jobs->run, result);
    desc->done(desc->user, result);
}

bool mcp_jobs_has(const McpJobs *jobs, const json_t *id)
{
    return false;
}

void mcp_jobs_cancel(McpJobs *jobs, const json_t *id)
{
}

static bool stop_before_work(void *user, const char *stage, size_t done, size_t total)
{
    return total == 0;
}

/* A path may try to leave the root, but not the scratch folder that is round it. */
static bool stays_in_scratch(json_t *json)
{
    const char *text = json_string_value(json), *up = text ? strstr(text, "..") : NULL;
    bool stays = !text || (!strchr("/~", *text ? *text : ' ') && !(up && strstr(up + 2, "..")));
    for (size_t i = 0; i < json_array_size(json); i++)
        stays &= stays_in_scratch(json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        stays &= stays_in_scratch(json_object_iter_value(at));
    return stays;
}

static void make_root(FuzzRun *run)
{
    static const char script[] = "INT. VOID - DAY\n\nADA waves.\n";
    static const char episode[] =
        "{\"schemaVersion\": \"1.6\", \"characters\": [{\"id\": \"ada\"}], \"scenes\": [{\"id\": "
        "\"s01\", \"set\": \"room\", \"cues\": [{\"type\": \"gesture\", \"id\": \"g\", "
        "\"character\": \"ada\", \"gesture\": \"wave\"}]}]}";
    fuzz_empty_scratch();
    fuzz_write_scratch(run, "root/a.fountain", script, strlen(script));
    fuzz_write_scratch(run, "root/b.episode.json", episode, strlen(episode));
    g_setenv("VK_DRIVER_FILES", fuzz_scratch_path(run, "no-driver.json"), TRUE);
    g_setenv("VK_ICD_FILENAMES", fuzz_scratch_path(run, "no-driver.json"), TRUE);
}

static bool root_is_alone(FuzzRun *run)
{
    g_autoptr(GDir) folder = g_dir_open(fuzz_scratch_path(run, ""), 0, NULL);
    return g_dir_read_name(folder) && !g_dir_read_name(folder);
}

/* Each line that the client is sent is JSON. */
static void check_answers(FuzzRun *run, const GString *output)
{
    for (const char *line = output->str; *line; line = strchr(line, '\n') + 1) {
        json_t *answer = json_loadb(line, strcspn(line, "\n"), JSON_ALLOW_NUL, NULL);
        fuzz_promise(run, answer);
        json_decref(answer);
    }
}

static bool read_mcp(FuzzRun *run)
{
    json_t *messages = json_loads(run->text, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL);
    make_root(run);
    g_autofree char *home = g_get_current_dir();
    g_autofree char *root = realpath(fuzz_scratch_path(run, "root"), NULL);
    fuzz_promise(run, root && chdir(root) == 0);
    SkitProjectDesc settings = {sizeof settings, .jobs = 1, .progress = stop_before_work,
                                .root = root};
    g_autoptr(GString) output = g_string_new(NULL);
    McpSession session = {&settings, &(McpJobs){run, &settings}, output, "2025-03-26"};

    if (!json_is_array(messages) && stays_in_scratch(messages))
        mcp_receive(&session, run->text, run->size);
    for (size_t i = 0; i < json_array_size(messages); i++) {
        json_t *message = json_array_get(messages, i);
        g_autofree char *line = json_dumps(message, JSON_ENCODE_ANY);
        if (stays_in_scratch(message))
            mcp_receive(&session, line, strlen(line));
    }
    check_answers(run, output);
    fuzz_promise(run, root_is_alone(run) && chdir(home) == 0);
    json_decref(messages);
    bool refused = strstr(output->str, "\"error\":{") != NULL;
    if (refused)
        skit_error(run->diags, (SkitWhere){0}, "mcp.refused", "%s", output->str);
    return !refused;
}

static void gather_mcp(FuzzRun *run, FuzzStock *stock)
{
    fuzz_add_rows(run, stock, "tests/fuzz/seeds/messages.json");
    fuzz_add_schema(stock, mcp_tools_json(&(SkitProjectDesc){sizeof(SkitProjectDesc)}));
}

const FuzzReader fuzz_mcp = {"mcp", FUZZ_JSON, read_mcp, gather_mcp};
