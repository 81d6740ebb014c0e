// Honest: two cells of a member array.
struct S { int a[2]; };
int main(void) { struct S s; s.a[0] = s.a[1] = 0; return s.a[0]; }
