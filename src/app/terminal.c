#include "app/terminal.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

enum { MAX_LINE_BYTES = 8192 };

static void G_GNUC_PRINTF(2, 0) write_line(FILE *stream, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_printable(text);

    fprintf(stream, "%s\n", printable);
    fflush(stream);
}

void
terminal_print(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_line(stdout, format, arguments);
    va_end(arguments);
}

void
terminal_note(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_line(stderr, format, arguments);
    va_end(arguments);
}

void
terminal_print_json(const json_t *value)
{
    gboolean for_person = isatty(STDOUT_FILENO);
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | (for_person ? JSON_INDENT(2) : 0));

    if (for_person)
        terminal_print("%s", text);
    else
        puts(text);
}

int
terminal_width_of(const char *text)
{
    int width = 0;

    for (const char *p = text; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);

        width += g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

char *
terminal_pad(const char *text, int columns)
{
    return g_strdup_printf("%s%*s", text, MAX(0, columns - terminal_width_of(text)), "");
}

static struct termios echoing;

/* Ctrl-C at a secret's prompt must not leave the terminal mute. */
static void
restore_and_die(int number)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &echoing);
    signal(number, SIG_DFL);
    raise(number);
}

static void
set_echo(gboolean on)
{
    if (!on)
        tcgetattr(STDIN_FILENO, &echoing);

    struct termios mode = echoing;
    if (!on)
        mode.c_lflag = (mode.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    signal(SIGINT, on ? SIG_DFL : restore_and_die);
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

char *
terminal_ask(const char *prompt, gboolean secret)
{
    gboolean interactive = isatty(STDIN_FILENO);
    char line[MAX_LINE_BYTES];

    if (interactive && secret)
        set_echo(FALSE);
    if (interactive)
        fprintf(stderr, "%s ", prompt);

    const char *got = fgets(line, sizeof line, stdin);
    if (interactive && secret)
        set_echo(TRUE);
    return got ? g_strstrip(g_strdup(text_without_mark(got))) : NULL;
}

char *
terminal_read_all(gsize limit, GError **error)
{
    g_autofree char *bytes = g_malloc(limit + 1);
    gsize length = fread(bytes, 1, limit + 1, stdin);

    if (length > limit)
        return error_null(error, HOB_ERROR_INVALID, _("Standard input may have at most %zu bytes."),
                          limit);
    if (!g_utf8_validate_len(bytes, length, NULL))
        return error_null(error, HOB_ERROR_INVALID, "%s", _("Standard input is not UTF-8 text."));
    bytes[length] = '\0';
    return g_strstrip(g_strdup(text_without_mark(bytes)));
}
