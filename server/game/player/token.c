#include "server/game/player/token.h"

#include <stdio.h>

#include "common/ascii.h"
#include "server/game/base/secret.h"

// No typed token can look like this, since those are folded to lower case.
#define PLACEHOLDER_PREFIX "RESTORED "

void token_draw(struct runtime *runtime, char token[TOKEN_MAX_LENGTH + 1])
{
    size_t prefix = strlen(runtime->observer.token_prefix);
    memcpy(token, runtime->observer.token_prefix, prefix);
    secret_hex(runtime, token + prefix, TOKEN_LENGTH);
}

struct short_text token_placeholder(const char *digest)
{
    return short_text(PLACEHOLDER_PREFIX "%s", digest);
}

struct digest token_digest(const struct sessions *sessions, const struct session *session)
{
    const char *token = session_token(session);
    if (strncmp(token, PLACEHOLDER_PREFIX, strlen(PLACEHOLDER_PREFIX)) != 0)
        return sessions->runtime->digest(token);
    struct digest digest;
    snprintf(digest.text, sizeof digest.text, "%s", token + strlen(PLACEHOLDER_PREFIX));
    return digest;
}

struct session *token_claim(struct sessions *sessions, const char *typed)
{
    char folded[2 * TOKEN_LENGTH];
    snprintf(folded, sizeof folded, "%s", typed);
    ascii_fold(folded);
    const char *token = ascii_trim(folded);
    struct session *session = session_with_token(sessions, token);
    if (session || !runtime_has_store(sessions->runtime))
        return session;

    struct digest digest = sessions->runtime->digest(token);
    session = session_with_token(sessions, token_placeholder(digest.text).text);
    if (session) {
        index_remove(&sessions->by_token, &session->by_token);
        index_add(&sessions->by_token, &session->by_token, token);
    }
    return session;
}
