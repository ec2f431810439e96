// Plays any bytes to a fresh hub, and stops the program if the hub breaks a rule.
// A line is an actor (a to d), a verb and the rest. An actor connects when it first has to.
//
//   a>LINE   sends it               a$LINE   the same, with the latest result's id after it
//   a%LINE   the same, with the latest challenge's code
//   a!       solves its board       a=b      resumes with the token that b last had
//   a-       drops                  a+500    so many milliseconds pass
//   a@       slow work stalls, or goes on again
//   aj, as   the oldest solver job, or store task, finishes
#pragma once

#include "common/buffer.h"

// Adds all that actor a hears to `heard` as JSON lines, unless that is NULL.
void script_play(const uint8_t *data, size_t size, struct buffer *heard);
