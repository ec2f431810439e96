// Who a player is to the records: the digest of a private key.
//
// A guest's key is drawn when it is first needed, and waits for their first `hello`. So what they
// solved before asking is theirs too, and a guest who never asks lasts as long as their session.
#pragma once

#include "server/game/hub.h"

enum {
    KEY_LENGTH = 26
};

// A zeroed identity is a guest who has not needed one yet.
struct identity {
    struct digest player;
    char *unclaimed_key; // owned
};

// The server keeps records.
struct digest identity_player(struct hub *hub, struct identity *identity);

// An attempt that was begun under another key stays on that key's record, and cannot rank.
void identity_adopt(struct hub *hub, struct session *session, const char *key);
// False if the player has their key already, or the server keeps no records.
bool identity_hand_over(struct hub *hub, struct identity *identity, char key[KEY_LENGTH + 1]);

void identity_free(struct identity *identity);
