// The data folder as a meeting place. The first server on a folder locks it, and listens on a Unix
// socket in it, which only that server's user can open.
#pragma once

#include <stdbool.h>

#define SOCKET_NAME "admin.sock"

struct data_folder {
    char *path;     // It is NULL if there is no home to put it in.
    int descriptor; // This holds the lock. It is -1 until then.
    int socket;     // It is -1 unless this process is listening.
};

// `given` is from --data-dir, or NULL for the default. The folder needs data_folder_close().
struct data_folder data_folder_at(const char *given);
// Removes the socket, if it is ours, and lets go of the lock.
void data_folder_close(struct data_folder *folder);

// Returns false if another process has the folder. One that cannot be locked at all counts as free.
bool data_folder_lock(struct data_folder *folder);

// These two may change the working directory for a moment, so call them before any thread starts.
// Each returns 0 or an errno. The first needs the lock, and replaces a socket that a crash left.
int data_folder_listen(struct data_folder *folder);
int data_folder_connect(const struct data_folder *folder, int *connection);
