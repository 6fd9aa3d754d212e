/* What every unit test includes: cmocka, an arena and a diagnostics list for each test, and
 * assertions in our own units. */
#pragma once

// clang-format off
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
// clang-format on

#include <math.h>

#include "base/diag.h"

/* Fresh for each test that is listed with TEST(). */
extern SkitArena *arena;
extern SkitDiags *diags;

int check_begin(void **state);
int check_end(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, check_begin, check_end)

/* Ends the test. Unlike cmocka's own assertions, analysers know that it does not return. */
_Noreturn void check_failed(const char *file, int line, const char *format, ...) SKIT_PRINTF(3, 4);
#define require(condition, ...)                                                                    \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, __VA_ARGS__))
#undef assert_non_null
#define assert_non_null(pointer) require((pointer) != NULL, "%s is NULL", #pointer)

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, wanted, slack)                                                          \
    assert_between(value, (double)(wanted) - (slack), (double)(wanted) + (slack))

#define assert_reported(code)                                                                      \
    require(skit_diags_find(diags, code), "no %s in:\n%s", code, skit_diags_text(diags, SKIT_NOTE))
#define assert_not_reported(code)                                                                  \
    require(!skit_diags_find(diags, code), "%s", skit_diags_text(diags, SKIT_NOTE))
#define assert_no_errors()                                                                         \
    require(!skit_diags_count(diags, SKIT_ERROR), "%s", skit_diags_text(diags, SKIT_ERROR))

/* JSON written with ' for ", which reads better inside a C string. */
const char *json_from(const char *quoted);

/* A path in the checkout. */
const char *source_path(const char *relative);

/* A path under ../shared. Where that is absent the test is skipped, and says so. */
const char *shared_path(const char *relative);

/* A path in a folder that is removed when the test ends. */
const char *scratch_path(const char *name);
