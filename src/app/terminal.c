#include "app/terminal.h"

#include "base/error.h"
#include "base/json-digits.h"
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
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | json_fewest_digits(value) |
                                                  (for_person ? JSON_INDENT(2) : 0));

    if (for_person)
        terminal_print("%s", text);
    else
        puts(text);
    fflush(stdout); /* The command may stay on, as for the dog. */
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

/* With its newline. Stops one byte past MAX_LINE_BYTES. */
static GString *
read_line(const char *prompt, gboolean secret)
{
    gboolean interactive = isatty(STDIN_FILENO);
    GString *line = g_string_new(NULL);

    if (interactive && secret)
        set_echo(FALSE);
    if (interactive)
        fprintf(stderr, "%s ", prompt);
    for (int c = 0; c != '\n' && line->len <= MAX_LINE_BYTES && (c = getchar()) != EOF;)
        g_string_append_c(line, (char)c);
    if (interactive && secret)
        set_echo(TRUE);
    return line;
}

char *
terminal_ask(const char *prompt, gboolean secret)
{
    g_autoptr(GString) line = read_line(prompt, secret);

    return line->len ? g_strstrip(g_strdup(text_without_mark(line->str))) : NULL;
}

char *
terminal_ask_secret(const char *prompt, GError **error)
{
    g_autoptr(GString) line = read_line(prompt, TRUE);

    if (line->len > MAX_LINE_BYTES)
        return error_null(error, HOB_ERROR_INVALID, _("A secret may have at most %d bytes."),
                          MAX_LINE_BYTES);
    if (!g_utf8_validate_len(line->str, line->len, NULL))
        return error_null(error, HOB_ERROR_INVALID, "%s", _("Standard input is not UTF-8 text."));
    while (line->len > 0 && strchr("\r\n", line->str[line->len - 1]))
        g_string_truncate(line, line->len - 1);
    return g_strdup(text_without_mark(line->str));
}

gboolean
terminal_means_yes(const char *typed)
{
    g_autofree char *word = text_fold(typed ?: "");

    return g_strv_contains((const char *[]){ "y", "yes", "是", "好", NULL }, word);
}

gboolean
terminal_has_more_input(void)
{
    int c = isatty(STDIN_FILENO) ? EOF : getchar();

    while (c != EOF && g_ascii_isspace(c))
        c = getchar();
    return c != EOF;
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
