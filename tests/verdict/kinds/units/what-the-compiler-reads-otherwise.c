// expect: safe
// flags: --level safety
// twin: WRONG
// says: the cleanup attribute of p
// says: the weak attribute of hook
// says: packed or aligned in this place
// says: assembly
// With WRONG, each of these would be ignored or misread.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
void done(char **p) {}
void hook(void) EITHER({}, __attribute__((weak));)

void cleaned(void) { EITHER(, __attribute__((cleanup(done)))) char *p = 0; }
int has_hook(void) { void (*p)(void) = hook; return p != 0; }

int laid_out(void) {
  struct { char c; EITHER(int *m __attribute__((aligned(16))), __attribute__((aligned(16))) int *m); } s;
  return sizeof s;
}

#ifdef WRONG
__asm__(".section .init_array");
#endif
