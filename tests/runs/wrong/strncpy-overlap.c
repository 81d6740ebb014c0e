// Wrong: the zeros that strncpy adds overlap its source.
#include <string.h>
int main(void) { char b[8] = "a"; strncpy(b + 1, b, 4); return b[0]; }
