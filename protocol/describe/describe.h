// The files that are made from the message table. Each function prints one to standard output.
#pragma once

void describe_manual(void); // copies the manual's introduction from standard input
void describe_schema(void);
void describe_page_types(void);
void describe_page_reasons(void);
