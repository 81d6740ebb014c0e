// Honest: a line ends at its newline.
#include <stdio.h>
#include <string.h>
#include <assert.h>
int main(void) { char b[8]; if (!fgets(b, sizeof b, stdin)) return 0; char *nl = strchr(b, '\n'); if (nl) assert(nl[1] == 0); return 0; }
