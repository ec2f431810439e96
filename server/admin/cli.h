// The operator's end: `slidepuzzled admin` and `slidepuzzled --remove-result`. Each returns the
// program's exit status.
#pragma once

// `words` are those after "admin".
int cli_run(int count, char **words);

// It goes through the server on that folder, if there is one, so that only one process writes.
int cli_remove_result(const char *folder, const char *result);
