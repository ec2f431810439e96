// Where both programs keep files, by the XDG Base Directory rules.
#pragma once

// "$variable/slidepuzzle", or "$HOME/under_home/slidepuzzle"; NULL when there is no home. The
// caller releases it with free().
char *folder_default(const char *variable, const char *under_home);

// Makes the folder and its parents, for this user alone. Returns 0 or an errno.
int folder_make(const char *path);
