#include "server/game/room/public_rooms.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    // An address that hosts more rooms than this is sent no strangers from other addresses.
    MAX_OFFERED_BY_ADDRESS = 8,
    // One idle racer would otherwise collect every stranger in a room that never starts.
    HOLD_UP_MS = 30 * 1000,
};

// A public room that is unlocked, has space, and has somebody connected.
struct posting {
    struct room *room;
    TAILQ_ENTRY(posting) in_queue;
    struct portion portion; // It is released while the room waits to be posted.
    uint64_t address;       // This is its host's.
    uint64_t serial;
    int racers;
    int addresses;
    int64_t held_up_at; // It is ALARM_NEVER unless someone has been kept waiting.
};

void public_rooms_init(struct public_rooms *public_rooms)
{
    TAILQ_INIT(&public_rooms->posted);
    TAILQ_INIT(&public_rooms->unposted);
}

static void unpost(struct public_rooms *public_rooms, struct posting *posting)
{
    portion_release(&posting->portion);
    TAILQ_REMOVE(&public_rooms->posted, posting, in_queue);
    TAILQ_INSERT_HEAD(&public_rooms->unposted, posting, in_queue);
}

static struct posting *first_to_go(const struct public_rooms *public_rooms)
{
    const struct share *largest = shares_largest(&public_rooms->shares);
    return largest->held > 1
               ? CONTAINER_OF(TAILQ_FIRST(&largest->portions), struct posting, portion)
               : TAILQ_FIRST(&public_rooms->posted);
}

// A room that has just changed always gets a place, so that the next stranger finds it.
static void post(struct public_rooms *public_rooms, struct posting *posting)
{
    if (!posting->portion.share) {
        TAILQ_REMOVE(&public_rooms->unposted, posting, in_queue);
        TAILQ_INSERT_TAIL(&public_rooms->posted, posting, in_queue);
    }
    shares_take(&public_rooms->shares, &posting->portion, posting->address, 1);
    if (public_rooms->shares.held > MAX_POSTED_ROOMS)
        unpost(public_rooms, first_to_go(public_rooms));
}

void public_rooms_remove(struct room *room)
{
    struct public_rooms *public_rooms = room->rooms->public_rooms;
    struct posting *posting = room->posting;
    if (!posting)
        return;
    if (posting->portion.share)
        unpost(public_rooms, posting);
    TAILQ_REMOVE(&public_rooms->unposted, posting, in_queue);
    free(posting);
    room->posting = NULL;
    if (public_rooms->shares.held < MAX_POSTED_ROOMS && !TAILQ_EMPTY(&public_rooms->unposted))
        post(public_rooms, TAILQ_FIRST(&public_rooms->unposted));
}

static bool has_anyone_connected(const struct room *room)
{
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        if (seat->session->link && !seat->is_scoreboard)
            return true;
    return false;
}

static void count_racers(struct posting *posting)
{
    const struct room *room = posting->room;
    uint64_t addresses[ROOM_MAX_RACERS];
    int ready = 0;
    posting->racers = posting->addresses = 0;
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room) {
        if (!seat->session->link || seat->is_watcher)
            continue;
        posting->racers++;
        ready += seat->is_ready;
        int at = 0;
        while (at < posting->addresses && addresses[at] != seat->session->address)
            at++;
        if (at == posting->addresses)
            addresses[posting->addresses++] = seat->session->address;
    }
    // The mark stays when those who waited give up and leave.
    if (room->phase != PHASE_WAITING || ready == posting->racers)
        posting->held_up_at = ALARM_NEVER;
    else if (ready > 0 && posting->held_up_at == ALARM_NEVER)
        posting->held_up_at = room->runtime->now + HOLD_UP_MS;
}

void public_rooms_note_change(struct room *room)
{
    struct public_rooms *public_rooms = room->rooms->public_rooms;
    if (!room->memory.is_public || room->memory.is_locked || room->racers == ROOM_MAX_RACERS ||
        !has_anyone_connected(room)) {
        public_rooms_remove(room);
        return;
    }
    if (!room->posting) {
        room->posting = memory_zeroed(sizeof *room->posting);
        *room->posting = (struct posting){
            .room = room, .serial = ++public_rooms->last_serial, .held_up_at = ALARM_NEVER};
        TAILQ_INSERT_HEAD(&public_rooms->unposted, room->posting, in_queue);
    }
    room->posting->address = room_host(room)->address;
    count_racers(room->posting);
    post(public_rooms, room->posting);
}

