#ifndef PROF_PLUGIN_CLANG_FRONTEND_H
#define PROF_PLUGIN_CLANG_FRONTEND_H

namespace clang {
class Decl;
}

namespace profpass {

// When optimising, Clang replaces a destructor whose body is empty by that of its base class,
// before any pass can count it. This puts a null statement in such bodies, in and below a
// declaration.
void keepDestructorsApart(clang::Decl &declaration);

} // namespace profpass

#endif
