// expect: PROPERTY_INCONSISTENT|CALLEE_NOT_PROVED
// flags: --level program --timeout 0.3
// Wrong: the function frees.
#include <stdlib.h>
/*@ frees \nothing; */
static void drop(int *p) { free(p); }
int main(void) {
  drop(malloc(sizeof(int)));
  return 0;
}
