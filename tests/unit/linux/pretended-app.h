/* An app that answers AT-SPI on a thread, with a tree of any depth and width, or a sheet.
 *
 * The object /o/N has the child /o/N+1. The window, /o/0, may have a second, /o/known, or claim
 * many more, which do not show. */
#pragma once

#include "body/linux/atspi.h"

#include <atspi/atspi-constants.h>
#include <sys/socket.h>

#define PEER ":1.1"
#define WINDOW_KEY PEER "/o/0"

enum { ROW_HEIGHT = 14, COLUMN_WIDTH = 48 };

typedef struct {
    int levels, children; /* Below the window. */
    int rows, columns;    /* That show of the window, taken as a sheet. */
    int characters;       /* Makes the window a field with that much text. */
    AtspiApp app;

    Atspi atspi;
    sd_bus *own;
    GThread *thread;
} Pretended;

static inline int
reply_with_object(sd_bus_message *call, gboolean in_list, const char *kind, int number)
{
    g_autofree char *path = g_strdup_printf("/%s/%d", kind, number);

    return in_list ? sd_bus_reply_method_return(call, "a(so)", 1, PEER, path)
                   : sd_bus_reply_method_return(call, "(so)", PEER, path);
}

static inline int
answer_for_sheet(const Pretended *self, sd_bus_message *call, const char *member, int number)
{
    int x, y;

    if (g_str_equal(member, "GetAccessibleAtPoint") && sd_bus_message_read(call, "ii", &x, &y) > 0)
        return reply_with_object(call, FALSE, "cell",
                                 y / ROW_HEIGHT * self->columns + x / COLUMN_WIDTH);
    if (g_str_equal(member, "Get"))
        return sd_bus_reply_method_return(call, "v", "i", self->rows);
    if (g_str_equal(member, "GetIndexInParent"))
        return sd_bus_reply_method_return(call, "i", number);
    if (g_str_has_suffix(member, "AtIndex") && sd_bus_message_read(call, "i", &x) > 0)
        return sd_bus_reply_method_return(
            call, "i", strstr(member, "Row") ? x / self->columns : x % self->columns);
    return sd_bus_reply_method_return(call, "(iiii)", 0, 0, self->columns * COLUMN_WIDTH,
                                      self->rows * ROW_HEIGHT);
}

static inline int
answer(sd_bus_message *call, void *data, sd_bus_error *error)
{
    const Pretended *self = data;
    const char *member = sd_bus_message_get_member(call);
    int number = (int)g_ascii_strtoll(strrchr(sd_bus_message_get_path(call), '/') + 1, NULL, 10);
    int start, end;

    if (self->rows)
        return answer_for_sheet(self, call, member, number);
    if (g_str_equal(member, "GetState"))
        return sd_bus_reply_method_return(call, "au", 2,
                                          1 << ATSPI_STATE_SHOWING | 1 << ATSPI_STATE_EDITABLE, 0);
    if (g_str_equal(member, "GetRole"))
        return sd_bus_reply_method_return(call, "u",
                                          self->characters ? ATSPI_ROLE_TEXT : ATSPI_ROLE_PANEL);
    if (g_str_equal(member, "GetAll"))
        return sd_bus_reply_method_return(call, "a{sv}", 1, "ChildCount", "i",
                                          number == 0 ? self->children : number < self->levels);
    if (g_str_equal(member, "GetChildren") && number == 0 && self->children == 2)
        return sd_bus_reply_method_return(call, "a(so)", 2, PEER, "/o/known", PEER, "/o/1");
    if (g_str_equal(member, "GetChildren") || g_str_equal(member, "GetMatches"))
        return reply_with_object(call, TRUE, "o", number + 1);
    if (g_str_equal(member, "Get") && self->characters)
        return sd_bus_reply_method_return(call, "v", "i", self->characters);
    if (g_str_equal(member, "GetText") && sd_bus_message_read(call, "ii", &start, &end) > 0) {
        g_autofree char *text = g_strnfill((gsize)end, 'a');

        return sd_bus_reply_method_return(call, "s", text);
    }
    return sd_bus_reply_method_errorf(call, SD_BUS_ERROR_UNKNOWN_METHOD, "%s", member);
}

static inline gpointer
serve(gpointer bus)
{
    for (int busy; (busy = sd_bus_process(bus, NULL)) >= 0;) {
        if (!busy)
            sd_bus_wait(bus, G_MAXUINT64);
    }
    return NULL;
}

static inline sd_bus *
start_bus(int fd, gboolean is_server)
{
    sd_bus *bus;

    g_assert_cmpint(sd_bus_new(&bus), >=, 0);
    sd_bus_set_fd(bus, fd, fd);
    sd_bus_set_anonymous(bus, TRUE);
    if (is_server)
        sd_bus_set_server(bus, TRUE, (sd_id128_t){ .bytes = { 1 } });
    g_assert_cmpint(sd_bus_start(bus), >=, 0);
    return bus;
}

static inline void
pretended_start(Pretended *self)
{
    int ends[2];

    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends));
    self->own = start_bus(ends[0], TRUE);
    sd_bus_add_fallback(self->own, NULL, "/", answer, self);
    self->thread = g_thread_new("app", serve, self->own);
    self->atspi.bus = start_bus(ends[1], FALSE);
}

static inline void
pretended_stop(Pretended *self)
{
    sd_bus_close_unref(self->atspi.bus);
    g_thread_join(self->thread);
    sd_bus_close_unref(self->own);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pretended, pretended_stop)
