// A token is the secret that resumes a session. Across a restart only its digest is kept, so the
// store holds nothing that would let a reader of it take a session over.
#pragma once

#include "common/short_text.h"
#include "server/game/player/session.h"

void token_draw(struct runtime *runtime, char token[TOKEN_MAX_LENGTH + 1]);

// What a restored session is filed under, until its real token is shown.
struct short_text token_placeholder(const char *digest);
struct digest token_digest(const struct sessions *sessions, const struct session *session);

// Finds the session of a token, as a person may have typed it, or returns NULL. A restored session
// is then filed under the real token.
struct session *token_claim(struct sessions *sessions, const char *typed);
