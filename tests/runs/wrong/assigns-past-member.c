// Wrong: the frame reaches the next member.
struct S { unsigned char a[4]; unsigned char d; };
/*@ requires \valid(p + (0 .. n-1)); assigns p[0 .. n-1]; */
void fill(unsigned char *p, int n);
int main(void) { struct S s = {{0}, 1}; fill(s.a, 5); return 10 / s.d; }
