// `who`, `rooms` and `bans`. A long list is sent a part at a time, as the operator reads it.
//
// What players wrote comes last on each line, and in quotes, so that it cannot pass for a column.
#include "common/render.h"
#include "protocol/messages/label.h"
#include "server/admin/addresses.h"
#include "server/admin/handlers.h"

enum {
    LINES_A_TURN = 100,
    HANDLE_COLUMNS = 16,
};

#define WHO_COLUMNS "%-32s  %-23s  %-6s  %s%*s  %s"
#define ROOMS_COLUMNS "%-9s  %-5s  %6s  %4s  %-11s  %s%*s  %s"
#define BANS_COLUMNS "%-32s  %-10s  %-23s  %s"

static struct short_text quoted(const char *text)
{
    struct buffer out = {0};
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_add_char(&out, '\\');
        buffer_add_char(&out, *text);
    }
    struct short_text whole = short_text("\"%s\"", buffer_text(&out));
    buffer_free(&out);
    return whole;
}

static int padding_for(const char *text)
{
    int columns = label_columns(text);
    return columns < HANDLE_COLUMNS ? HANDLE_COLUMNS - columns : 0;
}

static const char *state_of(const struct people *people, const struct session_report *session)
{
    if (people->is_past_sessions)
        return "relay";
    if (!session->is_connected)
        return "away";
    return session->is_racing ? "racing" : session->room ? "room" : "lobby";
}

static void print_session(struct caller *caller, const struct session_report *session)
{
    struct short_text handle = quoted(session->handle);
    struct short_text name = quoted(session->name);
    struct buffer rest = {0};
    buffer_printf(&rest, "%s", name.text);
    if (session->room)
        buffer_printf(&rest, "%*s  %s", padding_for(name.text), "", quoted(session->room).text);
    caller_print(caller, WHO_COLUMNS, session->player.text[0] ? session->player.text : "-",
                 address_text(&session->address).text, state_of(&caller->people, session),
                 handle.text, padding_for(handle.text), "", buffer_text(&rest));
    buffer_free(&rest);
}

static void list_sessions(struct caller *caller)
{
    struct session_report session;
    for (int i = 0; i < LINES_A_TURN; i++) {
        if (!people_next(&caller->people, &session)) {
            caller_succeed(caller);
            return;
        }
        print_session(caller, &session);
    }
    caller_continue(caller, list_sessions);
}

void run_who(struct caller *caller)
{
    caller_print(caller, WHO_COLUMNS, "ID", "ADDRESS", "STATE", "HANDLE", padding_for("HANDLE"), "",
                 short_text("%-*s  ROOM", HANDLE_COLUMNS, "NAME").text);
    desk_walk_people(caller->desk, &caller->people);
    list_sessions(caller);
}

static void print_room(struct caller *caller, const struct room_report *room)
{
    static const char *const kinds[2][2] = {{"-", "locked"}, {"kept", "kept,locked"}};
    struct short_text host = quoted(room->host);
    caller_print(caller, ROOMS_COLUMNS, phase_words[room->phase],
                 short_text("%dx%d", room->size.cols, room->size.rows).text,
                 short_text("%d", room->people).text, short_text("%d", room->bots).text,
                 kinds[room->is_kept][room->is_locked], host.text, padding_for(host.text), "",
                 quoted(room->name).text);
}

static void list_rooms(struct caller *caller)
{
    struct room_report room;
    for (int i = 0; i < LINES_A_TURN; i++) {
        if (!hub_next_room(&caller->bookmark, &room)) {
            caller_succeed(caller);
            return;
        }
        print_room(caller, &room);
    }
    caller_continue(caller, list_rooms);
}

void run_rooms(struct caller *caller)
{
    caller_print(caller, ROOMS_COLUMNS, "PHASE", "SIZE", "PEOPLE", "BOTS", "KIND", "HOST",
                 padding_for("HOST"), "", "ROOM");
    hub_walk_rooms(caller->desk->hub, &caller->bookmark);
    list_rooms(caller);
}

static void print_ban(struct caller *caller, const struct ruling *ban)
{
    struct buffer addresses = {0};
    for (int i = 0; i < RULING_MAX_ADDRESSES && ban->addresses[i].hash; i++)
        buffer_printf(&addresses, "%s%s", i ? "," : "", address_text(&ban->addresses[i]).text);
    caller_print(caller, BANS_COLUMNS, ban->player.text, render_date(ban->unix_ms).text,
                 addresses.length ? buffer_text(&addresses) : "-",
                 ban->name[0] ? quoted(ban->name).text : "-");
    buffer_free(&addresses);
}

static void list_bans(struct caller *caller)
{
    const struct hub *hub = caller->desk->hub;
    struct digest *last = &caller->last_ban_listed;
    const struct ruling *ban = hub_find_ban(hub, last);
    if (last->text[0] && !ban) {
        caller_fail(caller, "a ban was lifted while they were being listed. Ask again.");
        return;
    }
    for (int i = 0; i < LINES_A_TURN; i++) {
        ban = hub_next_ban(hub, ban);
        if (!ban) {
            caller_succeed(caller);
            return;
        }
        print_ban(caller, ban);
        *last = ban->player;
    }
    caller_continue(caller, list_bans);
}

void run_bans(struct caller *caller)
{
    caller_print(caller, BANS_COLUMNS, "ID", "SINCE", "ADDRESSES", "NAME");
    list_bans(caller);
}