bool public_rooms_suits(const struct room *room, struct shape size)
{
    const struct deal *deal = room_next_deal(room);
    return room->memory.is_public && !room->memory.is_locked && deal->rows == size.rows &&
           deal->cols == size.cols && deal->series == SERIES_NONE;
}

bool public_rooms_is_held_up(const struct room *room)
{
    return room->posting && room->posting->held_up_at <= room->runtime->now;
}

void public_rooms_forgive(struct room *room)
{
    if (room->posting)
        room->posting->held_up_at = ALARM_NEVER;
}

static bool is_waiting_for_racers(const struct posting *posting)
{
    return posting->room->phase == PHASE_WAITING && posting->racers > 0 &&
           !public_rooms_is_held_up(posting->room);
}

static bool is_one_of_many(const struct posting *posting)
{
    return posting->portion.share->held > MAX_OFFERED_BY_ADDRESS;
}

// Seats are cheap, so a room counts as fuller first of all by the addresses in it.
static int compare_rooms(const void *one_room, const void *other_room)
{
    const struct posting *one = (*(struct room *const *)one_room)->posting;
    const struct posting *other = (*(struct room *const *)other_room)->posting;
    if (one->addresses != other->addresses)
        return other->addresses - one->addresses;
    if (one->portion.share->held != other->portion.share->held)
        return (int)(one->portion.share->held - other->portion.share->held);
    if (one->racers != other->racers)
        return other->racers - one->racers;
    return (one->serial > other->serial) - (one->serial < other->serial);
}

size_t public_rooms_offer(const struct public_rooms *public_rooms, struct shape size,
                          uint64_t address, struct room *offers[MAX_POSTED_ROOMS])
{
    size_t count = 0;
    const struct posting *posting = NULL;
    TAILQ_FOREACH (posting, &public_rooms->posted, in_queue)
        if (public_rooms_suits(posting->room, size) && is_waiting_for_racers(posting) &&
            (posting->address == address || !is_one_of_many(posting)))
            offers[count++] = posting->room;
    qsort(offers, count, sizeof(struct room *), compare_rooms);
    return count;
}

static struct room_listing listing_of(const struct posting *posting, int round)
{
    const struct deal *deal = room_next_deal(posting->room);
    struct room_listing listing = {
        .rows = deal->rows,
        .cols = deal->cols,
        .series = deal->series,
        .phase = posting->room->phase,
        .racers = posting->racers,
        .addresses = posting->addresses,
        .round = round,
        .is_offered = deal->series == SERIES_NONE && is_waiting_for_racers(posting) &&
                      !is_one_of_many(posting),
    };
    snprintf(listing.name, sizeof listing.name, "%s", posting->room->name);
    return listing;
}

size_t public_rooms_list(const struct public_rooms *public_rooms,
                         struct room_listing listings[MAX_LISTED_ROOMS])
{
    struct room *rooms[MAX_POSTED_ROOMS];
    int rounds[MAX_POSTED_ROOMS] = {0};
    size_t posted = 0;
    const struct posting *posting = NULL;
    TAILQ_FOREACH (posting, &public_rooms->posted, in_queue)
        rooms[posted++] = posting->room;
    qsort(rooms, posted, sizeof(struct room *), compare_rooms);
    for (size_t i = 0; i < posted; i++) {
        size_t before = rooms[i]->posting->portion.share->held > 1 ? i : 0;
        while (before > 0 && rooms[before - 1]->posting->address != rooms[i]->posting->address)
            before--;
        rounds[i] = before > 0 ? rounds[before - 1] + 1 : 0;
    }

    size_t count = 0;
    for (int round = 0; count < posted && count < MAX_LISTED_ROOMS; round++)
        for (size_t i = 0; i < posted && count < MAX_LISTED_ROOMS; i++)
            if (rounds[i] == round)
                listings[count++] = listing_of(rooms[i]->posting, round);
    return count;
}
