/* What Hob draws on a picture so that a model can say where it means. */
#pragma once

#include "body/image.h"

/* The aim grid, with each cell's name at its centre. `first_column` is 'A', or 'a' on a zoom. */
void marks_draw_grid(Image *image, char first_column);

void marks_draw_crosshair(Image *image, Point point);
