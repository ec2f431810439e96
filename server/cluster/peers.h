// The other nodes that we have players in common with. Each gets one letter a loop turn, which
// holds every frame for it.
#pragma once

#include "server/cluster/node.h"
#include "server/cluster/wire.h"

// A frame is its kind, a relay's id, and counted bytes.
enum frame {
    // From the node with the socket.
    FRAME_ARRIVE,   // text mode, and a traveller
    FRAME_REATTACH, // text mode, and a token: take up a session that is there already
    FRAME_LINE,     // a fencing number or 0, and a request
    FRAME_RECALL,   // send the session home
    FRAME_DROP,     // the socket has gone
    // From the node with the room.
    FRAME_SEND,    // delivery, text mode, a message, and relays' ids; its own id is 0
    FRAME_DONE,    // the line has been answered
    FRAME_REROUTE, // the line has not, as the fencing number is not ours
    FRAME_UPDATE,  // a traveller with no board, to fall back on
    FRAME_HOME,    // a traveller: the stay is over
    FRAME_LOST,    // there is no such session here
    FRAME_UNKNOWN, // there is no such stay here, though its session may be
    FRAME_CLOSE,   // close the socket
    FRAME_COUNT,
};

struct peer {
    LIST_ENTRY(peer) in_cluster;
    struct address address;
    uint64_t serial;
    struct buffer letter;
    LIST_HEAD(, relay) relays; // our players in its rooms
    LIST_HEAD(, stay) stays;   // its players in ours
    struct buffer audience;    // while an event is being addressed: relays' ids
};

// Made if need be.
struct peer *peers_find(struct cluster *cluster, const char *address);

// `body` may be NULL.
void peer_post(struct cluster *cluster, struct peer *peer, enum frame frame, uint64_t id,
               const struct buffer *body);
void peers_flush(struct cluster *cluster);
void peers_read_letter(struct cluster *cluster, struct reader *letter);

// Asks Redis whether each is still at its address, and forgets those that are not.
void peers_check(struct cluster *cluster);
void peers_forget_all(struct cluster *cluster);
