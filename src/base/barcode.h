/* Finds QR codes and barcodes, with zbar, and so never in the core: it is in the module "barcode",
 * and in the camera's program. */
#pragma once

#include "base/json.h"

/* A byte for each pixel, row by row. Returns {value, format}, or NULL if it shows none. */
json_t *barcode_find(const guint8 *greys, guint width, guint height);
