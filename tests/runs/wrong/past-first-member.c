// Wrong: a pointer to the first member reads the second.
struct S { int a[2]; int b; };
int main(void) { struct S s = {{0}}; int *p = (int *)&s; return p[2]; }
