// Every request's handler, by the file that it is in. dispatch.c has the table that picks one.
//
// A handler checks the request, and then calls downwards. It either returns true, having replied or
// asked for slow work, or changes nothing and returns false with the problem set. When the slow
// work is done, the matching answer_ function replies under the same rule.
#pragma once

#include "server/game/requests/call.h"

// play.c
bool handle_new(const struct call *call);
bool handle_move(const struct call *call);
bool handle_state(const struct call *call);
bool handle_undo(const struct call *call);
bool handle_restart(const struct call *call);

// hint.c
bool handle_hint(const struct call *call);
bool answer_hint(const struct call *call, const struct solution *solution);
bool handle_solve(const struct call *call);
bool answer_solve(const struct call *call, const struct solution *solution);

// rooms.c
bool handle_join(const struct call *call);
bool handle_room(const struct call *call);
bool handle_ready(const struct call *call);
bool handle_say(const struct call *call);
bool handle_forfeit(const struct call *call);
bool handle_leave(const struct call *call);

// host.c
bool handle_setup(const struct call *call);
bool handle_start(const struct call *call);
bool handle_kick(const struct call *call);
bool handle_bot(const struct call *call);

// leaderboards.c
bool handle_top(const struct call *call);
bool answer_top(const struct call *call, struct store_task *task);
bool handle_stats(const struct call *call);
bool answer_stats(const struct call *call, struct store_task *task);

// replays.c
bool handle_replay_or_ghost(const struct call *call);
bool answer_replay(const struct call *call, struct store_task *task);
bool answer_ghost(const struct call *call, struct store_task *task);
bool handle_export(const struct call *call);
bool answer_export(const struct call *call, struct store_task *task);

// hello.c
bool handle_hello(const struct call *call);
bool answer_hello(const struct call *call, struct store_task *task);
bool handle_resume(const struct call *call);
bool handle_help(const struct call *call);
bool handle_ping(const struct call *call);
bool handle_quit(const struct call *call);
