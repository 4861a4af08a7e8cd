/* Does what its arguments say, in order, so that one program serves many tests. */
#define _GNU_SOURCE
#define MARK

#include <prof.h>
#include <proftrace.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define KEPT __attribute__((noinline))
#define STEP() __asm__ volatile("" ::: "memory")

KEPT void a(void)
{
    STEP();
}

KEPT void b(void)
{
    a();
    STEP();
}

KEPT void on_error(void)
{
    STEP();
}

KEPT static void parse_space(void)
{
    STEP();
}

KEPT void parse_word(void)
{
    parse_space();
    STEP();
}

KEPT void parse_line(void)
{
    parse_word();
    parse_word();
    STEP();
}

KEPT void marked(void)
{
    MARK(first);
    STEP();
    MARK(second);
    STEP();
}

KEPT void points(int number)
{
    PROFTRACE(db, 1, event, "open %d", number);
    PROFTRACE(db, 3, query, "select %s", "name");
    PROFTRACE(db, 7, query, "row");
    PROFTRACE(net, 0, error, "reset");
}

KEPT void numbered(long number)
{
    PROFTRACE(step, 9, event, "step %ld", number);
}

KEPT void nap(long milliseconds)
{
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0)
        continue;
    STEP();
}

KEPT long overflow(long depth)
{
    volatile char room[200];
    room[0] = (char)depth;
    return depth < 0 ? 0 : overflow(depth + 1) + room[0];
}

KEPT void crash(void)
{
    *(volatile int *)16 = 0;
}

struct item {
    char bytes[40];
};

struct item *volatile last_item;

KEPT void keep_item(void)
{
    last_item = malloc(sizeof(struct item));
}

static void run(const char *command);

static void *run_in_thread(void *command)
{
    pthread_setname_np(pthread_self(), "worker");
    run(command);
    return NULL;
}

static void run_threads(long count, const char *command)
{
    pthread_t threads[count];
    for (long i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, run_in_thread, (void *)command);
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static pthread_barrier_t parking;

KEPT void *parked(void *unused)
{
    pthread_barrier_wait(&parking);
    for (;;)
        pause();
    return unused;
}

static void park_thread(void)
{
    pthread_t thread;
    pthread_barrier_init(&parking, NULL, 2);
    pthread_create(&thread, NULL, parked, NULL);
    pthread_barrier_wait(&parking);
}

static void run_in_child(const char *command)
{
    if (fork() == 0) {
        run(command);
        exit(0);
    }
    wait(NULL);
}

static void listen_to(const struct proftrace_event *event, void *name)
{
    printf("%s %s.%d level %d %s %c %s\n", (const char *)name, event->component, event->number,
           event->level, event->group, event->kind, event->text);
    if (event->thread != gettid() ||
        llabs((long long)(event->time / 1000000000) - time(NULL)) > 600)
        abort();
    a();
}

static void report(int result)
{
    printf("result %d\n", result);
}

static void data_in_every_descriptor(void)
{
    for (int descriptor = 3; descriptor < 1024; descriptor++)
        close(descriptor);
    for (int i = 0; i < 20; i++)
        fopen("data", "a");
}

#define IS(word) (strcmp(command, word) == 0)
#define STARTS(word) (strncmp(command, word, strlen(word)) == 0 && (rest = command + strlen(word)))

static int run_api(const char *command)
{
    const char *rest;
    if (STARTS("set:"))
        report(proftrace_set(rest));
    else if (IS("snap"))
        report(proftrace_snap());
    else if (IS("suspend"))
        proftrace_suspend();
    else if (IS("resume"))
        proftrace_resume();
    else if (IS("suspendthis"))
        proftrace_suspend_this();
    else if (IS("resumethis"))
        proftrace_resume_this();
    else if (STARTS("listen"))
        report(proftrace_listen(listen_to, *rest == '1' ? "one" : "two"));
    else if (STARTS("unlisten"))
        report(proftrace_unlisten(listen_to, *rest == '1' ? "one" : "two"));
    else
        return 0;
    return 1;
}

static int run_process_step(const char *command)
{
    const char *rest;
    if (STARTS("thread:"))
        run_threads(1, rest);
    else if (STARTS("8threads:"))
        run_threads(8, rest);
    else if (STARTS("child:"))
        run_in_child(rest);
    else if (STARTS("shell:"))
        report(system(rest));
    else if (STARTS("raise:"))
        raise(atoi(rest));
    else if (STARTS("cd:"))
        report(chdir(rest));
    else if (IS("exec"))
        execlp("true", "true", (char *)NULL);
    else if (IS("failexec"))
        execl("/nonexistent", "none", (char *)NULL);
    else if (IS("park"))
        park_thread();
    else if (IS("descriptors"))
        data_in_every_descriptor();
    else if (IS("pthread_exit"))
        pthread_exit(NULL);
    else
        return 0;
    return 1;
}

static const struct {
    const char *name;
    void (*function)(void);
} functions[] = {{"a", a},          {"b", b},         {"on_error", on_error}, {"parse", parse_line},
                 {"marks", marked}, {"crash", crash}, {"item", keep_item}};

static void run(const char *command)
{
    static long steps;
    const char *rest;
    char *end;
    long times = strtol(command, &end, 10);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (IS(functions[i].name)) {
            functions[i].function();
            STEP();
            return;
        }
    }
    if (*end == 'x') {
        while (times--)
            run(end + 1);
    } else if (STARTS("points")) {
        points(atoi(rest));
    } else if (IS("step")) {
        numbered(++steps);
    } else if (STARTS("nap:")) {
        nap(atol(rest));
    } else if (IS("overflow")) {
        overflow(0);
    } else if (!run_api(command) && !run_process_step(command)) {
        abort();
    }
    STEP();
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc; i++)
        run(argv[i]);
    return 0;
}
