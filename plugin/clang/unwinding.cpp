#include "clang/unwinding.h"

#include "clang/compat.h"
#include "clang/placeholders.h"

#include <clang/Frontend/CompilerInstance.h>

namespace profpass {

// With LTO, the bar would follow the code into any function that inlines it.
void requireUnwindTables(const Session &session, llvm::Function &function)
{
    if (function.hasFnAttribute(llvm::Attribute::Naked))
        return;
    if (!function.needsUnwindTableEntry() && !session.compiler.getLangOpts().Exceptions &&
        !session.merged) {
        Builder builder(&function.getEntryBlock().front());
        builder.SetCurrentDebugLocation({});
        createOperation(builder, PROF_BAR_UNWINDING);
    }
    compat::setAsynchronousUnwindTables(function);
}

} // namespace profpass
