// Each assertion holds with glibc, and in the executor's model of it.
#include <arpa/inet.h>
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
void reach_error(void);
#define SAME(a, b) assert(strcmp(a, b) == 0)

static void strings(void) {
  char line[] = ",,a b,,c", fields[] = "x::y", *rest = fields, small[4];
  const char *text = "overflow";
  assert(strcasecmp("aBc", "AbC") == 0 && strcasecmp("a", "B") < 0 && strncasecmp("abX", "ABy", 2) == 0);
  assert(strstr(text, "flow") == text + 4 && strstr(text, "") == text && !strstr(text, "flows"));
  assert(strpbrk(text, "fr") == text + 3 && !strpbrk(text, "z") && strrchr(text, 'o') == text + 6);
  assert(strspn(text, "vo") == 2 && strcspn(text, "w") == 7 && memchr(text, 'f', 4) == NULL);
  SAME(strtok(line, ", "), "a");
  SAME(strtok(NULL, ","), "b");
  SAME(strtok(NULL, ","), "c");
  assert(!strtok(NULL, ","));
  SAME(strsep(&rest, ":"), "x");
  SAME(strsep(&rest, ":"), "");
  SAME(strsep(&rest, ":"), "y");
  assert(!rest && !strsep(&rest, ":"));
  assert(snprintf(small, sizeof small, "%05d", -42) == 5);
  SAME(small, "-00");
}

static void numbers(void) {
  const char *text = " -0x1fg", *none = "  x";
  char *end;
  assert(strtol(text, &end, 0) == -31 && end == text + 6);
  assert(strtol(text, &end, 10) == 0 && end == text + 3);
  assert(strtol("0xg", &end, 16) == 0 && *end == 'x');
  assert(strtol(none, &end, 10) == 0 && end == none);
  assert(strtol("017", NULL, 0) == 15 && strtol("zz", NULL, 36) == 1295 && atoi("  +12x") == 12);
  errno = 0;
  assert(strtoul("-1", NULL, 10) == ULONG_MAX && errno == 0);
  assert(strtol("-99999999999999999999999", NULL, 10) == LONG_MIN && errno == ERANGE);
  assert(strtod("1.5e2x", &end) == 150 && *end == 'x' && atof(".25") == 0.25);
  div_t parts = div(-7, 2);
  assert(parts.quot == -3 && parts.rem == -1 && abs(-3) == 3);
  assert(fmin(1, 2) == 1 && fmax(1, 2) == 2 && fmod(7, 4) == 3 && floor(-0.5) == -1);
  assert(htons(0x1234) == 0x3412 && ntohl(1) == 0x01000000 && __builtin_bswap64(2) == 1ull << 57);
  assert(__builtin_clz(1) == 31 && __builtin_ctzll(8) == 3 && __builtin_popcount(0xf1) == 5);
  assert(isalpha('a') && !isalpha('1') && ispunct('~') && toupper('b') == 'B' && tolower(EOF) == EOF);
}

static void scanning(void) {
  int a = 0, b = 0;
  unsigned char byte = 0;
  char word[4], set[8], one = 0;
  double x = 0;
  assert(sscanf(" 12, 0x1f", "%d ,%i", &a, &b) == 2 && a == 12 && b == 31);
  assert(sscanf("1234 abcdef", "%2d%*d %3s%c", &a, word, &one) == 3 && a == 12 && one == 'd');
  SAME(word, "abc");
  assert(sscanf("key=ff 2.5", "%7[^=]=%hhx %lf", set, &byte, &x) == 3 && byte == 255 && x == 2.5);
  SAME(set, "key");
  assert(sscanf("x", "%d", &a) == 0 && sscanf("  ", "%d", &a) == EOF && sscanf("5", "%d %d", &a, &b) == 1);
}

int main(void) {
  strings();
  numbers();
  scanning();
  reach_error();
  return 0;
}
