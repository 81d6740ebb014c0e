// expect: UNSOUND_WARNING
// flags: --level safety --machdep arm32
// says: no real compiler confirms
// Wrong: GCC gives this structure 5 bytes.
struct __attribute__((packed)) header { unsigned char c : 3; unsigned x : 30; unsigned char d : 7; };
int f(void) { return 1 / (int)(sizeof(struct header) - 5); }
