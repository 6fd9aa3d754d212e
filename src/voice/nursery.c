/* Each request over the socket is answered before the next is sent. The nursery ends when the
 * socket does, so it cannot outlive a caller that is killed. */
#include "voice/nursery.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <locale.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct SkitNursery {
    SkitNurseryWork *work;
    size_t order_size;
    pid_t pid;
    int socket;
    int fault; /* The errno that kept it from opening. */
};

/* To start a child, it comes with an order and a pipe. The answer is then the child's id, or minus
 * an errno; and otherwise a wait status. */
typedef struct {
    enum { START, REAP, KILL } deed;
    pid_t child;
} Request;

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} Enclosure;

/* The parent's handlers would tidy away the parent's files. An interrupt from the terminal is the
 * parent's to deal with: it ends its children, or they end when they find their pipes broken. */
static void forget_signal_handlers(void)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, number == SIGINT ? SIG_IGN : SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* The parent's files hold its locks and its connections open. Gives the socket's new number. */
static int forget_files(int socket)
{
    const int kept = STDERR_FILENO + 1;
    dup2(socket, kept);
    closefrom(kept + 1);
    int nowhere = open("/dev/null", O_RDWR);
    for (int stream = 0; stream < kept; stream++)
        dup2(nowhere, stream);
    closefrom(kept + 1);
    return kept;
}

static int start_child(const SkitNursery *nursery, const void *order, const struct msghdr *message)
{
    const struct cmsghdr *enclosed = CMSG_FIRSTHDR(message);
    if (!enclosed)
        return -EMFILE;
    int pipe;
    memcpy(&pipe, CMSG_DATA(enclosed), sizeof pipe);
    pid_t pid = fork();
    if (pid == 0) {
        close(nursery->socket);
        _exit(nursery->work(order, pipe));
    }
    int answer = pid < 0 ? -errno : pid;
    close(pipe);
    return answer;
}

static int reap_child(Request request)
{
    int status = 0;
    if (request.deed == KILL)
        kill(request.child, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(request.child, &status, 0));
    return status;
}

static _Noreturn void serve(SkitNursery *nursery, int socket, void *order)
{
    nursery->socket = forget_files(socket);
    forget_signal_handlers();
    setlocale(LC_ALL, "C");
    for (;;) {
        Request request;
        Enclosure enclosure;
        struct iovec parts[] = {{&request, sizeof request}, {order, nursery->order_size}};
        struct msghdr message = {.msg_iov = parts,
                                 .msg_iovlen = G_N_ELEMENTS(parts),
                                 .msg_control = &enclosure,
                                 .msg_controllen = sizeof enclosure};
        if (TEMP_FAILURE_RETRY(recvmsg(nursery->socket, &message, 0)) <= 0)
            _exit(EXIT_SUCCESS);
        int answer =
            request.deed == START ? start_child(nursery, order, &message) : reap_child(request);
        send(nursery->socket, &answer, sizeof answer, MSG_NOSIGNAL);
    }
}

SkitNursery *skit_nursery_open(SkitNurseryWork *work, size_t order_size)
{
    SkitNursery *nursery = g_new(SkitNursery, 1);
    *nursery = (SkitNursery){work, order_size};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        nursery->fault = errno;
        return nursery;
    }
    g_autofree void *order = g_malloc(order_size);
    nursery->socket = ends[0];
    nursery->pid = fork();
    if (nursery->pid == 0)
        serve(nursery, ends[1], order);
    if (nursery->pid < 0) {
        nursery->fault = errno;
        close(ends[0]);
    }
    close(ends[1]);
    return nursery;
}

void skit_nursery_close(SkitNursery *nursery)
{
    if (nursery && !nursery->fault) {
        /* Closing it would not do, where the program has since forked for reasons of its own. */
        shutdown(nursery->socket, SHUT_RDWR);
        close(nursery->socket);
        TEMP_FAILURE_RETRY(waitpid(nursery->pid, NULL, 0));
    }
    g_free(nursery);
}

/* Minus an errno where the nursery has gone. */
static int ask(const SkitNursery *nursery, const struct msghdr *message)
{
    if (nursery->fault)
        return -nursery->fault;
    if (TEMP_FAILURE_RETRY(sendmsg(nursery->socket, message, MSG_NOSIGNAL)) < 0)
        return -errno;
    int answer;
    ssize_t got = TEMP_FAILURE_RETRY(recv(nursery->socket, &answer, sizeof answer, 0));
    return got == sizeof answer ? answer : -EPIPE;
}

bool skit_nursery_start(SkitNursery *nursery, const void *order, SkitChild *child)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    Request request = {START};
    Enclosure enclosure = {.bytes = {0}};
    enclosure.header = (struct cmsghdr){CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(&enclosure.header), &ends[1], sizeof(int));
    struct iovec parts[] = {{&request, sizeof request}, {(void *)order, nursery->order_size}};
    int answer = ask(nursery, &(struct msghdr){.msg_iov = parts,
                                               .msg_iovlen = G_N_ELEMENTS(parts),
                                               .msg_control = &enclosure,
                                               .msg_controllen = sizeof enclosure});
    close(ends[1]);
    if (answer < 0) {
        close(ends[0]);
        errno = -answer;
        return false;
    }
    *child = (SkitChild){answer, ends[0]};
    return true;
}

int skit_nursery_reap(SkitNursery *nursery, SkitChild child, bool kills)
{
    close(child.pipe);
    Request request = {kills ? KILL : REAP, child.pid};
    struct iovec part = {&request, sizeof request};
    int status = ask(nursery, &(struct msghdr){.msg_iov = &part, .msg_iovlen = 1});
    return MAX(status, 0);
}
