// Corrected: the locale stays as it starts.
#include <ctype.h>
#include <locale.h>

void start(void) { }

/*@ assigns \nothing; ensures \result == 'i'; */
int lowered(void) { return tolower('I'); }
