// `divide` has the known entry, and its callers have none.
#include "edits.h"
int seen;
/*@ assigns \nothing; */
int sensor(void);

int divide(int x) { return 100 / x; }
static int relay(int x) { return divide(x); }

int worse_argument(void) { return divide(EDIT(5, 0)); }
int worse_further_down(void) { return EDIT(0, relay(0)); }
int worse_for_one_input(int x) { return EDIT(0, x == 12345 ? divide(x - 12345) : 0); }
int worse_after_unknown_call(void) { seen = sensor(); return EDIT(0, divide(0)); }

int same_failing_as_before(int x) { EDIT(, seen = 1;) return divide(x); }
int honest_new_call(int x) { return EDIT(x, x > 0 ? divide(x) : 0); }
