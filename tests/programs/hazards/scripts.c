// After a privilege drop, a program that a script or a variable starts still has a profile. Scripts
// that start none do not get the file.
// REQUIRES: root, primary
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --modes=timer --profiles=1 --calls 'leaf=13*10' ./plain ./profiled
#include "scenario.h"

#include <spawn.h>
#include <sys/stat.h>

static const char *const scripts[] = {
    "#!/bin/sh\n# It's a comment.\nexec bin/member \"$@\"\n",
    "#!/bin/sh -e\nplace=bin\nif true; then \\\n \"${place}/member\" member; fi\n",
    "#!/usr/bin/env sh\nhere=$(dirname \"$0\")\n\"$here\"/member $1\n",
    "#!/bin/sh\nexec \"${0%/*}/member\" member\n",
    "#!/bin/sh\ncd `dirname $0` && ./member member\n",
    "#!/bin/sh\nx=$(${UNSET:-bin/member} member)\n",
    "#!/bin/sh\nPATH=bin:$PATH\n0 member\n",
    "#!bin/member member\n",
    "#!/bin/sh\n# bin/member\nenv | grep ^PROFFILE; ls bin/member /proc/self/fd\n",
    "#!/bin/sh\ntest $1 = again || bin/9 again; env | grep ^PROFFILE; true 'open",
};
enum { SCRIPT_COUNT = sizeof scripts / sizeof *scripts };

static void write_script(const char *path, const char *text)
{
    int file = open(path, O_WRONLY | O_CREAT, 0755);
    REQUIRE(write(file, text, strlen(text)) > 0 && close(file) == 0);
}

static void run(char *const *arguments)
{
    pid_t child = 0;
    REQUIRE(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0);
    wait_for(child);
}

int main(int argc, char **argv)
{
    if (SCENARIO("member")) {
        call_leaf(10);
        return 0;
    }
    char paths[SCRIPT_COUNT][8];
    REQUIRE(setenv("SELF", argv[0], 1) == 0 && system("mkdir bin && cp \"$SELF\" bin/member") == 0);
    for (int index = 0; index < SCRIPT_COUNT; index++) {
        sprintf(paths[index], "bin/%d", index);
        write_script(paths[index], scripts[index]);
    }
    write_script("bin/wrapper", "exec \"$@\"\n");
    REQUIRE(setenv("COMMAND", "bin/member member", 1) == 0 && setenv("PLACE", "bin", 1) == 0);
    REQUIRE(setenv("PATH", "/usr/bin:/bin", 1) == 0 && setuid(65534) == 0);
    for (int index = 0; index < SCRIPT_COUNT; index++)
        run((char *[]){paths[index], "member", NULL});
    run((char *[]){"sh", "bin/wrapper", "bin/member", "member", NULL});
    run((char *[]){"sh", "-c", "\"$0\" member", "bin/member", NULL});
    REQUIRE(system("$COMMAND") == 0 && system("\"$PLACE/member\" member") == 0);
    return system("bin/0 member");
}
