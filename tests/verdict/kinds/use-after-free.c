// expect: ALARM_NOT_VALID
#include <stdlib.h>
int main(void) { int *p = malloc(sizeof *p); if (!p) return 1; free(p); *p = 1; return 0; }
