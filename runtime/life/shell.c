#include "life/shell.h"

#include "base/text.h"
#include "format/line.h"

static size_t span_without(const char *text, const char *letters)
{
    size_t length = 0;
    while (text[length] && !prof_among(text[length], letters))
        length++;
    return length;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    for (char letter; (letter = text[length]); length++)
        if (letter != '_' && (unsigned)(letter | ' ') - 'a' >= 26 && (unsigned)letter - '0' >= 10)
            break;
    return length;
}

static bool defines(const char *entry, const char *name, size_t length)
{
    return prof_equal_bytes(entry, name, length) && entry[length] == '=';
}

const char *prof_shell_variable(const struct prof_shell *shell, const char *name, size_t length)
{
    if (length == 1 && prof_among(*name, "01@*"))
        return *name == '0' ? shell->name : shell->argument;
    const char *value = NULL;
    for (char *const *entry = shell->environment; entry && *entry; entry++)
        value = defines(*entry, name, length) ? *entry + length + 1 : value;
    for (const char *entry = shell->assignments; entry < shell->assignments + shell->assigned;
         entry += prof_length(entry) + 1)
        value = defines(entry, name, length) ? entry + length + 1 : value;
    return value;
}

/* What does not fit is cut off. */
static void append(struct prof_shell *shell, const char *text, size_t length)
{
    size_t used = prof_length(shell->word);
    prof_format(shell->word + used, sizeof shell->word - used, "%.*s", (int)length, text);
}

static void append_own_directory(struct prof_shell *shell)
{
    const char *name = shell->name ? shell->name : "";
    append(shell, name, (size_t)(prof_base_name(name) - name));
    append(shell, ".", 1);
}

/* $NAME, ${NAME}, ${NAME:-DEFAULT} or ${0%PATTERN}, after its dollar sign. Returns what follows. */
static const char *expand(struct prof_shell *shell, const char *text)
{
    bool has_braces = *text == '{';
    text += has_braces;
    size_t length = *text && prof_among(*text, "@*") ? 1 : name_length(text);
    const char *value = prof_shell_variable(shell, text, length);
    const char *rest = text + length;
    const char *end = has_braces ? rest + span_without(rest, "}") : rest;
    if (has_braces && *text == '0' && *rest == '%')
        append_own_directory(shell);
    else if (value && *value)
        append(shell, value, prof_length(value));
    else if (end - rest >= 2 && *rest == ':')
        append(shell, rest + 2, (size_t)(end - rest - 2));
    return end + (has_braces && *end);
}

/* Where a command substitution is the way to a script's own directory, as with dirname "$0", this
 * returns what follows it. Otherwise null. */
static const char *skip_own_directory(const char *text)
{
    bool names_script = false;
    const char *next = text + 1;
    for (int depth = 0; *next && *next != '\n'; next++) {
        depth += (*next == '(') - (*next == ')');
        names_script |= prof_equal_bytes(next, "dirname ", sizeof "dirname " - 1);
        if (*text == '`' ? *next == '`' : depth == 0)
            return names_script ? next + 1 : NULL;
    }
    return NULL;
}

/* Any other substitution ends the word, so that its commands are seen. */
static void take_word(struct prof_shell *shell)
{
    const char *text = shell->text;
    *shell->word = '\0';
    for (char quote = '\0'; *text && (quote || !prof_among(*text, ";&|()\n \t<>"));) {
        bool is_plain = quote == '\'';
        if (!is_plain && (*text == '`' || (*text == '$' && text[1] == '('))) {
            const char *end = skip_own_directory(text);
            if (!end && !quote) {
                text += *text == '$';
                break;
            }
            if (end)
                append_own_directory(shell);
            text = end ? end : text + 1;
        } else if (!is_plain && *text == '$') {
            text = expand(shell, text + 1);
        } else if (*text == quote || (!quote && prof_among(*text, "'\""))) {
            quote = quote ? '\0' : *text;
            text++;
        } else {
            text += !is_plain && *text == '\\' && text[1];
            append(shell, text, *text != '\n');
            text++;
        }
    }
    shell->text = text;
}

static bool take_assignment(struct prof_shell *shell)
{
    size_t size = prof_length(shell->word) + 1;
    if (shell->word[name_length(shell->word)] != '=')
        return false;
    if (size <= sizeof shell->assignments - shell->assigned) {
        prof_copy(shell->assignments + shell->assigned, shell->word, size);
        shell->assigned += size;
    }
    return true;
}

static bool precedes_command(const char *word)
{
    static const char words[][8] = {"",     "exec", "env",  "command", "export", "nohup",
                                    "nice", "time", "eval", "if",      "then",   "elif",
                                    "else", "do",   "!",    "while",   "until",  "{"};
    for (size_t index = 0; index < sizeof words / sizeof *words; index++)
        if (prof_equal(word, words[index]))
            return true;
    return false;
}

bool prof_shell_next_command(struct prof_shell *shell)
{
    while (*shell->text) {
        if (*shell->text == '#')
            shell->text += span_without(shell->text, "\n");
        bool is_split = *shell->text == '$';
        take_word(shell);
        bool is_command = !shell->has_command && !take_assignment(shell);
        if (is_command && is_split)
            shell->word[span_without(shell->word, " \t")] = '\0';
        is_command = is_command && !precedes_command(shell->word);
        char end = *shell->text;
        shell->text += end != '\0';
        shell->has_command = !prof_among(end, ";&|()`\n") &&
                             (shell->has_command || is_command || prof_among(end, "<>"));
        if (is_command)
            return true;
    }
    return false;
}
