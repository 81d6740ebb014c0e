#ifdef WRONG
typedef unsigned char flag;
#else
typedef _Bool flag;
#endif
static flag mode;
static struct node { long value, count; } last;

void set(int x) { mode = x; }

long get(void) {
  long t[2] = {0, last.value};
  return t[mode];
}
