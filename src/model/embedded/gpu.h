/* Finds a GPU from what the kernel publishes, without loading a driver. */
#pragma once

typedef struct {
    const char *name;  /* For people to read. */
    const char *build; /* The llama.cpp build that drives it: "cuda" or "vulkan". */
} Gpu;

/* NULL if there is none. Tests set $HOB_SYSROOT to a folder that stands in for the root. */
const Gpu *gpu_find(void);
