// expect: proved
#include <stdlib.h>
long *boxed(long v) {
  long *cell = malloc(sizeof *cell);
  if (cell) *cell = v;
  return cell;
}
