// expect: safe_from_entry
// flags: --level program --timeout 0.3
// Right: the block is used only if there is one.
#include <stdbool.h>
#include <stdlib.h>
static char *line;
static bool line_alloc(void) { line = malloc(32); return line != NULL; }
int main(void) {
  if (!line_alloc()) return 1;
  line[0] = 0;
  free(line);
  return 0;
}
