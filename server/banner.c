#include "server/banner.h"

#include <stdio.h>

// The first IPv4 address that other machines might reach.
static bool find_lan_address(char *name, size_t size)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return false;

    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        found = !interfaces[i].is_internal && address->sin_family == AF_INET &&
                uv_ip4_name(address, name, size) == 0;
    }
    uv_free_interface_addresses(interfaces, count);
    return found;
}

static void print_invitation(const char *title, const char *host, const struct listener *game)
{
    int bracket = *host == '[';
    int length = (int)strlen(host) - 2 * bracket;
    printf("%-12s nc %.*s %d    or    slidepuzzle %s:%d\n", title, length, host + bracket,
           game->port, host, game->port);
}

void banner_print(const struct listener *game)
{
    printf("listening on %s:%d\n", game->host, game->port);
    print_invitation("play:", game->is_everywhere ? "localhost" : game->host, game);

    char lan[INET_ADDRSTRLEN];
    if (game->is_everywhere && find_lan_address(lan, sizeof lan))
        print_invitation("friends:", lan, game);
    fflush(stdout);
}

void banner_explain_failure(const char *host, int port, const char *flag, int status)
{
    fputs("slidepuzzled: ", stderr);
    if (status == UV_EADDRINUSE)
        fprintf(stderr,
                "port %d is already in use. Stop what holds it, or pick another with %s.%s\n", port,
                flag, port == DEFAULT_PORT ? " On macOS, AirPlay Receiver holds port 7000." : "");
    else if (status == UV_EACCES)
        fprintf(stderr, "port %d needs privileges. Pick one from 1024 up with %s.\n", port, flag);
    else
        fprintf(stderr,
                "cannot listen on %s, port %d: %s. --bind takes an address of this machine.\n",
                host ? excerpt_of(host).text : "every interface", port, uv_strerror(status));
}
