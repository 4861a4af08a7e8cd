// Tracepoints give what printf gives, whether printed at once or by the reader.
// RUN: %fresh && profcc -O2 %s -o app
// RUN: PROFTRACE='print=same,maximal=all,none=rt,output=t' ./app > expected 2> printed
// RUN: cut -c41- printed | diff expected -
// RUN: prof --trace t && grep ' same\.' t.fmt | cut -c41- | diff expected -
// RUN: FileCheck %s < t.fmt

// CHECK: - two\nlines \x1b[2J \xff{{$}}
// CHECK-NEXT: - (null) errno 2{{$}}
// CHECK-NEXT: - {{((x{128}){4})}}... {{x+}}... {{x*}}... 7{{$}}
// CHECK-NEXT: - 1 written{{$}}

#include <errno.h>
#include <inttypes.h>
#include <proftrace.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define BOTH(...)                                                                                  \
    do {                                                                                           \
        PROFTRACE(same, 1, event, __VA_ARGS__);                                                    \
        printf(__VA_ARGS__);                                                                       \
        puts("");                                                                                  \
    } while (0)

static const char *volatile no_text;

int main(void)
{
    char *page = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(page + 4096, 4096, PROT_NONE);
    memset(page, 'x', 4096);

    BOTH("100%% {plain} \"text\"");
    BOTH("%d %i %u %x %#o %c", -5, 6, -1U, 255, 8, 'z');
    BOTH("%hhd %hu %ld %llu %zu %" PRIx64, (char)-2, (short)-1, -(1L << 40), -1ULL, sizeof(int),
         UINT64_MAX);
    BOTH("[%5d] [%-5d] [%05d] [%+.3d] [%*d] [%-*.*f]", 1, 2, -3, 4, -4, 5, 8, 2, 3.14159);
    BOTH("%f %e %g %a %Lf %d", 0.1, 1e100, 1e-5, 1.5, 2.5L, 9);
    BOTH("%g %g %g %g %g %g %g %g %g %g", 1., 2., 3., 4., 5., 6., 7., 8., 9., 10.);
    BOTH("%s [%8s] [%.3s] %p %p caf\xc3\xa9", "text", "right", "cut short", (void *)page,
         (void *)0);
    BOTH("%.*s %.9s", 5, page + 4091, page + 4087);

    PROFTRACE(other, 1, event, "%s\n", "two\nlines \033[2J \377");
    errno = ENOENT;
    PROFTRACE(other, 1, event, "%s %m", no_text);
    PROFTRACE(other, 1, event, "%s %s %s %d", page, page, page, 7);
    int untouched = 5;
    PROFTRACE(other, 1, event, "%d%n written", 1, &untouched);
    int evaluated = 0;
    PROFTRACE(rt, 1, event, "%d", ++evaluated);
    return errno != ENOENT || untouched != 5 || evaluated;
}
