// One key or click. input/keys.c makes them, and the model holds those that have to wait.
#pragma once

#include "common/board.h"

enum {
    KEY_DELETE = 0x7f
};

enum key_kind {
    KEY_CHARACTER, // a byte: ASCII, a control character or a part of UTF-8
    KEY_ARROW,
    KEY_CLICK,
    KEY_ESCAPE,
    KEY_WHEEL, // this and the next two have a direction: up or down
    KEY_PAGE,
    KEY_HOME_END,
};

struct key {
    enum key_kind kind;
    char character;
    enum direction direction;
    int row; // of a click, from 0
    int col;
    int64_t at; // when it was read; set for a key that is held
};
