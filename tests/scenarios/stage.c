#include "tests/scenarios/stage.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/path.h"
#include "protocol/json/json.h"
#include "protocol/line.h"
#include "protocol/text/text.h"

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

    if (actor->link.text_mode) {
        cJSON_Delete(message);
        encoded.length = 0;
        text_encode_response(response, &encoded);
        message = encoded.length ? cJSON_CreateString(buffer_text(&encoded)) : NULL;
    }
    if (message)
        cJSON_AddItemToArray(actor->inbox, message);
    buffer_free(&encoded);
}

static void host_send(void *context, struct link *const *links, size_t count,
                      const struct response *response, enum delivery delivery)
{
    (void)context;
    (void)delivery;
    for (size_t i = 0; i < count; i++)
        receive(CONTAINER_OF(links[i], struct actor, link), response);
}

static void host_close(void *context, struct link *link)
{
    (void)context;
    CONTAINER_OF(link, struct actor, link)->is_connected = false;
}

static void host_random(void *context, void *bytes, size_t length)
{
    struct stage *stage = context;
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)rng_next(&stage->rng);
}

static void start_job(void *context, struct hub *hub, struct job *job)
{
    (void)hub;
    struct stage *stage = context;
    assert(stage->job_count < JOBS_AT_ONCE);
    stage->jobs[stage->job_count++] = job;
}

static bool is_cancelled(void *job)
{
    return ((struct job *)job)->is_cancelled;
}

void stage_finish_job(struct stage *stage)
{
    assert(stage->job_count > 0);
    struct job *job = stage->jobs[0];
    memmove(stage->jobs, stage->jobs + 1, --stage->job_count * sizeof(struct job *));
    // Only the quality of an answer depends on its effort, and the solver's own tests cover that.
    job->solution =
        solver_solve(job->board, job->effort == SOLVER_BEST ? SOLVER_QUICK : job->effort, NULL,
                     (struct solver_watch){is_cancelled, job});
    hub_job_done(stage->hub, job, stage->now);
}

static void settle(struct stage *stage)
{
    while (stage->job_count > 0 && !stage->is_solver_held)
        stage_finish_job(stage);
}

struct stage *stage_create(uint64_t seed)
{
    struct stage *stage = memory_zeroed(sizeof *stage);
    stage->rng.state = seed;
    stage->now = 1000000;
    stage->hub = hub_create(
        &(struct hub_host){
            .context = stage, .send = host_send, .close = host_close, .random = host_random},
        &(struct hub_services){.solver = {stage, start_job}, .offers_solver = true});
    return stage;
}

void stage_destroy(struct stage *stage)
{
    for (size_t i = 0; i < stage->count; i++)
        stage_drop(stage, &stage->actors[i]);
    stage->is_solver_held = false;
    settle(stage);
    hub_destroy(stage->hub);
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
    actor->inbox = cJSON_CreateArray();
    return actor;
}

void stage_connect(struct stage *stage, struct actor *actor)
{
    assert(!actor->is_connected);
    actor->link = (struct link){0};
    actor->is_connected = true;
    hub_connect(stage->hub, &actor->link, stage->now);
}

void stage_drop(struct stage *stage, struct actor *actor)
{
    actor->is_connected = false;
    hub_disconnect(stage->hub, &actor->link, stage->now);
}

void stage_send(struct stage *stage, struct actor *actor, const char *line)
{
    assert(actor->is_connected && !actor->link.holds);
    size_t length = strlen(line);
    enum line_kind kind = line_classify(&line, &length);
    if (kind == LINE_BLANK) {
        hub_blank_line(stage->hub, &actor->link, stage->now);
        return;
    }

    struct arena arena = {0};
    struct request request;
    struct problem problem;
    actor->link.text_mode = kind == LINE_TEXT;
    if (line_decode(kind, line, length, &arena, &request, &problem)) {
        hub_request(stage->hub, &actor->link, &request, stage->now);
    } else {
        struct response error = response_error(&problem, request.id);
        receive(actor, &error);
    }
    arena_free(&arena);
    settle(stage);
}

void stage_wait(struct stage *stage, int64_t ms)
{
    int64_t until = stage->now + ms;
    while (hub_deadline(stage->hub) <= until) {
        if (hub_deadline(stage->hub) > stage->now)
            stage->now = hub_deadline(stage->hub);
        hub_tick(stage->hub, stage->now);
        settle(stage);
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

void stage_solve(struct stage *stage, struct actor *actor)
{
    struct board *board = board_from_message(actor->board);
    struct path path = {0};
    for (int moves = board_distance(board); !search(board, &path, moves); moves += 2)
        continue;

    struct buffer line = {0};
    buffer_add_text(&line, actor->link.text_mode ? "" : "{\"type\":\"move\",\"path\":\"");
    path_format(&path, &line);
    buffer_add_text(&line, actor->link.text_mode ? "" : "\"}");
    stage_send(stage, actor, buffer_text(&line));
    buffer_free(&line);
    path_free(&path);
    free(board);
}

cJSON *actor_read(struct actor *actor)
{
    return cJSON_DetachItemFromArray(actor->inbox, 0);
}
