// Every difference between the supported versions of LLVM and Clang. Functions are templates where
// that saves including a large header.
#ifndef PROF_PLUGIN_CLANG_COMPAT_H
#define PROF_PLUGIN_CLANG_COMPAT_H

#include "common/host.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#if LLVM_VERSION_MAJOR >= 16
#include <llvm/Support/ModRef.h>
#endif

// Newer versions take a callback; older ones open this library a second time, as a pass plugin.
#define PROF_LOADS_AS_PASS_PLUGIN (LLVM_VERSION_MAJOR < 18)

namespace profpass::compat {

template <typename Options, typename Callback> void addPasses(Options &options, Callback callback)
{
#if PROF_LOADS_AS_PASS_PLUGIN
    (void)callback;
    options.PassPlugins.push_back(prof_host_build_path());
#else
    options.PassBuilderCallbacks.push_back(callback);
#endif
}

template <typename Options> bool usesLegacyPassManager([[maybe_unused]] const Options &options)
{
#if LLVM_VERSION_MAJOR < 15
    return options.LegacyPassManager;
#else
    return false;
#endif
}

inline void setAsynchronousUnwindTables(llvm::Function &function)
{
#if LLVM_VERSION_MAJOR < 15
    function.setHasUWTable();
#else
    function.setUWTableKind(llvm::UWTableKind::Async);
#endif
}

template <typename Options> void omitXRayIndex(Options &options)
{
#if LLVM_VERSION_MAJOR < 17
    options.XRayOmitFunctionIndex = true;
#else
    options.XRayFunctionIndex = false;
#endif
}

template <typename Block, typename Context, typename Statement>
Block *createBlock(const Context &context, Statement *only, const Block &like)
{
#if LLVM_VERSION_MAJOR < 15
    return Block::Create(context, {only}, like.getLBracLoc(), like.getRBracLoc());
#else
    return Block::Create(context, {only}, {}, like.getLBracLoc(), like.getRBracLoc());
#endif
}

template <typename Method> bool hasImplicitThis(const Method &method)
{
#if LLVM_VERSION_MAJOR < 18
    return method.isInstance();
#else
    return method.isImplicitObjectMemberFunction();
#endif
}

inline llvm::PointerType *pointerTo(llvm::Type *type)
{
#if LLVM_VERSION_MAJOR < 17
    return type->getPointerTo();
#else
    return llvm::PointerType::getUnqual(type->getContext());
#endif
}

inline llvm::PointerType *pointerType(llvm::LLVMContext &context)
{
#if LLVM_VERSION_MAJOR < 17
    return llvm::Type::getInt8PtrTy(context);
#else
    return llvm::PointerType::getUnqual(context);
#endif
}

// Lets a function or call that is declared const or pure change memory that the program cannot see.
template <typename Callable> void allowHiddenEffects(Callable &callable)
{
#if LLVM_VERSION_MAJOR < 16
    bool touchedNothing = callable.doesNotAccessMemory();
    callable.removeFnAttr(llvm::Attribute::ReadNone);
    callable.removeFnAttr(llvm::Attribute::ReadOnly);
    if (touchedNothing)
        callable.setOnlyAccessesInaccessibleMemory();
#else
    callable.setMemoryEffects(callable.getMemoryEffects() |
                              llvm::MemoryEffects::inaccessibleMemOnly());
#endif
}

inline void setDoesNotCapture(llvm::Argument &argument)
{
#if LLVM_VERSION_MAJOR < 21
    argument.addAttr(llvm::Attribute::NoCapture);
#else
    argument.addAttr(
        llvm::Attribute::getWithCaptureInfo(argument.getContext(), llvm::CaptureInfo::none()));
#endif
}

// Whether LLVM might put a probe before a conditional jump to another function, where it would run
// even if the jump is not taken.
inline bool misplacesTailProbes(const llvm::Function &function)
{
    return LLVM_VERSION_MAJOR < 19 && (LLVM_VERSION_MAJOR >= 17 || function.hasOptSize());
}

inline void setNoCallback([[maybe_unused]] llvm::Function &function)
{
#if LLVM_VERSION_MAJOR >= 15
    function.addFnAttr(llvm::Attribute::NoCallback);
#endif
}

template <typename Expander, typename Evolution>
Expander createExpander(Evolution &evolution, [[maybe_unused]] const llvm::DataLayout &layout)
{
#if LLVM_VERSION_MAJOR < 22
    return Expander(evolution, layout, "trips");
#else
    return Expander(evolution, "trips");
#endif
}

template <typename Expander, typename Evolution, typename Expression>
bool canExpandAt([[maybe_unused]] Expander &expander, [[maybe_unused]] Evolution &evolution,
                 const Expression *expression, const llvm::Instruction *position)
{
#if LLVM_VERSION_MAJOR < 15
    return isSafeToExpandAt(expression, position, evolution);
#else
    return expander.isSafeToExpandAt(expression, position);
#endif
}

} // namespace profpass::compat

#endif
