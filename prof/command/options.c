#include "command/options.h"

#include "command/arguments.h"

#define FLAG(member) .apply = set_flag, .value = offsetof(struct request, member)
#define TEXT(member) .apply = set_text, .value = offsetof(struct request, member)
#define THRESHOLD(member) .apply = set_threshold, .value = offsetof(struct request, member)
#define STEP(kind) .apply = add_step, .value = (kind)
#define VIEW(view) .apply = choose_view, .value = (view)
#define ACTION(kind) .apply = add_action, .value = (kind)

/* clang-format off */
const struct option_entry option_table[] = {
    {.help = "The flat profile"},
    {'t', .help = "sort by falling time (the default)", set_order, ORDER_TIME},
    {'c', .help = "sort by falling calls", set_order, ORDER_CALLS},
    {'a', .help = "sort by rising address", set_order, ORDER_ADDRESS},
    {'n', .help = "sort by name", set_order, ORDER_NAME},
    {'o', .help = "show addresses in octal", set_addresses, ADDRESS_OCTAL},
    {'x', .help = "show addresses in hexadecimal", set_addresses, ADDRESS_HEXADECIMAL},
    {'g', .help = "give static functions and marks rows of their own", .apply = set_scope},
    {'l', .apply = set_scope,
     .help = "give a static function's time to the global function before it in memory "
             "(by default, and in a tree, it goes to its caller)"},
    {'z', .help = "also list functions with neither time nor calls", FLAG(query.flat.zeros)},
    {'h', .help = "leave out the heading", FLAG(output.no_heading)},
    {'s', .help = "summarise the run on stderr", FLAG(summary)},
    {'C', .help = "demangle C++ names in JSON and CSV, as text does", FLAG(query.flat.demangle)},

    {.help = "Views of the call stacks (F is a name or a glob)"},
    {.name = "tree", VIEW(VIEW_TREE), .help = "the call tree"},
    {.name = "outgoing", "F", STEP(STEP_OUTGOING), .help = "all that F calls, merged"},
    {.name = "backtraces", "F", STEP(STEP_BACKTRACES),
     .help = "the callers of F, with the calls and time of F by each path"},
    {.name = "self", FLAG(query.self), .help = "backtraces show self time"},
    {.name = "hotspots", STEP(STEP_HOTSPOTS),
     .help = "self time per function, each with its backtraces"},
    {.name = "graph", "F", .optional = true, VIEW(VIEW_GRAPH),
     .help = "the call graph, or the callers and callees of F"},
    {.name = "classes", "F", .optional = true, VIEW(VIEW_CLASSES),
     .help = "allocations by type, in all or at and below F"},
    {.name = "alloc", "WHICH", .optional = true, .apply = set_unit,
     .help = "weigh by bytes: all, or live, peak or temporary ones"},
    {.name = "cpu", .apply = set_part, .value = PART_CPU,
     .help = "weigh by the time spent running (PROFOPTS=clock=wall)"},
    {.name = "waiting", .apply = set_part, .value = PART_WAITING,
     .help = "weigh by the time spent waiting (likewise)"},
    {.name = "locks", VIEW(VIEW_LOCKS),
     .help = "the locks that threads waited for, with waiters and holders (likewise)"},
    {.name = "collapse", STEP(STEP_COLLAPSE), .help = "merge recursion"},
    {.name = "by-thread", FLAG(query.by_thread), .help = "keep the threads apart"},
    {.name = "full-names", FLAG(output.full_names), .help = "do not shorten C++ names"},
    {.name = "mangled", FLAG(output.mangled), .help = "show linkage names in text"},

    {.help = "Narrowing (analyses apply from left to right)"},
    {.name = "root", "A/B/C", STEP(STEP_ROOT), .help = "only what is below this path"},
    {.name = "remove", "F", STEP(STEP_REMOVE), .help = "leave out F and all that it calls"},
    {.name = "fold", "F", STEP(STEP_FOLD),
     .help = "hide F, and give its time and its callees to its callers"},
    {.name = "own-code", STEP(STEP_OWN_CODE),
     .help = "fold all that comes from system headers and uninstrumented libraries"},
    {.name = "group", "X", .apply = add_grouping,
     .help = "a row or node for each function (instantiations merged), class, namespace, file, "
             "directory or module"},
    {.name = "thread", "T", TEXT(selection.thread),
     .help = "only the threads with this number, id or name"},
    {.name = "depth", "N", .apply = add_depth, .help = "only N levels"},
    {.name = "min-percent", "P", .apply = add_min_percent, .help = "leave out what weighs less"},

    {.help = "Source lines"},
    {.name = "annotate", "F", VIEW(VIEW_SOURCE),
     .help = "F's source with time per line, and its callers and callees"},
    {.name = "source-dir", "DIR", TEXT(output.source_directory),
     .help = "look here for sources that have moved"},

    {.help = "Input and output"},
    {'m', .argument = "mdata", .apply = add_input,
     .help = "read this instead of mon.out's run; repeat it, or name a directory, to sum profiles"},
    {.name = "debug-dir", "DIR", TEXT(load.symbols.debug_directory),
     .help = "also look here for separate debug files"},
    {.name = "format", "X", .apply = set_format, .help = "write one of the formats below"},
    {.name = "output", "FILE", TEXT(output_path), .help = "write to this file instead of stdout"},
    {'V', "version", FLAG(version), .help = "print the version on stderr"},
    {.name = "help", FLAG(help), .help = "print this help"},

    {.help = "Comparing"},
    {.name = "processes", VIEW(VIEW_PROCESSES),
     .help = "a row for each process or MPI rank, and each function's minimum, mean and maximum"},
    {.name = "diff", "BASE", TEXT(base_path),
     .help = "show the difference from another profile, or the interval since a snapshot"},
    {.name = "threshold", "P", THRESHOLD(thresholds.amount),
     .help = "exit with 3 if the view's time or bytes grew by over P%, and beyond sampling noise"},
    {.name = "calls-threshold", "P", THRESHOLD(thresholds.calls),
     .help = "the same for calls, which have no noise"},

    {.help = "Traces"},
    {.name = "trace", FLAG(reads_trace),
     .help = "the operands are IN [OUT]: write the trace IN as text to OUT (IN.fmt; - for "
             "stdout), or show any other view of it; -m adds generations"},
    {.name = "indent", FLAG(indents), .help = "indent the text by depth"},
    {.name = "latency", VIEW(VIEW_LATENCY),
     .help = "percentiles of the duration of each function's calls"},
    {.name = "window", "FROM-TO", .apply = set_window,
     .help = "only this time after the first event, as in 1.5s-1600ms"},

    {.help = "The viewer"},
    {.name = "serve", "PORT", .optional = true, .apply = choose_serving,
     .help = "serve what --format=html writes on 127.0.0.1, and print its address; the page can "
             "reload"},
    {.name = "no-source", FLAG(output.no_source),
     .help = "leave the text of the program's sources out of the page"},

    {.help = "Editors"},
    {.name = "lsp", FLAG(serves_editor),
     .help = "be a language server on stdin and stdout, for the workspace's newest mon.out"},

    {.help = "Running processes"},
    {.name = "pid", "N[,N...]", .apply = choose_processes,
     .help = "read these processes, which run with PROFOPTS=live"},
    {.name = "children", FLAG(live.children), .help = "and their descendants"},
    {.name = "for", "TIME", .apply = set_interval, .help = "show only the next TIME, as in 10s"},
    {.name = "set", "OPTIONS", ACTION(LIVE_SET),
     .help = "change its tracing, as PROFTRACE would; the items tree and notree switch the "
             "recording of the call tree; clock=, rate= and heap are as in PROFOPTS, and noheap stops the last"},
    {.name = "snapshot", "FILE", .optional = true, ACTION(LIVE_SNAPSHOT),
     .help = "save its profile, by default as mon.out.PID.snapN"},
    {.name = "snap", "FILE", .optional = true, ACTION(LIVE_SNAP),
     .help = "save its trace buffers, by default as a Snap file"},
    {0},
};
/* clang-format on */
