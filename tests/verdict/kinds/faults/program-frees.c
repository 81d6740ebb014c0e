// expect: PROPERTY_DISPROVED
// flags: --level program --want runs
// says: `frees \nothing` is false
// Wrong: f frees p, against its clause.
#include <stdlib.h>
/*@ frees \nothing; */
void f(int *p) { free(p); }
int main(void) { int *p = malloc(sizeof *p); f(p); return 0; }
