#include <string.h>

/*@ requires valid_read_string(s) && strlen(s) <= 1000;
    ensures \result == strlen(s) + 1; */
int entry(const char *s) {
  int n = 0;
  while (s[n] != '\0') n++;
  return n;
}
