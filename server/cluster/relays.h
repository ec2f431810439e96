// Our players whose sessions are on other nodes, or on their way there.
//
// A session lives where its room is, and otherwise where its socket is. A relay has one line in
// hand at a time, with the connection held meanwhile: so replies keep their order, a sender is
// slowed as by any full socket, and no line is ever overtaken by its own session.
#pragma once

#include "server/cluster/peers.h"
#include "server/net/connection.h"

enum relay_place {
    RELAY_HOME,     // the session is in our hub
    RELAY_AWAY,     // it is with `peer`
    RELAY_STRANDED, // it was, and the way there has broken
};

// What is being done with the line in hand.
enum hand {
    HAND_EMPTY,
    HAND_WAITING, // for the cluster to settle, or a result to be saved
    HAND_DUE,     // to be routed, again, before the loop next waits
    HAND_ASKING,  // Redis where it should go
    HAND_SENT,    // to `peer`, or to wait for a recall from there
};

struct relay {
    struct connection *connection;
    uint64_t id; // new with each stay, so that frames from an old one find nothing
    struct index_entry by_id;
    LIST_ENTRY(relay) in_cluster;

    enum relay_place place;
    struct peer *peer;
    LIST_ENTRY(relay) in_peer;
    struct buffer fallback; // a traveller, to be made again here if it never comes home
    struct address last_address;
    int64_t stranded_at;
    int64_t seeks_at;

    struct buffer line;
    enum hand hand;
    bool is_routed_home; // the line, once due, goes to our own hub
    int routings;
    TAILQ_ENTRY(relay) in_due;
};

// Made if need be. It lasts while it has a line in hand or a session elsewhere.
struct relay *relay_of(struct cluster *cluster, struct connection *connection);
struct relay *relays_find(const struct cluster *cluster, uint64_t id);
// The connection is going.
void relay_leave(struct cluster *cluster, struct relay *relay);

void relay_set_hand(struct cluster *cluster, struct relay *relay, enum hand hand);
// The line has been answered. The relay may be gone afterwards.
void relay_finish_line(struct cluster *cluster, struct relay *relay);
// Answers the line with `busy`, and finishes it.
void relay_refuse_line(struct cluster *cluster, struct relay *relay);

// Sends the line to `peer`, after the session if that is still here.
void relay_forward(struct cluster *cluster, struct relay *relay, struct peer *peer, uint64_t fence);
// Makes a stranded session again in our own lobby.
void relay_fall_back(struct cluster *cluster, struct relay *relay);

void relays_take_frame(struct cluster *cluster, struct peer *peer, enum frame frame, uint64_t id,
                       struct reader *body);
void relays_strand_all(struct cluster *cluster, struct peer *peer);
void relays_tend_stranded(struct cluster *cluster);
void relays_wake_waiting(struct cluster *cluster);
