#include "common/os/folders.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

#include "common/buffer.h"

char *folder_default(const char *variable, const char *under_home)
{
    struct buffer path = {0};
    const char *base = getenv(variable);
    char home[PATH_MAX];
    if (base && *base == '/')
        buffer_printf(&path, "%s/slidepuzzle", base);
    else if (uv_os_homedir(home, &(size_t){sizeof home}) == 0)
        buffer_printf(&path, "%s/%s/slidepuzzle", home, under_home);
    return path.bytes;
}

int folder_make(const char *path)
{
    char *parent = memory_copy_text(path);
    for (char *slash = strchr(parent + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, S_IRWXU); // a failure that matters shows below
        *slash = '/';
    }
    free(parent);
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST ? 0 : errno;
}
