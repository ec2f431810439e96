#include "server/admin/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <uv.h>

#include "common/memory.h"
#include "common/os/folders.h"

enum {
    // The holder may be a server that is about to exit, or --remove-result.
    LOCK_TRIES = 10,
    LOCK_PAUSE_MS = 30,
};

struct data_folder data_folder_at(const char *given)
{
    char *path = given ? memory_copy_text(given) : folder_default("XDG_STATE_HOME", ".local/state");
    return (struct data_folder){path, -1, -1};
}

void data_folder_close(struct data_folder *folder)
{
    if (folder->socket >= 0) {
        unlinkat(folder->descriptor, SOCKET_NAME, 0);
        close(folder->socket);
    }
    if (folder->descriptor >= 0)
        close(folder->descriptor);
    free(folder->path);
}

// The lock is on the folder itself, so that root leaves no file behind that the server cannot open.
bool data_folder_lock(struct data_folder *folder)
{
    folder->descriptor = folder->path ? open(folder->path, O_RDONLY | O_DIRECTORY) : -1;
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (folder->descriptor < 0 || flock(folder->descriptor, LOCK_EX | LOCK_NB) == 0 ||
            errno != EWOULDBLOCK)
            return true;
        uv_sleep(LOCK_PAUSE_MS);
    }
    return false;
}

static int join(int end, const struct sockaddr_un *address, bool is_server)
{
    const struct sockaddr *name = (const struct sockaddr *)address;
    int status = is_server ? bind(end, name, sizeof *address) : connect(end, name, sizeof *address);
    return status == 0 ? 0 : errno;
}

// A socket's address holds only about a hundred bytes. A longer path is reached from inside.
static int join_in_folder(int end, const char *path, bool is_server)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t room = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, room, "%s/" SOCKET_NAME, path) < room)
        return join(end, &address, is_server);

    int start = open(".", O_RDONLY | O_DIRECTORY);
    if (start < 0)
        return errno;
    int error =
        chdir(path) == 0
            ? join(end, &(struct sockaddr_un){.sun_family = AF_UNIX, .sun_path = SOCKET_NAME},
                   is_server)
            : errno;
    if (fchdir(start) != 0)
        error = errno;
    close(start);
    return error;
}

static int open_socket(const struct data_folder *folder, bool is_server, int *opened)
{
    if (!folder->path)
        return ENOENT;
    int end = socket(AF_UNIX, SOCK_STREAM, 0);
    if (end < 0)
        return errno;
    int error = join_in_folder(end, folder->path, is_server);
    if (!error && is_server && listen(end, SOMAXCONN) != 0)
        error = errno;
    if (error)
        close(end);
    else
        *opened = end;
    return error;
}

int data_folder_listen(struct data_folder *folder)
{
    unlinkat(folder->descriptor, SOCKET_NAME, 0);
    mode_t mask = umask(S_IXUSR | S_IRWXG | S_IRWXO);
    int error = open_socket(folder, true, &folder->socket);
    umask(mask);
    return error;
}

int data_folder_connect(const struct data_folder *folder, int *connection)
{
    return open_socket(folder, false, connection);
}
