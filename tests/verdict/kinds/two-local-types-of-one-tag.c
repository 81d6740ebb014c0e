// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the second type is packed, and has 9 bytes.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int plain(void) {
  struct header { char a; long long b; } h = {0, 0};
  return h.a;
}

int wire(void) {
  struct header { char a; long long b; } EITHER(, __attribute__((packed)));
  char bytes[sizeof(struct header)] = {0};
  return bytes[11];
}
