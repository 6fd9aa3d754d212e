#include "support/check.h"
#include "show/layout.h"

static void every_stock_set_resolves(void **state)
{
    SKIT_EACH (const SkitSet, row, skit_stock()->sets) {
        SkitSet set;
        skit_set_resolve(arena, skit_show_new(arena), row, &set, diags);
        assert_no_errors();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(every_stock_set_resolves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
