#include "server/http/metrics.h"

#include <inttypes.h>

#include "protocol/messages/table.h"
#include "server/net/net.h"

static void write_heading(const char *name, const char *help, struct buffer *out)
{
    buffer_printf(out, "# HELP slidepuzzle_%s %s\n# TYPE slidepuzzle_%s %s\n", name, help, name,
                  strstr(name, "_total") ? "counter" : "gauge");
}

static void write_value(const char *name, const char *help, int64_t value, struct buffer *out)
{
    write_heading(name, help, out);
    buffer_printf(out, "slidepuzzle_%s %" PRId64 "\n", name, value);
}

void metrics_write(const struct net *net, struct buffer *out)
{
    struct hub_census census = hub_census(net->hub);
    const struct net_counters *counters = &net->counters;
    write_value("players", "Connected players.", net->players.admitted, out);
    write_value("visitors", "Connections that fetch the page.", net->visitors.admitted, out);
    write_value("absentees", "Sessions that await a resume.", census.away, out);
    write_value("rooms", "Rooms.", census.rooms, out);
    write_value("bots", "Bots and ghosts.", census.bots, out);
    write_value("solver_queue", "Jobs that wait for the solver.", census.solver_queue, out);
    write_value("unsaved_bytes", "Results on their way to the disk.", census.unsaved_bytes, out);
    write_value("store_failing", "1 while results cannot be written.", census.is_store_failing,
                out);
    write_value("draining", "1 once the operator has begun a drain.", census.is_draining, out);
    if (net->router)
        write_value("redis_away", "1 while Redis is out of reach.", net->router->is_cut_off, out);
    write_value("solves_total", "Boards solved.", census.solves, out);
    write_value("races_total", "Races begun.", census.races, out);
    write_value("refused_total", "Connections refused at a limit.", counters->refused, out);
    write_value("too_slow_total", "Connections closed for not reading.", counters->too_slow, out);

    write_heading("requests_total", "Well-formed requests.", out);
    for (int type = 0; type < REQUEST_TYPE_COUNT; type++)
        buffer_printf(out, "slidepuzzle_requests_total{request=\"%s\"} %" PRId64 "\n",
                      request_table[type].name, counters->requests[type]);
    write_heading("errors_total", "Refused requests.", out);
    for (int code = 0; code < ERROR_CODE_COUNT; code++)
        buffer_printf(out, "slidepuzzle_errors_total{code=\"%s\"} %" PRId64 "\n",
                      error_terms[code].word, counters->errors[code]);
}
