// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --no-cross-check
// unsanitized: the locale may not be installed
// fails: lowered
// Wrong: in a Turkish locale, tolower('I') is not 'i' (C17 7.4.2.1).
#include <ctype.h>
#include <locale.h>

void start(void) { setlocale(LC_ALL, "tr_TR"); }

/*@ assigns \nothing; ensures \result == 'i'; */
int lowered(void) { return tolower('I'); }
