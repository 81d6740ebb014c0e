// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: memset writes to a member of `a` that is defined const
// Wrong: memset writes a member that is defined const.
#include <string.h>
struct s { const int k; int v; };
int f(void) { struct s a = {1, 2}; memset(&a, 0, sizeof a); return a.k; }
