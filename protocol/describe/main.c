#include <stdio.h>
#include <string.h>

#include "protocol/describe/describe.h"

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "manual") == 0) {
        describe_manual();
    } else if (argc == 2 && strcmp(argv[1], "schema") == 0) {
        describe_schema();
    } else if (argc == 2 && strcmp(argv[1], "page-types") == 0) {
        describe_page_types();
    } else if (argc == 2 && strcmp(argv[1], "page-reasons") == 0) {
        describe_page_reasons();
    } else {
        fputs("Usage: describe-protocol manual < docs/protocol.md\n"
              "       describe-protocol schema | page-types | page-reasons\n",
              stderr);
        return 2;
    }
    return fflush(stdout) != 0;
}
