// Honest: a read that fails sets errno.
#include <unistd.h>
#include <errno.h>
static int get(char *c) { ssize_t n = read(0, c, 1); if (n < 0) return -errno; return n == 0 ? -1 : 0; }
int main(void) { char c; if (get(&c) < 0) return 1; return c == 'y'; }
