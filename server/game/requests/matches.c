// The requests about a match: `match` and `download`.
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/match_play.h"

static bool check_has_match(const struct call *call)
{
    return check_in_room(call) && (room_of(call->session)->memory.match.id.text[0] ||
                                   REFUSE(call->problem, ERROR_NOT_FOUND,
                                          "No match has had its first race here. The host sets one "
                                          "up, as in: setup races 5"));
}

bool handle_match(const struct call *call)
{
    if (!check_has_match(call))
        return false;
    struct match_table table;
    match_play_describe(room_of(call->session), &table);
    return call_reply(call, table.response);
}

bool handle_download(const struct call *call)
{
    const struct download_request *request = &call->request->as.download;
    bool is_jsonl =
        request->format && strcmp(request->format, download_format_words[DOWNLOAD_JSONL]) == 0;
    struct store_task task = {.kind = STORE_DOWNLOAD,
                              .as.download.format = is_jsonl ? DOWNLOAD_JSONL : DOWNLOAD_CSV};
    struct download_task *page = &task.as.download;
    if (!request->match && !check_has_match(call))
        return false;
    const char *match =
        request->match ? request->match : room_of(call->session)->memory.match.id.text;
    return check_id(call, match, "a match. Take one from match or races", &page->match_id) &&
           check_id(call, request->after, "a page. Give the next of the reply before",
                    &page->after) &&
           call_ask_store(call, &task);
}

bool answer_download(const struct call *call, struct store_task *task)
{
    const struct download_task *page = &task->as.download;
    if (!page->text)
        return REFUSE(call->problem, ERROR_NOT_FOUND, "No race of that match has been stored.");
    struct short_text file =
        short_text("match-%s.%s", page->match_id.text, download_format_words[page->format]);
    struct download_response reply = {file.text, page->text,
                                      page->next.text[0] ? page->next.text : NULL};
    return call_reply(call, (struct response){.type = RESPONSE_DOWNLOAD, .as.download = reply});
}
