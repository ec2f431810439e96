#include "tests/scenarios/stage.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/path.h"
#include "protocol/json/json.h"
#include "protocol/text/text.h"
#include "server/store/parked.h"
#include "server/store/rooms.h"
#include "server/store/wire.h"

#define CALENDAR_OFFSET_MS INT64_C(1800000000000)

static void receive(struct actor *actor, const struct response *response)
{
    assert(actor->is_connected);
    struct buffer encoded = {0};
    json_encode_response(response, &encoded);
    cJSON *message = memory_check(cJSON_Parse(buffer_text(&encoded)));
    if (cJSON_HasObjectItem(message, "tiles") && !cJSON_HasObjectItem(message, "watch")) {
        cJSON_Delete(actor->board);
        actor->board = cJSON_Duplicate(message, true);
    }

    if (actor->endpoint.is_text) {
        cJSON_Delete(message);
        encoded.length = 0;
        text_encode_response(response, &encoded);
        message = encoded.length ? cJSON_CreateString(buffer_text(&encoded)) : NULL;
    }
    if (message)
        cJSON_AddItemToArray(actor->inbox, message);
    buffer_free(&encoded);
}

static struct actor *actor_of(struct link *link)
{
    return CONTAINER_OF(link, struct actor, endpoint.link);
}

static void on_send(void *context, struct link *const *links, size_t count,
                    const struct response *response, enum delivery delivery)
{
    (void)delivery;
    const struct machine *machine = context;
    struct response board;
    for (size_t i = 0; i < count; i++) {
        receive(actor_of(links[i]), response);
        if (endpoint_needs_board(endpoint_of(links[i]), machine->hub, response, &board))
            on_send(context, &links[i], 1, &board, DELIVERY_EVENT);
    }
}

static void on_wake(void *context, struct link *link)
{
    (void)context;
    assert(actor_of(link)->is_connected);
}

static void on_close(void *context, struct link *link)
{
    (void)context;
    actor_of(link)->is_connected = false;
}

static void on_random(void *context, void *bytes, size_t length)
{
    const struct machine *machine = context;
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)rng_next(&machine->stage->rng);
}

static void start_job(void *context, struct job *job)
{
    struct machine *machine = context;
    assert(machine->job_count < JOBS_AT_ONCE);
    machine->jobs[machine->job_count++] = job;
}

static bool is_cancelled(void *job)
{
    return ((struct job *)job)->is_cancelled;
}

static void finish_job(struct machine *machine)
{
    assert(machine->job_count > 0);
    struct job *job = machine->jobs[0];
    memmove(machine->jobs, machine->jobs + 1, --machine->job_count * sizeof(struct job *));
    // Only the quality of an answer depends on its effort, and the solver's own tests cover that.
    job_run(job, job->effort == SOLVER_BEST ? SOLVER_QUICK : job->effort, NULL,
            (struct solver_watch){is_cancelled, job});
    hub_job_done(machine->hub, job, machine->stage->now);
}

void stage_finish_job(struct stage *stage)
{
    finish_job(&stage->machines[0]);
}

void stage_settle(struct stage *stage)
{
    for (size_t i = 0; i < STAGE_MACHINES; i++) {
        struct machine *machine = &stage->machines[i];
        do { // An answer from the store may start a job.
            while (machine->job_count > 0 && !stage->is_solver_held)
                finish_job(machine);
            while (!stage->is_store_held &&
                   memory_store_finish(&machine->store, machine->hub, stage->now))
                continue;
        } while (machine->job_count > 0 && !stage->is_solver_held);
    }
}

static void start_hubs(struct stage *stage)
{
    for (size_t i = 0; i < STAGE_MACHINES; i++) {
        struct machine *machine = &stage->machines[i];
        struct effects effects = {machine, on_send, on_wake, on_close, on_random};
        struct hub_services services = {.solver = {machine, start_job},
                                        .offers_solver = true,
                                        .max_lag_ms = 500,
                                        .store =
                                            memory_store_init(&machine->store, &stage->database)};
        machine->stage = stage;
        machine->hub = hub_create(&effects, &services);
        hub_set_calendar(machine->hub, CALENDAR_OFFSET_MS);
    }
}

