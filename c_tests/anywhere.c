/* Calls from many threads, a signal handler, a forked child and an exit handler. */
#define _XOPEN_SOURCE 700
#include "expect.h"
#include <errno.h>
#include <gpuerr.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 8, SIGNALS = 20, FORKS = 5 };

static int signals_handled, stop;

/* Uses only functions that are safe in a signal handler. */
static void use_library(void)
{
    char text[GPUERR_FORMAT_MAX];
    int32_t code = 0;
    int saved_errno = errno;

    errno = EDOM;
    gpuerr_format(text, sizeof text, GPUERR_DOMAIN_VK, -4);
    if (strncmp(text, "VK_ERROR_DEVICE_LOST (-4): ", 27) != 0 || !*gpuerr_hint(GPUERR_DOMAIN_VK, -4) ||
        !gpuerr_from_name(gpuerr_cuda_name(700), NULL, &code) || code != 700 || errno != EDOM)
        _exit(2);
    errno = saved_errno;
}

static void on_signal(int number)
{
    (void)number;
    use_library();
    __atomic_fetch_add(&signals_handled, 1, __ATOMIC_RELAXED);
}

static void *keep_calling(void *unused)
{
    while (!__atomic_load_n(&stop, __ATOMIC_RELAXED))
        use_library();
    return unused;
}

static void at_exit(void)
{
    use_library();
    puts("the exit handler ran");
}

int main(void)
{
    pthread_t threads[THREADS];
    struct sigaction action;

    memset(&action, 0, sizeof action);
    action.sa_handler = on_signal;
    EXPECT(sigaction(SIGUSR1, &action, NULL) == 0 && atexit(at_exit) == 0);
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, keep_calling, NULL) == 0);

    /* The signals and forks arrive while other threads are inside the library. */
    for (int i = 0; i < SIGNALS; i++) {
        EXPECT(pthread_kill(threads[i % THREADS], SIGUSR1) == 0);
        while (__atomic_load_n(&signals_handled, __ATOMIC_RELAXED) == i)
            use_library();
    }
    for (int i = 0; i < FORKS; i++) {
        int status;
        pid_t child = fork();
        if (child == 0) {
            use_library();
            execlp("true", "true", (char *)NULL);
            _exit(3);
        }
        EXPECT(waitpid(child, &status, 0) == child && status == 0);
    }

    __atomic_store_n(&stop, 1, __ATOMIC_RELAXED);
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_join(threads[i], NULL) == 0);
    return 0;
}
