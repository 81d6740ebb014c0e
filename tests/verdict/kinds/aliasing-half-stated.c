// expect: MEMORY_MODEL_HYPOTHESIS
int a, b;
/*@ requires \valid(p) && \separated(p, &a); assigns a, b, *p; ensures a == 1 && b == 2 && *p == 0; */
void f(int *p) { a = 1; b = 2; *p = 0; }
