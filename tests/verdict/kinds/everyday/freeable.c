// expect: proved
#include <stdlib.h>
/*@ requires \freeable(name); */
void drop_name(char *name) { free(name); }
