/* Android answers a system call that is not on its list with SIGSYS, which ends the program. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

int sandbox_accept(int listener, struct sockaddr *peer, socklen_t *size) __asm__("__wrap_accept");

/* Only accept4 is on the list. musl's accept4() would come back here when it has no flags. */
int
sandbox_accept(int listener, struct sockaddr *peer, socklen_t *size)
{
    return (int)syscall(SYS_accept4, listener, peer, size, 0);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int
renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    return (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* The call then fails as on an old kernel, which libraries are ready for. */
static void
on_forbidden_call(int signal_number, siginfo_t *info, void *context)
{
    char note[] = "hob: Android forbids system call 000.\n";
    char *digit = note + sizeof note - sizeof ".\n";
    int cause = errno;

    for (int rest = info->si_syscall % 1000; rest > 0; rest /= 10)
        *--digit = (char)('0' + rest % 10);
    (void)!write(STDERR_FILENO, note, sizeof note - 1);
    errno = cause;
#ifdef __aarch64__
    ((ucontext_t *)context)->uc_mcontext.regs[0] = (unsigned long)-ENOSYS;
#endif
}

/* Before GLib's constructors. */
__attribute__((constructor(101))) static void
spread_net(void)
{
    const struct sigaction action = { .sa_sigaction = on_forbidden_call, .sa_flags = SA_SIGINFO };

    sigaction(SIGSYS, &action, NULL);
}
