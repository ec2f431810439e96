#include "server/cluster/directory/node_id.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

void node_id_draw(char text[NODE_ID_LENGTH + 1])
{
    uint32_t number = 0;
    if (uv_random(NULL, NULL, &number, sizeof number, 0, NULL) != 0)
        abort();
    snprintf(text, NODE_ID_LENGTH + 1, "%08x", number);
}

// A second node on the same folder finds the file locked, and takes a random id instead.
static int open_locked(const char *database_path)
{
    struct buffer path = {0};
    buffer_printf(&path, "%.*snode-id", (int)(strrchr(database_path, '/') + 1 - database_path),
                  database_path);
    int file = open(path.bytes, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
    buffer_free(&path);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0) {
        close(file);
        return -1;
    }
    return file;
}

struct node_id node_id_take(const char *database_path)
{
    struct node_id node = {.lock = database_path ? open_locked(database_path) : -1};
    if (node.lock >= 0 && read(node.lock, node.text, NODE_ID_LENGTH) == NODE_ID_LENGTH &&
        strspn(node.text, "0123456789abcdef") == NODE_ID_LENGTH)
        return node;

    node_id_draw(node.text);
    if (node.lock >= 0 && pwrite(node.lock, node.text, NODE_ID_LENGTH, 0) != NODE_ID_LENGTH)
        node_id_release(&node);
    return node;
}

void node_id_release(struct node_id *node)
{
    if (node->lock >= 0)
        close(node->lock);
    node->lock = -1;
}
