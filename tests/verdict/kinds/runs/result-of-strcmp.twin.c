// Corrected: any result will do.
#include <string.h>
int main(void) { return 100 / (strcmp("a", "b") != 0); }
