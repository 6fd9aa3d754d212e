#pragma once

#include "base/fields.h"

typedef struct {
    const char *id;
    SkitWhere where;
} SkitExpression;

extern const SkitRecord skit_expression_record;
