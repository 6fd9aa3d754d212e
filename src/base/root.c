#include "base/root.h"

#include <dirent.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { most_links = 40 };

/* Where the path leads, or would once its missing folders were made. NULL for a ring of links, and
 * for a way up out of a missing folder, which would have to be made wherever it is. */
static char *resolve(const char *path, int *links_left)
{
    char *real = realpath(path, NULL);
    if (real || strlen(path) >= PATH_MAX)
        return real;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (g_str_equal(name, "..") || g_str_equal(folder, path))
        return NULL;
    g_autofree char *parent = resolve(folder, links_left);
    if (!parent || g_str_has_suffix(path, "/"))
        return g_steal_pointer(&parent);

    g_autofree char *joined = g_build_filename(parent, name, NULL);
    g_autofree char *target = g_file_read_link(joined, NULL);
    if (!target)
        return g_steal_pointer(&joined);
    g_autofree char *onward = g_build_filename(*target == '/' ? "/" : parent, target, NULL);
    return --*links_left < 0 ? NULL : resolve(onward, links_left);
}

/* What is left of the resolved path after the root's own, or NULL where it is not under it. */
static char *below(const char *real_root, const char *path)
{
    g_autofree char *real = resolve(path, &(int){most_links});
    size_t length = g_str_equal(real_root, "/") ? 0 : strlen(real_root);
    bool inside =
        real && strncmp(real, real_root, length) == 0 && (!real[length] || real[length] == '/');
    return inside ? g_strdup(real + length) : NULL;
}

/* A device is a way out, and reading a pipe may wait for ever. */
static bool check_plain(const char *path, SkitWhere where, SkitDiags *diags)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
        g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        return true;
    skit_error(diags, where, "file.unreadable", "%s is not a plain file", path);
    return false;
}

bool skit_root_check(const char *root, const char *path, SkitWhere where, SkitDiags *diags)
{
    if (!root)
        return true;
    g_autofree char *real_root = realpath(root, NULL);
    if (!real_root || !g_file_test(real_root, G_FILE_TEST_IS_DIR)) {
        skit_error(diags, skit_where_file(root), "root.no_folder", "there is no such folder");
        return false;
    }
    /* Drafts and sidecars are put beside the name as it is given, so its folder counts too. */
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *rest = below(real_root, path), *folder_rest = below(real_root, folder);
    if (rest && (!*rest || folder_rest))
        return check_plain(path, where, diags);
    skit_error(diags, where, "file.outside_root", "%s does not lead to a place under %s", path,
               real_root);
    skit_hint(diags, "only files in that folder are read and written, whatever a link points to");
    return false;
}

/* It goes by each entry's type, since a cache holds thousands of files and seldom a link. */
static bool check_links(const char *top, const char *folder, SkitDiags *diags)
{
    DIR *dir = opendir(folder);
    if (!dir)
        return true;
    bool held = true;
    for (const struct dirent *entry; held && (entry = readdir(dir));) {
        if (entry->d_type == DT_REG || g_str_equal(entry->d_name, ".") ||
            g_str_equal(entry->d_name, ".."))
            continue;
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        held = g_file_test(path, G_FILE_TEST_IS_SYMLINK)
                   ? skit_root_check(top, path, skit_where_file(path), diags)
                   : check_links(top, path, diags);
    }
    closedir(dir);
    return held;
}

bool skit_root_check_tree(const char *root, const char *folder, SkitDiags *diags)
{
    return !root || (skit_root_check(root, folder, skit_where_file(folder), diags) &&
                     check_links(folder, folder, diags));
}
