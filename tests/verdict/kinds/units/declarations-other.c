const int constant = 1, table[2] = {1, 2}, inner = 3;
volatile int status;
_Thread_local int own;
const char *text;
long long wide;
struct pair { int high, low; } pair;
char loose[8];
int peek(volatile int *p) { return 0; }
int divisor(int x) { return 0; }
