#include "show/expression.h"

static const SkitField expression_fields[] = {
    {"id", SKIT_MEMBER(SkitExpression, id), .required = true},
};
const SkitRecord skit_expression_record = {
    "expression", SKIT_RECORD(SkitExpression, expression_fields), SKIT_KEEPS_WHERE(SkitExpression)};
