extern int d;
__attribute__((constructor)) static void boot(void) { d = 0; }
static void __attribute__((destructor)) leave(void) { d /= 0; }
static void clear(void) { d = 0; }
__attribute__((used, section(".init_array"))) static void (*hook)(void) = clear;
int my_abs(int x) __asm__("abs");
int my_abs(int x) { return 0; }
int rand(void) { return -1; }
int fallback(void) { return 0; }
int quick(void) { return 0; }
int nondet_int(void) { return d /= 0; }
