// Keeps names unique among those present, whatever their case or composition.
#pragma once

#include "server/game/hub.h"

void names_give_guest(struct hub *hub, struct session *session);
bool names_is_guest(const char *name);

// Gives the session `wanted`, with a suffix if someone else has it. False if it took a suffix.
bool names_give(struct hub *hub, struct session *session, const char *wanted);

// Lets others take the name while its holder is away; names_reclaim() asks for it back.
void names_lend(struct hub *hub, struct session *session);
void names_reclaim(struct hub *hub, struct session *session);

void names_release(struct hub *hub, struct session *session);

// NULL when nobody has the name.
struct session *names_find(const struct hub *hub, const char *name);
