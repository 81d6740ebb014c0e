// Honest: a delay loop.
int main(void) { for (volatile int i = 0; i < 10; i++) {} return 0; }
