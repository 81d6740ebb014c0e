// expect: UNSOUND_WARNING
// flags: --level program --exclude excluded-other.c
// with: excluded-other.c
// says: constructor attribute of boot
// says: destructor attribute of leave
// says: section of hook
// says: assembler name of my_abs
// says: an excluded definition of rand
// says: an excluded definition of fallback
// says: an excluded definition of quick
// says: nondet_int has no body
// Wrong: the excluded file runs code around main, and replaces what main calls.
#include <stdlib.h>
int d = 1;
int nondet_int(void);
__attribute__((weak)) int fallback(void) { return 1; }
inline int quick(void) { return 1; }
int main(void) { return 10 / d + 10 / (rand() >= 0) + 10 / fallback() + 10 / quick() + 10 / abs(d) + !nondet_int(); }
