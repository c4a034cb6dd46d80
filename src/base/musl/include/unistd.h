/* Adds what glibc has here, and musl lacks. */
#pragma once

#include_next <unistd.h>

#include <errno.h>

#define TEMP_FAILURE_RETRY(call)                                                                   \
    ({                                                                                             \
        long outcome_;                                                                             \
        do                                                                                         \
            outcome_ = (long)(call);                                                               \
        while (outcome_ == -1 && errno == EINTR);                                                  \
        outcome_;                                                                                  \
    })

#define RENAME_NOREPLACE 1
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags);
