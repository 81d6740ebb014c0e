// Wrong: the last cell is the next member, which is unwritten.
struct S { int a[2]; int b; };
/*@ requires \initialized(p + (0 .. n-1)); assigns \nothing; */
void send(const int *p, int n);
int main(void) { struct S s; s.a[0] = 0; s.a[1] = 0; send(s.a, 3); return 0; }
