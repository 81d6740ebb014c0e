// The baseline is written from the first argument of each EDIT, and the gate sees the second. Each function whose name
// starts with `worse_` must then have a new entry, and no other may.
#ifdef EDITED
#define EDIT(before, after) after
#else
#define EDIT(before, after) before
#endif
