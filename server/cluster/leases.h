// The directory. A room's key holds its owner and a fencing number, and runs out unless renewed.
#pragma once

#include "server/cluster/node.h"

// Takes the room if nobody has it. The reply is the owner's id, the fencing number, and the owner's
// address, which is empty if its own lease has run out.
void leases_claim(struct cluster *cluster, const char *key, redis_answer *answer, uint64_t tag);
// Notes a lease that leases_claim() has shown to be ours.
void leases_hold(struct cluster *cluster, const char *key, uint64_t fence);

// With a `fence` of 0: whether the room is open here, under any lease or none.
bool leases_own(const struct cluster *cluster, const char *key, uint64_t fence);

// The hub's `room_changed`.
void leases_note_room(void *context, const char *key, bool is_open);

// A room whose lease has gone to another node is closed here.
void leases_renew(struct cluster *cluster);
void leases_release_all(struct cluster *cluster);

// A token names the node that made it. These keep track of a session that has moved on from there.
void leases_note_session(struct cluster *cluster, const char *token);
// For each of our sessions, when Redis may have lost its data. The context is the cluster.
void leases_renote_session(void *context, const char *token);
// The reply is the address of the node that should have it, or empty.
void leases_locate_session(struct cluster *cluster, const char *token, redis_answer *answer,
                           uint64_t tag);
