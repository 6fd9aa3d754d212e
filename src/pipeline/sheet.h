/* A contact sheet: a title over rows of pictures, each with a label under it. */
#pragma once

#include "render/render.h"

typedef struct {
    const char *title, *remark;
    int cell_width, cell_height;
    int columns, count;
} SkitSheetDesc;

typedef struct SkitSheet SkitSheet;

SkitSheet *skit_sheet_new(const SkitSheetDesc *desc);
void skit_sheet_free(SkitSheet *sheet);

/* Fills the next cell with pixels of the cell's size, over two lines of plain text. */
void skit_sheet_add(SkitSheet *sheet, const SkitPixels *pixels, const char *label,
                    const char *words);

bool skit_sheet_write(SkitSheet *sheet, const char *path, SkitDiags *diags);
