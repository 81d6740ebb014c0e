// expect: INLINE_ASM
#define TICKS(v) __asm__ volatile("rdtsc" : "=a"(v))
/*@ assigns \nothing; */
unsigned now(void) { unsigned t = 0; TICKS(t); return t; }
