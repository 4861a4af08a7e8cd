/* Keeps a copy of what the editor shows. */
#include "lsp/methods.h"

json_t *open_document(struct call *call)
{
    struct source *source = call->source;
    const char *uri, *text;
    size_t size;
    if (json_unpack(call->parameters, "{s:{s:s,s:s%}}", "textDocument", "uri", &uri, "text", &text,
                    &size) != 0)
        return NULL;
    free(source->uri);
    source->uri = format_text("%s", uri);
    document_set(&source->edited, text, size);
    source->is_open = true;
    source_changed(source);
    source_look_at_file(source);
    return NULL;
}

static void apply_change(struct document *document, json_t *change)
{
    json_t *range = NULL;
    const char *text;
    size_t size;
    if (json_unpack(change, "{s?o,s:s%}", "range", &range, "text", &text, &size) != 0)
        return;
    struct point from, to;
    if (!json_is_object(range))
        document_set(document, text, size);
    else if (read_point(json_object_get(range, "start"), &from) &&
             read_point(json_object_get(range, "end"), &to))
        document_replace(document, from, to, text, size);
}

json_t *change_document(struct call *call)
{
    json_t *changes = json_object_get(call->parameters, "contentChanges");
    for (size_t i = 0; call->source->is_open && i < json_array_size(changes); i++)
        apply_change(&call->source->edited, json_array_get(changes, i));
    source_changed(call->source);
    return NULL;
}

json_t *save_document(struct call *call)
{
    source_look_at_file(call->source);
    return NULL;
}

json_t *close_document(struct call *call)
{
    document_set(&call->source->edited, "", 0);
    call->source->is_open = false;
    source_changed(call->source);
    return NULL;
}
