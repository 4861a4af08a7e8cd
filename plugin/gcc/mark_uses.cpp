#include "gcc/mark_uses.h"

#include "common/host.h"
#include "gcc/assembly.h"
#include "gcc/positions.h"

#include <gimple-walk.h>

namespace profpass {
namespace {

const char step_prefix[] = "# profpass step ";

std::map<std::string, MarkUse> uses_by_text;
std::vector<MarkStep> steps;

std::string text_of_assembly(const gimple *statement)
{
    const gasm *assembly = dyn_cast<const gasm *>(statement);
    return assembly ? gimple_asm_string(assembly) : "";
}

gimple *build_step(MarkStep step, location_t location)
{
    gimple *statement = build_assembly(step_prefix + std::to_string(steps.size()), {}, {});
    gimple_set_location(statement, location);
    steps.push_back(step);
    return statement;
}

void check_name(const MarkUse &use)
{
    static std::map<std::pair<std::string, std::string>, location_t> by_file_and_name;
    const char *file = LOCATION_FILE(use.location);
    auto [other, is_new] = by_file_and_name.try_emplace({file ? file : "", use.name}, use.location);
    if (is_new)
        return;
    error_at(std::max(use.location, other->second), "profpass: MARK(%s) is used twice in this file",
             use.name.c_str());
    inform(std::min(use.location, other->second), "its first use is here");
}

const MarkUse *read_use(const gimple *statement, const MarkUse *scope)
{
    std::string text = text_of_assembly(statement);
    bool is_scope = starts_with(text, PROF_SCOPE_PREFIX);
    if (!is_scope && !starts_with(text, PROF_MARK_PREFIX))
        return nullptr;
    size_t start = strlen(is_scope ? PROF_SCOPE_PREFIX : PROF_MARK_PREFIX);
    MarkUse use = {text.substr(start, text.rfind(' ') - start),
                   expansion_point_location(gimple_location(statement)), is_scope, scope};
    auto [known, is_new] = uses_by_text.try_emplace(text, use);
    if (is_new)
        check_name(use);
    return &known->second;
}

struct Nesting {
    const MarkUse *scope = nullptr;
    const MarkUse *opened = nullptr; // its block is the next to have our cleanup
};

void read_block(gimple_seq *block, const MarkUse *scope);

bool read_scope_block(gtry *block, Nesting &nesting)
{
    gimple_stmt_iterator at = gsi_start(*gimple_try_cleanup_ptr(block));
    for (; !gsi_end_p(at); gsi_next(&at)) {
        tree callee = is_gimple_call(gsi_stmt(at)) ? gimple_call_fndecl(gsi_stmt(at)) : NULL_TREE;
        if (!callee || name_of(callee) != PROF_SCOPE_CLEANUP)
            continue;
        gsi_replace(&at,
                    build_step({MarkStep::leave, nesting.opened}, gimple_location(gsi_stmt(at))),
                    false);
        read_block(gimple_try_eval_ptr(block), nesting.opened);
        return true;
    }
    return false;
}

tree read_statement(gimple_stmt_iterator *at, bool *is_done, walk_stmt_info *walk)
{
    Nesting &nesting = *static_cast<Nesting *>(walk->info);
    gimple *statement = gsi_stmt(*at);
    if (const MarkUse *use = read_use(statement, nesting.scope)) {
        gsi_replace(at, build_step({MarkStep::pass, use}, gimple_location(statement)), false);
        nesting.opened = use->is_scope ? use : nesting.opened;
        *is_done = true;
    } else if (is_a<gtry *>(statement) && nesting.opened) {
        *is_done = read_scope_block(as_a<gtry *>(statement), nesting);
    } else if (is_a<gimple_statement_omp_taskreg *>(statement)) {
        // It becomes a function of its own.
        read_block(gimple_omp_body_ptr(statement), nullptr);
        *is_done = true;
    }
    return NULL_TREE;
}

void read_block(gimple_seq *block, const MarkUse *scope)
{
    Nesting nesting = {scope};
    walk_stmt_info walk = {};
    walk.info = &nesting;
    walk_gimple_seq_mod(block, read_statement, nullptr, &walk);
}

// The marks, or the scopes, that may be current before the statement. Null stands for none.
std::set<const MarkUse *> current_before(gimple *statement, bool scopes)
{
    std::set<const MarkUse *> found;
    std::set<basic_block> seen;
    for (std::vector<basic_block> pending = {gimple_bb(statement)}; !pending.empty();) {
        basic_block block = pending.back();
        pending.pop_back();
        std::vector<gimple *> statements = statements_of(block);
        statements.erase(std::find(statements.begin(), statements.end(), statement),
                         statements.end());
        statement = nullptr;
        std::optional<MarkStep> last;
        for (gimple *earlier : statements)
            if (std::optional<MarkStep> step = mark_step(earlier);
                step && step->use->is_scope == scopes)
                last = step;
        if (last) {
            found.insert(last->kind == MarkStep::leave ? last->use->enclosing : last->use);
            continue;
        }
        if (block->index == ENTRY_BLOCK)
            found.insert(nullptr);
        for (edge arrival : block->preds)
            if (!(arrival->flags & EDGE_ABNORMAL) && seen.insert(arrival->src).second)
                pending.push_back(arrival->src);
    }
    return found;
}

const MarkUse *only(const std::set<const MarkUse *> &uses)
{
    return uses.size() == 1 ? *uses.begin() : nullptr;
}

} // namespace

void read_mark_uses(function *body)
{
    gimple_seq statements = gimple_body(body->decl);
    read_block(&statements, nullptr);
    gimple_set_body(body->decl, statements);
}

void carry_marks_over_suspensions(function *body)
{
    if (!body->coroutine_component || steps.empty())
        return;
    for (gimple *statement : statements_of(body)) {
        if (!gimple_call_internal_p(statement, IFN_CO_YIELD))
            continue;
        tree resumption = TREE_OPERAND(gimple_call_arg(statement, 2), 0);
        for (bool scopes : {false, true})
            if (const MarkUse *use = only(current_before(statement, scopes)))
                insert_at_start(label_to_block(body, resumption),
                                build_step({MarkStep::renew, use}, gimple_location(statement)));
    }
}

std::optional<MarkStep> mark_step(const gimple *statement)
{
    std::string text = text_of_assembly(statement);
    if (!starts_with(text, step_prefix))
        return std::nullopt;
    return steps[std::stoul(text.substr(strlen(step_prefix)))];
}

const MarkUse *scope_before(gimple *statement)
{
    return only(current_before(statement, true));
}

} // namespace profpass
