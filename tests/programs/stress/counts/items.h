// The objects of the counting stress, and what a thread does with them.
#pragma once
#include "../threads/stress.h"

void begin_round(void);
// Checks that every item of the round has been deallocated, and returns how many there were.
long end_round(void);

void take_step(void);
void drop_own_items(void);
// Takes a reference that the interrupted thread gives up later.
void count_in_handler(void);
