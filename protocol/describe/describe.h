// The documents that are made from the message table. Both print to standard output.
#pragma once

void describe_manual(void);
void describe_schema(void);
