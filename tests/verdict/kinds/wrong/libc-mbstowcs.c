// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --level safety
// Wrong: mbstowcs writes 10 cells into w[2].
#include <stdlib.h>
void f(void){ wchar_t w[2]; mbstowcs(w, "hello world", 10); }