static void stop_hubs(struct stage *stage)
{
    for (size_t i = 0; i < STAGE_MACHINES; i++)
        hub_stop(stage->machines[i].hub, stage->now);
    for (size_t i = 0; i < stage->count; i++)
        stage_drop(stage, &stage->actors[i]);
    stage->is_solver_held = stage->is_store_held = false;
    stage_settle(stage);
    for (size_t i = 0; i < STAGE_MACHINES; i++) {
        struct machine *machine = &stage->machines[i];
        bool is_saved =
            parked_save(memory_store_database(&machine->store), machine->hub, stage->now);
        assert(is_saved);
        hub_destroy(machine->hub);
    }
}

struct stage *stage_create(uint64_t seed)
{
    struct stage *stage = memory_zeroed(sizeof *stage);
    stage->rng.state = seed;
    stage->now = 1000000;
    start_hubs(stage);
    return stage;
}

void stage_restart(struct stage *stage, bool is_crash)
{
    // The old hubs must still let go of their memory, so in a crash they write to another database.
    struct database lost = {0};
    for (size_t i = 0; is_crash && i < STAGE_MACHINES; i++)
        stage->machines[i].store.database = &lost;
    stop_hubs(stage);
    database_close(&lost);
    start_hubs(stage);
    bool is_restored = parked_restore(memory_store_database(&stage->machines[0].store),
                                      stage->machines[0].hub, stage->now) &&
                       rooms_reopen_all(&stage->database, stage->machines[0].hub, stage->now);
    assert(is_restored);
    stage_settle(stage);
}

void stage_destroy(struct stage *stage)
{
    stop_hubs(stage);
    database_close(&stage->database);
    for (size_t i = 0; i < stage->count; i++) {
        cJSON_Delete(stage->actors[i].inbox);
        cJSON_Delete(stage->actors[i].board);
    }
    free(stage);
}

struct actor *stage_actor(struct stage *stage, const char *name)
{
    for (size_t i = 0; i < stage->count; i++)
        if (strcmp(stage->actors[i].name, name) == 0)
            return &stage->actors[i];

    assert(stage->count < STAGE_MAX_ACTORS);
    struct actor *actor = &stage->actors[stage->count++];
    snprintf(actor->name, sizeof actor->name, "%s", name);
    actor->machine = &stage->machines[0];
    actor->inbox = cJSON_CreateArray();
    return actor;
}

void stage_connect(struct stage *stage, struct actor *actor)
{
    assert(!actor->is_connected);
    actor->endpoint = (struct endpoint){.link.address = (uint64_t)actor->name[0]};
    actor->is_connected = true;
    hub_connect(actor->machine->hub, &actor->endpoint.link, stage->now);
}

void stage_drop(struct stage *stage, struct actor *actor)
{
    hub_disconnect(actor->machine->hub, &actor->endpoint.link, stage->now);
    actor->is_connected = false;
}

void stage_travel(struct stage *stage, struct actor *actor)
{
    struct link *link = &actor->endpoint.link;
    struct snapshot departed = hub_depart(actor->machine->hub, link, stage->now);
    struct buffer bytes = {0};
    wire_add_snapshot(&bytes, &departed);
    snapshot_free(&departed);

    struct varint_reader reader = varint_reader_of(&bytes);
    struct snapshot arrived = wire_read_snapshot(&reader);
    assert(!reader.is_broken && reader.length == 0);
    actor->machine = &stage->machines[actor->machine == stage->machines];
    hub_arrive(actor->machine->hub, link, &arrived, stage->now);
    snapshot_free(&arrived);
    buffer_free(&bytes);
    stage_wait(stage, 0);
    stage_settle(stage);
}

