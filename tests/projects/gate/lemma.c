// An open lemma proves nothing, and a true one still serves.
#include "edits.h"
/*@ lemma grows: \forall integer x; x * 2 > x;
    lemma follows: \forall integer x; x * 3 > x; */
int t[8];

int worse_index(int i) { return EDIT(0, t[i]); }

#ifdef EDITED
/*@ requires i < 0 && i > 8; */
#endif
int worse_vacuous(int i) { return EDIT(0, t[i]); }

int honest(int i) { return EDIT(0, t[i & 7]); }