void stage_send(struct stage *stage, struct actor *actor, const char *line)
{
    assert(actor->is_connected && !actor->endpoint.link.holds);
    size_t length = strlen(line);
    enum line_kind kind = line_classify(&line, &length);
    if (kind == LINE_BLANK) {
        endpoint_serve(&actor->endpoint, actor->machine->hub, NULL, stage->now);
        return;
    }

    struct arena arena = {0};
    struct request request;
    struct problem problem;
    endpoint_set_text(&actor->endpoint, kind == LINE_TEXT);
    if (line_decode(kind, line, length, &arena, &request, &problem)) {
        endpoint_serve(&actor->endpoint, actor->machine->hub, &request, stage->now);
    } else {
        struct response error = response_error(&problem, request.id);
        receive(actor, &error);
    }
    arena_free(&arena);
    stage_settle(stage);
}

static struct hub *hub_due_first(const struct stage *stage)
{
    struct hub *first = stage->machines[0].hub;
    struct hub *second = stage->machines[1].hub;
    return hub_deadline(first) <= hub_deadline(second) ? first : second;
}

void stage_wait(struct stage *stage, int64_t ms)
{
    int64_t until = stage->now + ms;
    for (struct hub *hub = NULL; hub_deadline(hub = hub_due_first(stage)) <= until;) {
        if (hub_deadline(hub) > stage->now)
            stage->now = hub_deadline(hub);
        hub_tick(hub, stage->now);
        stage_settle(stage);
    }
    stage->now = until;
}

struct board *board_from_message(const cJSON *message)
{
    uint16_t tiles[BOARD_MAX_CELLS];
    size_t count = 0;
    for (const cJSON *tile = cJSON_GetObjectItem(message, "tiles")->child; tile; tile = tile->next)
        tiles[count++] = (uint16_t)tile->valueint;
    struct problem problem;
    return memory_check(board_from_tiles(cJSON_GetObjectItem(message, "rows")->valueint,
                                         cJSON_GetObjectItem(message, "cols")->valueint, tiles,
                                         count, &problem));
}

static bool search(struct board *board, struct path *path, int moves_left)
{
    if (board_is_solved(board) || board_distance(board) > moves_left)
        return board_is_solved(board);
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        enum direction back = direction_opposite(direction);
        if ((path->length && path->steps[path->length - 1] == back) ||
            !board_move(board, direction))
            continue;
        path_add(path, direction);
        if (search(board, path, moves_left - 1))
            return true;
        path->length--;
        board_move(board, back);
    }
    return false;
}

static struct path shortest_path(const struct actor *actor)
{
    struct board *board = board_from_message(actor->board);
    struct path path = {0};
    for (int moves = board_distance(board); !search(board, &path, moves); moves += 2)
        continue;
    free(board);
    return path;
}

static void send_path(struct stage *stage, struct actor *actor, const struct path *path)
{
    struct buffer line = {0};
    buffer_add_text(&line, actor->endpoint.is_text ? "" : "{\"type\":\"move\",\"path\":\"");
    path_format(path, &line);
    buffer_add_text(&line, actor->endpoint.is_text ? "" : "\"}");
    stage_send(stage, actor, buffer_text(&line));
    buffer_free(&line);
}

void stage_solve(struct stage *stage, struct actor *actor)
{
    struct path path = shortest_path(actor);
    send_path(stage, actor, &path);
    path_free(&path);
}

void stage_play(struct stage *stage, struct actor *actor)
{
    struct path path = shortest_path(actor);
    for (size_t i = 0; i < path.length; i++) {
        stage_wait(stage, 100);
        send_path(stage, actor, &(struct path){.steps = &path.steps[i], .length = 1});
    }
    path_free(&path);
}

void stage_step(struct stage *stage, struct actor *actor)
{
    struct path path = shortest_path(actor);
    send_path(stage, actor, &(struct path){.steps = path.steps, .length = 1});
    path_free(&path);
}

cJSON *actor_read(struct actor *actor)
{
    return cJSON_DetachItemFromArray(actor->inbox, 0);
}
